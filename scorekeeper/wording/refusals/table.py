"""What a table refuses: wrong links, late writes, and impossible payments, wallets or merges."""

from datetime import datetime

from scorekeeper.wording.dates import date_text
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.phrases import Phrase, _
from scorekeeper.wording.setting_words import Words

_HANDLES = {
    "paypal": Phrase("{given} is not a PayPal.Me name, which has up to 20 letters and digits."),
    "venmo": Phrase("{given} is not a Venmo username, which has up to 30 letters, digits, - or _."),
    "cash_app": Phrase(
        "{given} is not a Cashtag, which has up to 20 letters and digits, one letter at least."
    ),
}


def _shared_a_game(players: list[str], preset: str, started: datetime) -> str:
    return _(
        "{players} shared a game ({game}, {date}), so they cannot be one person. "
        "If that was a slip, take one of them out of its set-up, or throw it away.",
        players=players,
        game=GAMES[preset].name(),
        date=date_text(started),
    )


SENTENCES: dict[str, Words] = {
    "no_table": Phrase(
        "No table has this link. The link was replaced, or the table deleted: "
        "ask a keeper to share it again."
    ),
    "read_only": Phrase("This is a watch link, which can change nothing. Ask for the keeper link."),
    "host_only": Phrase("Only the host can make tables here. Ask them for a table's link."),
    "not_the_host": Phrase(
        "This is not the host's link. The current one is printed when Scorekeeper starts."
    ),
    "from_another_site": Phrase(
        "This came from another site, and was refused. Open the table's own link."
    ),
    "too_many_tables": Phrase("That is over {most} new tables in a minute: wait a little."),
    "too_many_uploads": Phrase("That is over {most} large files in a minute: wait a little."),
    "too_many_codes": Phrase("That is too many codes in a minute: wait a little."),
    "no_such_code": Phrase(
        "No TV is showing that code. Check it against the screen, where it may have changed."
    ),
    "too_many_games": Phrase("A table has at most {most} games."),
    "too_many_writes": Phrase(
        "A game takes at most {most} changes, undos included. End this one, and start another."
    ),
    "absence_size": Phrase("Name 1 to {most} players who sat that round out."),
    "log_altered": Phrase("Game {game} has a log that was changed after it was written."),
    "table_full": Phrase("A table has at most {most} games: start a new table."),
    "too_many_players": Phrase("A table has at most {most} players."),
    "no_game": Phrase("This table has no such game."),
    "no_player": Phrase("This table has no such player."),
    "no_payment": Phrase("This table has no such payment."),
    "not_at_table": Phrase("Nobody called {given} plays at this table."),
    "stale_version": Phrase(
        "Someone else wrote to this game first, so this was not saved: "
        "the game is now at version {version}."
    ),
    "changed_meanwhile": Phrase(
        "Not done: this has been changed on another phone meanwhile. Check it, and try again."
    ),
    "game_discarded": Phrase("This game was thrown away: restore it first."),
    "payment_to_oneself": Phrase("A payment is between two different players."),
    "debt_changed": Phrase(
        "That debt has just changed, perhaps paid on another phone, so this was not saved."
    ),
    "holds_a_wallet": Phrase("{player} already holds a wallet, and can be in only one."),
    "in_a_wallet": Phrase(
        "{player} already shares a wallet with {holder}, and can be in only one."
    ),
    "not_a_handle": lambda service, given: _HANDLES[service](given=given),
    "paypal_address": Phrase(
        "A link cannot be made from an email address. "
        "Look up the PayPal.Me name in PayPal's app, or make one at paypal.me."
    ),
    "not_an_iban": Phrase(
        "{given} is not an IBAN, which starts with a country's two letters and two digits."
    ),
    "iban_length": Phrase(
        "An IBAN that starts with {country} has {wanted} characters, and this one has {length}."
    ),
    "iban_check_digits": Phrase("This IBAN's check digits do not match: look for a typing slip."),
    "not_an_account_name": Phrase(
        "The name on an account has at most {most} characters, and no control characters."
    ),
    "name_taken": Phrase(
        "{player} already plays at this table. If they are the same person, merge the two."
    ),
    "merge_with_oneself": Phrase("Choose a different player to merge with."),
    "shared_a_game": _shared_a_game,
    "merged_since": Phrase(
        "That would seat {player}, who has since been merged into another player. "
        "Undo that merge first, under Players."
    ),
    "merge_impossible": Phrase("A merge in this file does not fit the players that it lists."),
    "too_many_merges": Phrase("A table has at most {most} merges."),
    "no_time_zone": Phrase(
        "{given} is not a time zone: give its IANA name, such as Europe/Berlin."
    ),
}
