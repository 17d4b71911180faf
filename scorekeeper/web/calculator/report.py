"""Everything that the calculator says about the cards in an address."""

from dataclasses import dataclass, field

from scorekeeper.engine.cards.deck import HAND_SIZE, Cards, check_dealt, codes
from scorekeeper.engine.cards.odds import odds_of
from scorekeeper.engine.cards.ranking import Ranking, Worth, worth_of
from scorekeeper.engine.cards.swaps import best_swap
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.formats.typed_cards import CardReader
from scorekeeper.refusal import Refusal
from scorekeeper.web.shared.hand_address import HandAddress
from scorekeeper.wording.cards import card_reader, faces
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.hand_notes import odds_lines, remarks
from scorekeeper.wording.hands import headline, how_it_counts, swap_advice, verdict
from scorekeeper.wording.phrases import _, listed
from scorekeeper.wording.refusals import sentence

_RANKINGS = {game: preset.rules.hand_ranking for game, preset in PRESETS.items()}


@dataclass
class CardRow:
    label: str
    field: str
    typed: str
    cards: Cards = ()
    fault: str = ""
    worth: Worth | None = None
    headline: str = ""
    how_it_counts: str = ""

    @property
    def in_address(self) -> str:
        return self.typed if self.fault else codes(self.cards)

    @property
    def in_field(self) -> str:
        return self.typed if self.fault else faces(self.cards)

    @property
    def counting(self) -> str:
        return codes(self.worth.counting if self.worth else self.cards)


@dataclass
class Report:
    hand: CardRow
    widow: CardRow | None
    others: list[CardRow]
    notes: list[str] = field(default_factory=list)
    odds: list[str] = field(default_factory=list)
    elsewhere: list[tuple[str, str]] = field(default_factory=list)
    advice: str = ""
    verdict: str = ""

    @property
    def rows(self) -> list[CardRow]:
        return [self.hand, *([self.widow] if self.widow else []), *self.others]


def report_on(address: HandAddress, rules: Rules, picking: bool) -> Report:
    """Work out all there is to say about the cards. While `picking`, a short hand is no fault."""
    ranking = rules.hand_ranking
    report = Report(
        CardRow(_label(1) if address.against else _("Your hand"), "cards", address.cards),
        None if address.widow is None else CardRow(_("Widow"), "widow", address.widow),
        [CardRow(_label(n), "against", typed) for n, typed in enumerate(address.against, 2)],
    )
    dealt: Cards = ()
    for row in report.rows:
        _read(row, card_reader(address.typed_in), dealt, ranking, picking)
        dealt += row.cards
        if row.worth:
            row.headline = headline(row.worth)
            row.how_it_counts = how_it_counts(row.cards, row.worth, address.game)
    hand, worth = report.hand.cards, report.hand.worth
    if worth:
        report.notes = remarks(hand, worth, ranking)
        report.odds = odds_lines(odds_of(hand, ranking, dealt[HAND_SIZE:]), worth)
        report.elsewhere = _elsewhere(hand, worth, ranking, address.game)
        if report.widow and report.widow.cards and not report.widow.fault:
            report.advice = swap_advice(
                best_swap(hand, report.widow.cards, rules.exchange, ranking)
            )
    whole = {row.label: (row.cards, row.worth) for row in report.rows if row.worth}
    if len(whole) > 1 and all(row.worth or not row.typed for row in [report.hand, *report.others]):
        report.verdict = verdict(whole)
    return report


def _label(number: int) -> str:
    return _("Hand {number}", number=number)


def _read(row: CardRow, typing: CardReader, dealt: Cards, ranking: Ranking, picking: bool) -> None:
    try:
        cards = typing.read_cards(row.typed)
        # Kept even if one of them is refused below, so that the others are not lost.
        row.cards = cards[:HAND_SIZE]
        if len(cards) > HAND_SIZE or (cards and not picking):
            (typing.read_widow if row.field == "widow" else typing.read_hand)(row.typed)
        check_dealt([card for card in dealt if card in cards] + list(cards), ranking.deck)
    except Refusal as refusal:
        row.fault = sentence(refusal)
        return
    if len(cards) == HAND_SIZE and row.field != "widow":
        row.worth = worth_of(cards, ranking)


def _elsewhere(hand: Cards, worth: Worth, ranking: Ranking, game: str) -> list[tuple[str, str]]:
    games: dict[str, list[str]] = {}
    for preset, other in _RANKINGS.items():
        if other != ranking and _can_deal(hand, other):
            name = GAMES[preset].name()
            called = _("standard {game}", game=name) if preset == game else name
            games.setdefault(headline(worth_of(hand, other)), []).append(called)
    games.pop(headline(worth), None)
    return [(listed(names), value) for value, names in games.items()]


def _can_deal(hand: Cards, ranking: Ranking) -> bool:
    try:
        check_dealt(hand, ranking.deck)
    except Refusal:
        return False
    return True
