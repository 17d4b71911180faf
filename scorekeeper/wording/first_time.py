"""A game for someone who has never played it: a word at a time, each with its cards."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.engine.cards.deck import HAND_SIZE, cards_of
from scorekeeper.engine.cards.ranking import Ranking, worth_of
from scorekeeper.engine.cards.swaps import best_swap
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.wording.examples import Pictured, Worked, pictured, worked_examples
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.hands import how_it_counts, swap_advice
from scorekeeper.wording.narrator import Narrator
from scorekeeper.wording.phrases import Phrase, Term, _, pgettext
from scorekeeper.wording.ranking import three_aces_line, three_of_a_kind_line
from scorekeeper.wording.rules_card import call_line, winning_lines

_HAND, _OFFERED = cards_of("AH 9H KS"), cards_of("8H QC 7D")
_BY_SUIT = ("AH 9H KS", "9C 8C 7C", "AD KD 10D")
_IN_BRAG = ("9H 9S 9D", "9C 8C 7C", "JH 10S 9D", "KH 10H 7H", "QS QD 8C", "AD 10S 7C")
# By where a turn's cards come from.
_SOURCES = {
    "stock": (
        Phrase("The stock and the discard pile"),
        Phrase(
            "The stock is the rest of the pack, face down. The discard pile lies face up beside "
            "it. This game has no widow, the spare hand that some of its relatives swap with."
        ),
    ),
    "middle": (
        Phrase("The widow"),
        Phrase("The widow is a spare hand in the middle of the table. Everyone swaps with it."),
    ),
    "own_widow": (
        Phrase("The widow"),
        Phrase("Your widow is a spare hand that lies in front of you. Only you swap with it."),
    ),
}
_TWO_TABLE_HANDS = (
    Phrase("The two table hands"),
    Phrase(
        "Two spare hands lie in the middle, one face up and one face down. "
        "Everyone swaps with them."
    ),
)
_THREE_OF_A_KIND = cards_of("8H 8S 8D")


class Lesson(NamedTuple):
    title: str
    lines: list[str]
    # Cards to look at, and what they show.
    example: Worked
    choices: tuple[str, ...] = ()
    # How many to draw.
    tokens: int = 0


def lessons(narrator: Narrator, seats: int) -> Iterator[Lesson]:
    """Yield a first-timer's lessons in order. `narrator` knows the players by `example_names`."""
    worked, words, county = worked_examples(narrator, seats), narrator.words, narrator.voice.county
    yield _hand(narrator.rules.hand_ranking)
    yield _turn(narrator)
    yield _ending(narrator, worked["plain"])
    title, lines = words.for_a_beginner()
    tokens = narrator.scoring.tokens_to_draw(narrator.scoring.starting_score)
    yield Lesson(title, lines, worked.get("bad_knock", worked["tie"]), tokens=tokens)
    yield from _best_hands(narrator, worked)
    if "on_the_county" in worked:
        who = county.for_the_first if narrator.rules.county == "first" else county.for_everyone
        grace = _("That is one last chance: you play on with no tokens, and can still win.")
        lines = [" ".join([who(), grace, county.cannot_pay()])]
        yield Lesson(county.status(), lines, worked["last_token"])
    yield Lesson(_("Winning"), winning_lines(narrator), Worked("", [], ""))


def _hand(ranking: Ranking) -> Lesson:
    aim = _("You always hold three cards, which nobody else may see, and try to make them better.")
    if ranking.brag:
        how = _("These are the six kinds of hand, from the best to the worst.")
        hands, text = [pictured("", cards_of(hand), ranking) for hand in _IN_BRAG], ""
    else:
        how = _(
            "Only cards of one suit add up. An ace is 11, a picture card 10, and any other its "
            "number. The total to aim for is 31."
        )
        hands = [pictured("", cards_of(hand), ranking) for hand in _BY_SUIT]
        text = _(
            "In the first hand the grey card adds nothing. {sum}.",
            sum=how_it_counts(_HAND, worth_of(_HAND, ranking)),
        )
    lines = [f"{aim} {how}"]
    if ranking.three_of_a_kind:
        lines.append(three_of_a_kind_line(ranking.three_of_a_kind))
        hands[1] = pictured("", _THREE_OF_A_KIND, ranking)
    return Lesson(_("Your hand"), lines, Worked("", hands, text))


def _best_hands(narrator: Narrator, worked: dict[str, Worked]) -> Iterator[Lesson]:
    """Yield a lesson each on a 31 and on three aces, where the rules make something of them."""
    if example := worked.get("blitz"):
        on_31 = GAMES[narrator.preset].on_31
        lines = [on_31() if on_31 else "", call_line(narrator, "blitz"), example.rule]
        yield Lesson(example.title, [" ".join(filter(None, lines))], example)
    if example := worked.get("three_aces"):
        lines = [
            three_aces_line(narrator.rules.hand_ranking),
            call_line(narrator, "fire"),
            example.rule,
        ]
        yield Lesson(example.title, [" ".join(filter(None, lines))], example)


def _turn(narrator: Narrator) -> Lesson:
    rules, ranking = narrator.rules, narrator.rules.hand_ranking
    source = PRESETS[narrator.preset].source_under(rules)
    game = GAMES[narrator.preset]
    title, explained = _TWO_TABLE_HANDS if game.two_table_hands else _SOURCES[source]
    if source == "stock":
        offered = Pictured(_("Stock and discard"), _OFFERED[:1], face_down=1)
    elif game.two_table_hands:
        offered = Pictured(pgettext("a table hand", "Face up"), _OFFERED)
    else:
        offered = Pictured(_("Widow"), _OFFERED)
    swap = best_swap(_HAND, offered.cards, rules.exchange, ranking)
    after = Term("a hand, once it has swapped", "Afterwards")
    hands = [
        pictured(_("Your hand"), _HAND, ranking),
        offered,
        pictured(after(), swap.hand, ranking),
    ]
    if game.two_table_hands:
        hands.insert(1, Pictured(pgettext("a table hand", "Face down"), (), face_down=HAND_SIZE))
    play = game.play[rules.exchange]
    choices = tuple(one() for one in play.turn)
    lines = [explained(), play.deal(), _("On your turn, do one of these:")]
    return Lesson(title(), lines, Worked("", hands, swap_advice(swap)), choices)


def _ending(narrator: Narrator, example: Worked) -> Lesson:
    ending = " ".join(line() for line in GAMES[narrator.preset].ending)
    if not PRESETS[narrator.preset].has_knock:
        return Lesson(_("The end of a round"), [f"{ending} {_('There is no knocking.')}"], example)
    knock = _(
        "To knock is to say that your hand is good enough: rap the table or call it out, "
        "instead of taking a card. You keep the hand that you have."
    )
    return Lesson(_("The knock"), [f"{knock} {ending}"], example)
