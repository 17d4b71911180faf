"""A rules card's worked examples, told as the board would tell them."""

from typing import NamedTuple

from scorekeeper.engine.cards.deck import Cards, cards_of
from scorekeeper.engine.cards.ranking import Ranking, worth_of
from scorekeeper.engine.game.examples import SEATS, Example, examples, stopped_after
from scorekeeper.engine.money.payouts import payouts
from scorekeeper.wording.hands import headline
from scorekeeper.wording.narrator import Narrator
from scorekeeper.wording.phrases import Phrase, Term, _, signed
from scorekeeper.wording.ranking import tie_line
from scorekeeper.wording.setting_words import Words

_NAMES = (
    Term("a player in an example", "Ann"),
    Term("a player in an example", "Bob"),
    Term("a player in an example", "Cat"),
)
# They say what was dealt, and never what comes of it: that is the engine's to say.
_TITLES: dict[str, Words] = {
    "plain": Phrase("An ordinary round"),
    "bad_knock": Phrase("A knock on the worst hand"),
    "tie": Term("an example", "A tie"),
    "all_tied": Term("an example", "Everyone ties"),
    "tie_break": Phrase("The same total, with different cards"),
    "blitz": Phrase("Someone makes 31"),
    "three_aces": Phrase("Three aces"),
    "last_token": Phrase("Nearly nothing left"),
    "cannot_pay": Phrase("A bad knock with one life left"),
    "on_the_county": Phrase("Losing with no lives left"),
    "shared_county": Phrase("Two run out together"),
    "county_taken": Phrase("The second to run out"),
}


class Pictured(NamedTuple):
    """Cards to draw, with a few words under them."""

    label: str
    cards: Cards
    worth: str = ""
    # Those that add nothing to the hand.
    idle: Cards = ()
    face_down: int = 0


class Worked(NamedTuple):
    title: str
    hands: list[Pictured]
    text: str
    # The rule that it shows at work.
    rule: str = ""


def example_names() -> dict[str, str]:
    return {seat: name() for seat, name in zip(SEATS, _NAMES, strict=True)}


def worked_examples(narrator: Narrator, seats: int) -> dict[str, Worked]:
    """Tell each example round. `narrator` knows the players by `example_names`."""
    played = examples(narrator.preset, narrator.rules, seats)
    worked = {
        name: Worked(
            _TITLES[name](),
            _hands(example, narrator),
            _story(example, narrator),
            narrator.tell(example.step).rule,
        )
        for name, example in played.items()
    }
    if narrator.scoring.for_money:
        worked["money"] = Worked(_("The money"), [], _money(played["plain"], narrator))
    return worked


def pictured(label: str, cards: Cards, ranking: Ranking) -> Pictured:
    worth = worth_of(cards, ranking)
    idle = tuple(card for card in cards if card not in worth.counting)
    return Pictured(label, cards, headline(worth), idle)


def _hands(example: Example, narrator: Narrator) -> list[Pictured]:
    names, ranking = narrator.voice.names, narrator.rules.hand_ranking
    return [pictured(names[seat], cards_of(hand), ranking) for seat, hand in example.hands.items()]


def _story(example: Example, narrator: Narrator) -> str:
    before, voice, lines = example.step.before, narrator.voice, []
    for seat in example.short:
        name = voice.names[seat]
        if score := before.score[seat]:
            # Translators: {score} is "1 life" or "1 chip"; word around its case.
            lines.append(
                _("{player} is down to {score}.", player=name, score=narrator.units(score))
            )
        else:
            lines.append(voice.county.reached(1, players=[name]))
    if example.step.outcome and example.step.outcome.showdown.parted:
        lines.append(tie_line(narrator.rules.hand_ranking))
    return " ".join([*lines, narrator.tell(example.step).text])


def _money(example: Example, narrator: Narrator) -> str:
    voice, state = narrator.voice, stopped_after(example, narrator.rules)
    nets = [
        f"{voice.names[seat]} {signed(payout.net, voice.money(abs(payout.net)))}"
        for seat, payout in payouts(state, narrator.scoring).items()
    ]
    return _("If the game ended after the first example: {amounts}.", amounts=nets)
