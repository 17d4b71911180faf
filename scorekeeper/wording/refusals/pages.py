"""What a form on a page refuses, before the rules or the table are asked."""

from scorekeeper.wording.amounts import amount_text
from scorekeeper.wording.phrases import Phrase, _
from scorekeeper.wording.setting_words import Words


def _overpaid(payer: str, payee: str, amount: int, owed: int, currency: str) -> str:
    """Say how far a payment exceeds a debt: to `payee`, or without one, to everybody."""
    facts = {"payer": payer, "amount": amount_text(amount, currency)}
    if owed <= 0:
        return _("{payer} owes nothing, and would be owed these {amount} back.", **facts)
    facts["owed"] = amount_text(owed, currency)
    if payee:
        return _(
            "{payer} owes {payee} only {owed}. Recording {amount} changes who pays whom.",
            payee=payee,
            **facts,
        )
    return _(
        "{payer} owes only {owed} in all. After paying {amount}, they would be owed {back}.",
        back=amount_text(amount - owed, currency),
        **facts,
    )


SENTENCES: dict[str, Words] = {
    "form_incomplete": Phrase("This form is incomplete. Reload the page and try again."),
    "player_unchosen": Phrase("Choose a player."),
    "members_unchosen": Phrase("Tick at least one player besides the holder."),
    "overpaid": _overpaid,
    "payment_changed": Phrase("Another phone has changed that payment, so this was not saved."),
    "wallet_changed": Phrase(
        "Another phone has changed that wallet, so this was not saved. Check it, and try again."
    ),
    "choice_unmade": Phrase("Choose one of these."),
    "merge_unchosen": Phrase("Choose who this really is."),
    "file_unchosen": Phrase("Choose a file first."),
    "no_round_to_tie": Phrase("The last entry is no round that someone else could have tied in."),
    "no_round_to_sit_out": Phrase("Entry {given} is no round, so nobody can sit it out."),
    "only_respelled": Phrase(
        "That is the same name in another spelling. To change it, rename the player."
    ),
    "too_few_hands": Phrase("Enter at least two hands."),
    "two_knockers": Phrase("Only one player can knock."),
    "round_unsaved": Phrase("Complete this round before you finish, or take its taps back."),
    "entry_after_the_end": Phrase("The game is over, so this was not saved."),
    "entry_overtaken": Phrase(
        "Another phone has just changed the game. Check this, and save it again."
    ),
    "entry_gone": Phrase("This game has no such entry. Go back to its sheet."),
    "correction_overtaken": Phrase(
        "That part of the game has changed since you began, so this was not saved. "
        "Check the sheet, and start again."
    ),
    "nothing_changed": Phrase("Nothing has been changed yet."),
    "not_a_correction": Phrase("That is not a correction."),
    "game_known": Phrase("This table already has that game, so nothing was imported."),
    "wrong_table_name": Phrase("That is not this table's name, so nothing was deleted."),
}
