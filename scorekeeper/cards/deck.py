"""A card, and the decks that it can come from."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from scorekeeper.refusal import Refusal

ACE = 14
HAND_SIZE = 3
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_SIGNS = {14: "A", 13: "K", 12: "Q", 11: "J"} | {n: str(n) for n in range(10, 1, -1)}
RANK_NAMES = {
    14: "ace", 13: "king", 12: "queen", 11: "jack", 10: "ten", 9: "nine", 8: "eight",
    7: "seven", 6: "six", 5: "five", 4: "four", 3: "three", 2: "two",
}  # fmt: skip


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def code(self) -> str:
        """As files and addresses spell it: 10H."""
        return RANK_SIGNS[self.rank] + self.suit

    @property
    def face(self) -> str:
        return RANK_SIGNS[self.rank] + SUIT_SIGNS[self.suit]

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"


Cards = tuple[Card, ...]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def faces(cards: Iterable[Card]) -> str:
    return " ".join(card.face for card in cards)


def ranks_in(deck: int) -> range:
    return range(ACE, 6 if deck == 32 else 1, -1)


def packs_in(deck: int) -> int:
    return 2 if deck == 104 else 1


@cache
def pack(deck: int) -> Cards:
    """Each different card of the deck, once."""
    return tuple(Card(rank, suit) for rank in ranks_in(deck) for suit in SUIT_NAMES)


def check_dealt(cards: Iterable[Card], deck: int) -> None:
    """Refuse cards that one deal from this deck could not show together."""
    for card, copies in Counter(cards).items():
        if card.rank not in ranks_in(deck):
            raise Refusal(
                f"{card.face} ({card.code}) is not in a 32-card deck, which runs from seven to ace."
            )
        if copies > packs_in(deck):
            times = "twice" if copies == 2 else f"{copies} times"
            holds = "two packs hold only two" if packs_in(deck) == 2 else "the deck holds only one"
            raise Refusal(f"{card.face} ({card.code}) is there {times}, but {holds}.")
