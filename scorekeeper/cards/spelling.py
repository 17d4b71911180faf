"""Reads cards as people type them: "A♥ K♥ 10♥", "ahkhth", "♥A", "ace of hearts"."""

import re
import unicodedata
from collections.abc import Iterator

from scorekeeper.cards.deck import (
    HAND_SIZE,
    RANK_NAMES,
    RANK_SIGNS,
    SUIT_NAMES,
    SUIT_SIGNS,
    Card,
    Cards,
    faces,
)
from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal

_LONGEST_TEXT = 200
_RANKS = (
    {name: rank for rank, name in RANK_NAMES.items()}
    | {sign.lower(): rank for rank, sign in RANK_SIGNS.items()}
    | {"t": 10, "knave": 11, "deuce": 2, "trey": 3}
)
_SUITS = (
    {word: suit for suit, name in SUIT_NAMES.items() for word in (name, name[:-1], name[0])}
    | {sign: suit for suit, sign in SUIT_SIGNS.items()}
    | {"♤": "S", "♡": "H", "❤": "H", "♢": "D", "♧": "C"}
)
_FILLERS = ("of", "and", "the")
_PIECE = re.compile(
    "|".join(sorted([*_RANKS, *_SUITS, *_FILLERS], key=len, reverse=True)),
    re.IGNORECASE | re.ASCII,
)
_WORD = re.compile(r"""[^\s,;:.+&/|_\-–—'"‘’“”()\[\]、]+""")
_JOKER = re.compile("joker|jkr|\\bjk\\b|[🃏🂿🃟]", re.IGNORECASE)
# Unicode's playing cards put a knight between the jack and the queen.
_PICTURES = {
    0x1F0A0 + 16 * row + column: f" {RANK_SIGNS[rank]}{suit} "
    for row, suit in enumerate("SHDC")
    for column, rank in {1: 14, 13: 12, 14: 13, **{n: n for n in range(2, 12)}}.items()
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f"), "")


def read_cards(text: str) -> Cards:
    if len(text) > _LONGEST_TEXT:
        raise Refusal(f"{quoted(text)} is too long to be a hand of cards.")
    if _JOKER.search(text):
        raise Refusal("A joker has no place in these games.")
    plain = unicodedata.normalize("NFKC", text).translate(_PICTURES | _INVISIBLE)
    pieces = iter(_sharing_a_suit(list(_pieces(plain))))
    cards = []
    for first in pieces:
        pair = (first.lower(), next(pieces, "").lower())
        rank, suit = pair if pair[0] in _RANKS else pair[::-1]
        if rank not in _RANKS or suit not in _SUITS:
            lacks = "suit" if pair[0] in _RANKS else "rank"
            raise Refusal(f"{quoted(first)} has no {lacks}: write a card like KH or 10♠.")
        cards.append(Card(_RANKS[rank], _SUITS[suit]))
    return tuple(cards)


def read_hand(text: str) -> Cards:
    cards = read_cards(text)
    if len(cards) != HAND_SIZE:
        shown = f" ({faces(cards)})" if cards else ""
        raise Refusal(f"A hand is three cards, not {len(cards)}{shown}.")
    return cards


def read_widow(text: str) -> Cards:
    cards = read_cards(text)
    if not 1 <= len(cards) <= HAND_SIZE:
        raise Refusal(f"A widow is one to three cards, not {len(cards)}.")
    return cards


def _sharing_a_suit(pieces: list[str]) -> list[str]:
    """Spell out "A K 10 of hearts". Only a whole word is shared: "A K 10H" may be a slip."""
    *ranks, suit = pieces or [""]
    if (
        suit.lower() in SUIT_NAMES.values()
        and len(ranks) > 1
        and all(r.lower() in _RANKS for r in ranks)
    ):
        return [piece for rank in ranks for piece in (rank, suit)]
    return pieces


def _pieces(text: str) -> Iterator[str]:
    for word in _WORD.findall(text):
        pieces = _PIECE.findall(word)
        plural = word.lower()[:-1] in RANK_NAMES.values() and word.lower().endswith("s")
        if plural or "".join(pieces) != word:
            raise Refusal(f"{quoted(word)} is not a card: write one like KH or 10♠.")
        yield from (piece for piece in pieces if piece.lower() not in _FILLERS)
