"""Everything that the calculator says about the cards in an address."""

from dataclasses import dataclass, field

from scorekeeper.cards import working
from scorekeeper.cards.deck import HAND_SIZE, Cards, check_dealt, codes
from scorekeeper.cards.odds import odds_of
from scorekeeper.cards.ranking import Ranking, Worth, worth_of
from scorekeeper.cards.spelling import read_cards, read_hand, read_widow
from scorekeeper.cards.swaps import best_swap
from scorekeeper.phrases import listed
from scorekeeper.refusal import Refusal
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.settings import Rules
from scorekeeper.web.hand_address import HandAddress

_RANKINGS = [(preset.name, preset.rules.hand_ranking) for preset in PRESETS.values()]


@dataclass
class Held:
    """One row of cards on the page."""

    label: str
    field: str
    typed: str
    cards: Cards = ()
    fault: str = ""
    worth: Worth | None = None
    headline: str = ""
    working: str = ""

    @property
    def text(self) -> str:
        return self.typed if self.fault else codes(self.cards)

    @property
    def counting(self) -> str:
        return codes(self.worth.counting if self.worth else self.cards)


@dataclass
class Report:
    hand: Held
    widow: Held | None
    others: list[Held]
    notes: list[str] = field(default_factory=list)
    odds: list[str] = field(default_factory=list)
    elsewhere: list[tuple[str, str]] = field(default_factory=list)
    advice: str = ""
    verdict: str = ""

    @property
    def rows(self) -> list[Held]:
        return [self.hand, *([self.widow] if self.widow else []), *self.others]


def report_on(address: HandAddress, rules: Rules, picking: bool) -> Report:
    """While `picking` card by card, a short hand is not yet a mistake."""
    ranking = rules.hand_ranking
    report = Report(
        Held("Hand 1" if address.against else "Your hand", "cards", address.cards),
        None if address.widow is None else Held("Widow", "widow", address.widow),
        [Held(f"Hand {n}", "against", typed) for n, typed in enumerate(address.against, 2)],
    )
    dealt: Cards = ()
    for row in report.rows:
        _read(row, dealt, ranking, picking)
        dealt += row.cards
    hand, worth = report.hand.cards, report.hand.worth
    if worth:
        report.notes = working.remarks(hand, worth, ranking)
        report.odds = _odds(hand, worth, ranking, dealt[HAND_SIZE:])
        report.elsewhere = _elsewhere(hand, worth, ranking, PRESETS[address.game].name)
        if report.widow and report.widow.cards and not report.widow.fault:
            report.advice = working.advice(
                best_swap(hand, report.widow.cards, rules.exchange, ranking)
            )
    whole = {row.label: (row.cards, row.worth) for row in report.rows if row.worth}
    if len(whole) > 1 and all(row.worth or not row.typed for row in [report.hand, *report.others]):
        report.verdict = working.verdict(whole)
    return report


def _read(row: Held, dealt: Cards, ranking: Ranking, picking: bool) -> None:
    try:
        cards = read_cards(row.typed)
        # Kept even if one of them is refused below, so that the others are not lost.
        row.cards = cards[:HAND_SIZE]
        if len(cards) > HAND_SIZE or (cards and not picking):
            (read_widow if row.field == "widow" else read_hand)(row.typed)
        check_dealt([card for card in dealt if card in cards] + list(cards), ranking.deck)
    except Refusal as refusal:
        row.fault = str(refusal)
        return
    if len(cards) == HAND_SIZE and row.field != "widow":
        row.worth = worth_of(cards, ranking)
        row.headline, row.working = working.headline(row.worth), working.working(cards, row.worth)


def _odds(hand: Cards, worth: Worth, ranking: Ranking, seen: Cards) -> list[str]:
    odds = odds_of(hand, ranking, seen)

    def chance(cards: int) -> str:
        return f"{_percent(cards, odds.unseen)} ({cards} of {odds.unseen})"

    lines = [
        f"Beats {_percent(odds.beaten, odds.hands)} of the {odds.hands:,} hands that can be "
        "dealt, before any swaps.",
        f"One unseen card improves it: {chance(odds.improving)}.",
    ]
    if not ranking.brag and worth.category not in ("blitz", "fire"):
        lines.append(f"One unseen card makes 31: {chance(odds.blitzing)}.")
    return lines


def _percent(part: int, whole: int) -> str:
    share = 100 * part / whole
    # Rounding must not make a near thing look certain.
    return f"{share:.2f}%" if 0 < share < 1 or 99 < share < 100 else f"{share:.0f}%"


def _elsewhere(hand: Cards, worth: Worth, ranking: Ranking, game: str) -> list[tuple[str, str]]:
    games: dict[str, list[str]] = {}
    for name, other in _RANKINGS:
        if other != ranking and _can_deal(hand, other):
            called = f"standard {name}" if name == game else name
            games.setdefault(working.headline(worth_of(hand, other)), []).append(called)
    games.pop(working.headline(worth), None)
    return [(listed(names), headline) for headline, names in games.items()]


def _can_deal(hand: Cards, ranking: Ranking) -> bool:
    try:
        check_dealt(hand, ranking.deck)
    except Refusal:
        return False
    return True
