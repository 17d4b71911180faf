"""What is wrong with a card, a name, a number or an amount that somebody typed."""

from scorekeeper.engine.cards.deck import Card, Cards
from scorekeeper.wording.amounts import amount_text
from scorekeeper.wording.cards import faces, pack_shown
from scorekeeper.wording.languages import SOURCE_LANGUAGE, reader
from scorekeeper.wording.phrases import Phrase, _, ngettext
from scorekeeper.wording.setting_words import Words

# By what is being named.
_TOO_LONG = {
    "player": Phrase("A name is at most {most} characters, and {given} has {length}."),
    "table": Phrase("A table's name is at most {most} characters, and {given} has {length}."),
    "county": Phrase("The county's word is at most {most} characters, and {given} has {length}."),
}
_EMPTY = {
    "player": Phrase("A name cannot be empty."),
    "table": Phrase("A table's name cannot be empty."),
    "county": Phrase("The county's word cannot be empty."),
}
_WITH_CONTROLS = {
    "player": Phrase("A name cannot hold control characters, as {given} does."),
    "table": Phrase("A table's name cannot hold control characters, as {given} does."),
    "county": Phrase("The county's word cannot hold control characters, as {given} does."),
}


def _card(card: Card) -> str:
    """With its code in English, where that is what a file or a command gave."""
    face = pack_shown().face(card)
    return f"{face} ({card.code})" if reader().language == SOURCE_LANGUAGE else face


def _card_not_in_deck(card: Card, deck: int, lowest: int) -> str:
    return _(
        "{card} is not in a {deck}-card deck, which runs from {lowest} to ace.",
        card=_card(card),
        deck=deck,
        lowest=pack_shown().ranks[lowest],
    )


def _card_repeated(card: Card, copies: int, packs: int) -> str:
    facts = {"card": _card(card), "copies": copies}
    if packs == 2:
        return _("{card} is there {copies} times, but two packs hold only two.", **facts)
    if copies == 2:
        return _("{card} is there twice, but the deck holds only one.", **facts)
    return _("{card} is there {copies} times, but the deck holds only one.", **facts)


def _hand_size(cards: Cards) -> str:
    if not cards:
        return _("A hand is three cards, not 0.")
    return ngettext(
        "A hand is three cards, not {count} ({cards}).",
        "A hand is three cards, not {count} ({cards}).",
        len(cards),
        cards=faces(cards),
    )


SENTENCES: dict[str, Words] = {
    "cards_too_long": Phrase("{given} is too long to be a hand of cards."),
    "list_too_long": Phrase("A list of names is at most {most} characters."),
    "joker": Phrase("A joker has no place in these games."),
    "not_a_card": Phrase("{given} is not a card: write one like KH or 10♠."),
    "card_without_suit": Phrase("{given} has no suit: write a card like KH or 10♠."),
    "card_without_rank": Phrase("{given} has no rank: write a card like KH or 10♠."),
    "hand_size": _hand_size,
    "widow_size": Phrase("A widow is one to three cards, not {size}."),
    "card_not_in_deck": _card_not_in_deck,
    "card_repeated": _card_repeated,
    "in_hand": Phrase("The hand of {given}: {reason}"),
    "rule_without_value": Phrase("Write a rule as NAME=VALUE, such as lives=4, not {given}."),
    "players_without_turns": Phrase("Give --players and --turns together."),
    "name_too_long": lambda of, given, most, length: _TOO_LONG[of](
        given=given, most=most, length=length
    ),
    "name_empty": lambda of: _EMPTY[of](),
    "name_with_controls": lambda of, given: _WITH_CONTROLS[of](given=given),
    "name_twice": Phrase("{given} is there twice: give each player a different name."),
    "number_missing": Phrase("Type a whole number from {low} to {high}."),
    "not_a_number": Phrase("Type a whole number from {low} to {high}, not {given}."),
    "not_prizes": Phrase("Type 1 to {most} percentages, such as 50, 30, 20, not {given}."),
    "prize_not_whole": Phrase(
        "{given} is not a whole percentage: round the prizes, as in 34, 33, 33."
    ),
    "prize_of_nothing": Phrase("A prize cannot be 0%: leave that place out."),
    "prizes_not_100": Phrase("The prizes add up to {total}%, and must make 100%."),
    "amount_missing": Phrase("Type an amount, such as 0.25 or 5."),
    "amount_negative": Phrase("{given} is below zero: type the amount without a minus."),
    "not_an_amount": Phrase("{given} is not an amount: type one like 0.25 or 5."),
    "amount_in_two_units": Phrase(
        "{given} could mean two amounts: type whole cents, like 25c, or 0.25."
    ),
    # Translators: "1.000" was typed. The point between the second pair is your decimal mark.
    "amount_ambiguous": Phrase(
        "{given} could mean {head}{tail} or {head}.{tail}: type {head}{tail}, or use two decimals."
    ),
    "amount_too_fine": Phrase("{given} is finer than a cent: use at most two decimals."),
    "amount_misgrouped": Phrase(
        "{given} has its points or commas in odd places: type it like 1000.50."
    ),
    "amount_out_of_range": lambda low, high, currency: _(
        "Type an amount from {low} to {high}.",
        low=amount_text(low, currency),
        high=amount_text(high, currency),
    ),
}
