"""A card, and the decks that it can come from."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from scorekeeper.refusal import Refusal

ACE, KING, QUEEN, JACK = 14, 13, 12, 11
HAND_SIZE = 3
SUITS = ("S", "H", "D", "C")
RANK_CODES = {ACE: "A", KING: "K", QUEEN: "Q", JACK: "J"} | {n: str(n) for n in range(10, 1, -1)}
_RANKS = {code: rank for rank, code in RANK_CODES.items()}


class Card(NamedTuple):
    rank: int
    suit: str

    @property
    def code(self) -> str:
        """Spell the card as logs, files and addresses do in every language: 10H."""
        return RANK_CODES[self.rank] + self.suit


Cards = tuple[Card, ...]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


@lru_cache(maxsize=4096)
def cards_of(coded: str) -> Cards:
    """Read what `codes` wrote. What people type goes through `formats.typed_cards`."""
    return tuple(Card(_RANKS[code[:-1]], code[-1]) for code in coded.split())


def ranks_in(deck: int) -> range:
    return range(ACE, ACE - deck // packs_in(deck) // len(SUITS), -1)


def packs_in(deck: int) -> int:
    return 2 if deck in (64, 104) else 1


@cache
def pack(deck: int) -> Cards:
    """List each different card of the deck once."""
    return tuple(Card(rank, suit) for rank in ranks_in(deck) for suit in SUITS)


def check_dealt(cards: Iterable[Card], deck: int) -> None:
    """Refuse cards that one deal from this deck could not show together."""
    for card, copies in Counter(cards).items():
        if card.rank not in ranks_in(deck):
            raise Refusal("card_not_in_deck", card=card, deck=deck, lowest=ranks_in(deck)[-1])
        if copies > packs_in(deck):
            raise Refusal("card_repeated", card=card, copies=copies, packs=packs_in(deck))
