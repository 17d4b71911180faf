"""`make odds`: rebuilds the table behind the knock advice, by a seeded simulation of its model."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, combinations_with_replacement, permutations, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from scorekeeper.engine.advice import odds_file
from scorekeeper.engine.advice.bands import band_of, bands_of, simplified
from scorekeeper.engine.cards.deck import HAND_SIZE, Cards, pack, packs_in
from scorekeeper.engine.cards.ranking import Ranking, rank_hand, ranks_of
from scorekeeper.engine.rules.declaring import Choice
from scorekeeper.engine.rules.settings import SETTINGS, Rules, overridden
from scorekeeper.refusal import Refusal

SEED = 31
PLAYERS = 50_000
# Cards by number, a column for each simulated player.
Numbers = NDArray[np.int64]
_SWAPS = {"one_or_all": (1, 3), "any": (1, 2, 3)}


def every_ranking() -> list[Ranking]:
    """List every `simplified` ranking that the settings can make."""
    settings = {name: one for name, one in SETTINGS.items() if one.affects_hands}
    values = (one.values if isinstance(one, Choice) else (False, True) for one in settings.values())
    found = set()
    for chosen in product(*values):
        with suppress(Refusal):
            rules = overridden(Rules(), dict(zip(settings, chosen, strict=True)))
            found.add(simplified(rules.hand_ranking))
    return sorted(found, key=str)


class Simulation:
    """Plays many players at once, each taking turns alone."""

    def __init__(self, ranking: Ranking) -> None:
        self.ranking, cards = ranking, pack(ranking.deck)
        self.different, self.cards = len(cards), len(cards) * packs_in(ranking.deck)
        # Of every hand, in any order: its strength, its ranks to choose between equals, its band.
        facts = np.zeros((3, *[len(cards)] * HAND_SIZE), np.int32)
        numbers = list(combinations_with_replacement(range(len(cards)), HAND_SIZE))
        known = np.array([self._facts(tuple(cards[n] for n in hand)) for hand in numbers]).T
        for first, second, third in permutations(np.array(numbers).T):
            facts[:, first, second, third] = known
        strength, ranks, self.band = facts.reshape(3, -1)
        self.strength, self.liking = strength, strength.astype(np.int64) << 12 | ranks

    def _facts(self, hand: Cards) -> tuple[int, int, int]:
        high, middle, low = ranks_of(hand)
        band = bands_of(self.ranking).get(band_of(hand, self.ranking), 0)
        return rank_hand(hand, self.ranking).strength, high << 8 | middle << 4 | low, band

    def rows(self, turn: str) -> Iterator[list[float]]:
        key = odds_file.key_of(self.ranking, turn)
        # Its own seed, so that one line can be rebuilt alone. This generator's stream is frozen.
        self.random = np.random.RandomState([SEED, zlib.crc32(key.encode())])
        cards = self._with_fresh(np.empty((0, PLAYERS), np.int64), 2 * HAND_SIZE)
        for _ in range(odds_file.ROWS):
            hand = cards[:HAND_SIZE]
            bands = np.bincount(self.band[self._index(hand)], None, len(bands_of(self.ranking)))
            yield (bands / PLAYERS).tolist()
            if turn == "stock":
                cards = self._from_the_stock(hand)
            else:
                seen = cards if turn == "own_widow" else self._with_fresh(hand, HAND_SIZE)
                cards = self._after_best_swap(seen, _SWAPS.get(turn, (1,)))

    def _index(self, hand: Numbers) -> Numbers:
        first, second, third = hand[:HAND_SIZE] % self.different
        index: Numbers = (first * self.different + second) * self.different + third
        return index

    def _with_fresh(self, cards: Numbers, count: int) -> Numbers:
        for _ in range(count):
            card = self.random.randint(self.cards, size=PLAYERS, dtype=np.int64)
            while (taken := (cards == card).any(axis=0)).any():
                card[taken] = self.random.randint(self.cards, size=taken.sum(), dtype=np.int64)
            cards = np.vstack([cards, card])
        return cards

    def _from_the_stock(self, hand: Numbers) -> Numbers:
        seen = self._with_fresh(hand, 2)
        taking, drawing = (self._after_best_swap(seen[[0, 1, 2, n]], (1,)) for n in (3, 4))
        improves = self.strength[self._index(taking)] > self.strength[self._index(hand)]
        return np.where(improves, taking, drawing)

    def _after_best_swap(self, seen: Numbers, sizes: tuple[int, ...]) -> Numbers:
        """Reorder each player's cards so that the best hand within reach comes first."""
        places = range(len(seen))
        hands = [
            chosen
            for chosen in combinations(places, HAND_SIZE)
            if sum(place >= HAND_SIZE for place in chosen) in (0, *sizes)
        ]
        faces, size = seen % self.different, self.different
        likings = [self.liking[(faces[a] * size + faces[b]) * size + faces[c]] for a, b, c in hands]
        orders = np.array(
            [[*chosen, *(one for one in places if one not in chosen)] for chosen in hands]
        )
        return np.take_along_axis(seen, orders[np.argmax(likings, axis=0)].T, axis=0)


def main() -> None:
    lines = []
    for ranking in every_ranking():
        simulation = Simulation(ranking)
        for turn in odds_file.TURNS:
            lines.append(
                f"{odds_file.key_of(ranking, turn)} {odds_file.packed(simulation.rows(turn))}\n"
            )
    Path(odds_file.__file__).with_name(odds_file.FILE).write_text(
        "".join(lines), "ascii", newline="\n"
    )


if __name__ == "__main__":
    main()
