"""Deals and plays real rounds, with one seat watched, to see what its knocks cost it."""

import random
from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from statistics import fmean
from typing import NamedTuple

from scorekeeper.engine.cards.deck import HAND_SIZE, SUITS, Card, Cards, pack
from scorekeeper.engine.cards.ranking import BLITZ, Ranking, rank_hand
from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.replay import play
from scorekeeper.engine.game.state import Setup, opening
from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of

_WATCHED = 0


class Turn(NamedTuple):
    """What the watched player knows when choosing whether to knock."""

    hand: Cards
    total: float
    # Empty in a game with a stock.
    widow: Cards
    # How many the others have had.
    turns: int


Knocks = Callable[[Turn], bool]


class Ending(NamedTuple):
    # None of them, if the stock ran out.
    totals: tuple[float, ...]
    knocker: int | None


class Played(NamedTuple):
    """One deal under every way of knocking at once, since all draw alike until they knock."""

    # Each turn of the watched player's, and where a knock leads.
    chances: list[tuple[Turn, Ending]]
    without_knocking: Ending

    def ending(self, knocks: Knocks) -> Ending:
        for turn, ending in self.chances:
            if knocks(turn):
                return ending
        return self.without_knocking


@cache
def cost(ending: Ending, rules: Rules) -> float:
    """Score an ending as the board would: lives or chips lost, or points behind the others."""
    if not ending.totals:
        return 0
    seats, scoring = tuple(map(str, range(len(ending.totals)))), scoring_of(rules)
    knocker = None if ending.knocker is None else seats[ending.knocker]
    entry = Round(knocker, hands=dict(zip(seats, ending.totals, strict=True)))
    watched, *others = map(
        play(opening(Setup("", rules, seats, seats[0])), scoring, entry).gain, seats
    )
    return (fmean(others) if scoring.is_a_race else 0) - watched


@cache
def _totals(ranking: Ranking) -> Callable[[Cards], float]:
    return cache(lambda hand: rank_hand(hand, ranking).value or 0)


class _Deal:
    """A round with a stock and a discard pile."""

    ends_on_31 = True

    def __init__(self, rules: Rules, players: int, rng: random.Random) -> None:
        self.total, self.stock = _totals(rules.hand_ranking), list(pack(rules.deck))
        self.exchange = rules.exchange
        rng.shuffle(self.stock)
        self.hands = [self._three() for _ in range(players)]
        # The top discard, the middle, or each seat's widow.
        self.face_up = self._lay_out()

    def widow(self, seat: int) -> Cards:
        return ()

    def run_out(self) -> bool:
        return not self.stock

    def stuck(self, seat: int) -> bool:
        """Say whether no later turn can help this seat."""
        return False

    def take_turn(self, seat: int) -> None:
        hand = self.hands[seat]
        best, thrown = self._best_with(hand, self.face_up[0][0])
        if self.total(best) <= self.total(hand):
            if not self.stock:
                return
            best, thrown = self._best_with(hand, self.stock.pop())
        self.hands[seat], self.face_up = best, [(thrown,)]

    def after_a_knock(self, knocker: int) -> Ending:
        """Play the last turns on a copy of this deal."""
        deal = copy(self)
        deal.hands, deal.face_up, deal.stock = self.hands[:], self.face_up[:], self.stock[:]
        for offset in range(1, len(self.hands)):
            deal.take_turn(seat := (knocker + offset) % len(self.hands))
            if deal.ends_on_31 and deal.total(deal.hands[seat]) >= BLITZ:
                break
        return deal.shown(knocker)

    def shown(self, knocker: int | None) -> Ending:
        # Only their order counts, so each is moved to just above the next: few endings differ.
        totals = list(map(self.total, self.hands))
        order = sorted(set(totals))
        return Ending(tuple(t if t >= BLITZ else 15 + order.index(t) for t in totals), knocker)

    def _three(self) -> Cards:
        return tuple(sorted(self.stock.pop() for _ in range(HAND_SIZE)))

    def _lay_out(self) -> list[Cards]:
        return [(self.stock.pop(),)]

    def _best_with(self, hand: Cards, card: Card) -> tuple[Cards, Card]:
        """Pick the hand to keep and the card to throw. Between equal hands, the lowest goes."""
        a, b, c, d = sorted((*hand, card))
        ways = ((b, c, d), a), ((a, c, d), b), ((a, b, d), c), ((a, b, c), d)
        return max(ways, key=lambda way: self.total(way[0]))

    def _swapped(self, hand: Cards, widow: Cards) -> tuple[Cards, Cards]:
        """Make the best swap, keeping the higher cards between equals. Give hand and widow."""
        ways = [hand, *(self._best_with(hand, card)[0] for card in widow)]
        if self.exchange == "one_or_all":
            ways.append(widow)
        best = max(ways, key=lambda way: (self.total(way), [card.rank for card in way[::-1]]))
        return best, tuple(sorted({*hand, *widow} - {*best}))


class _WithAMiddle(_Deal):
    """A round with three cards in the middle, which are replaced when everyone has passed."""

    passes = 0

    def widow(self, seat: int) -> Cards:
        return self.face_up[0]

    def run_out(self) -> bool:
        return self.passes >= len(self.hands)

    def take_turn(self, seat: int) -> None:
        before = self.hands[seat]
        self.hands[seat], self.face_up[0] = self._swapped(before, self.face_up[0])
        self.passes = self.passes + 1 if self.hands[seat] == before else 0
        if self.passes == len(self.hands) and len(self.stock) >= HAND_SIZE:
            self.face_up, self.passes = self._lay_out(), 0

    def _lay_out(self) -> list[Cards]:
        return [self._three()]


class _WithAWidowEach(_Deal):
    """A round in which each swaps with a widow of their own, and a 31 made in play is a knock."""

    ends_on_31 = False

    def widow(self, seat: int) -> Cards:
        return self.face_up[seat]

    def run_out(self) -> bool:
        return False

    def stuck(self, seat: int) -> bool:
        return self._swapped(self.hands[seat], self.face_up[seat])[0] == self.hands[seat]

    def take_turn(self, seat: int) -> None:
        hand, widow = self._swapped(self.hands[seat], self.face_up[seat])
        # The watched player swaps as the calculator says, and so only for a better total.
        if seat != _WATCHED or self.total(hand) > self.total(self.hands[seat]):
            self.hands[seat], self.face_up[seat] = hand, widow

    def _lay_out(self) -> list[Cards]:
        return [self._three() for _ in self.hands]


_DEALS = {"stock": _Deal, "middle": _WithAMiddle, "own_widow": _WithAWidowEach}


def play_round(preset: Preset, thresholds: Sequence[int], rng: random.Random) -> Played:
    """Play one round, in which each of the others knocks from their threshold, or when stuck."""
    players, chances = len(thresholds) + 1, list[tuple[Turn, Ending]]()
    deal = _DEALS[preset.source](preset.rules, players, rng)
    leader, taken = rng.randrange(players), 0
    while max(map(deal.total, deal.hands)) < BLITZ:
        if deal.run_out():
            return Played(chances, Ending((), None))
        seat = (leader + taken) % players
        hand = deal.hands[seat]
        if seat == _WATCHED:
            # What most of the others have had: those from the leader on have had one more.
            turns, ahead = divmod(taken, players)
            turns += 2 * ahead >= players - 1
            turn = Turn(hand, deal.total(hand), deal.widow(seat), turns)
            chances.append((turn, deal.after_a_knock(seat)))
        elif deal.total(hand) >= thresholds[seat - 1] or deal.stuck(seat):
            return Played(chances, deal.after_a_knock(seat))
        deal.take_turn(seat)
        if not deal.ends_on_31 and deal.total(deal.hands[seat]) >= BLITZ:
            return Played(chances, deal.after_a_knock(seat))
        taken += 1
    return Played(chances, deal.shown(None))


def in_first_suits(cards: Cards) -> Cards:
    """Rename the suits in order of appearance, so that an answer can be reused for like cards."""
    suits = list(dict.fromkeys(card.suit for card in cards))
    return tuple(Card(card.rank, SUITS[suits.index(card.suit)]) for card in cards)
