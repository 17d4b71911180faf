"""Reads cards as people type them: "A♥ K♥ 10♥", "ahkhth", "♥A", "ace of hearts", "Herz Dame"."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from scorekeeper.engine.cards.deck import HAND_SIZE, RANK_CODES, SUITS, Card, Cards
from scorekeeper.refusal import Refusal

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_LONGEST_TEXT = 200
_RANKS_ANYWHERE = {code.lower(): rank for rank, code in RANK_CODES.items()} | {"t": 10}
_SUITS_ANYWHERE = {sign: suit for suit, sign in SUIT_SIGNS.items()} | dict(
    zip("♤♡❤♢♧", "SHHDC", strict=True)
)
_SUIT_CODES = {suit.lower(): suit for suit in SUITS}
_WORD = re.compile(r"""[^\s,;:.+&/|_\-–—'"‘’“”„()\[\]、]+""")
_JOKER = re.compile("joker|jkr|\\bjk\\b|[🃏🂿🃟]", re.IGNORECASE)
# Unicode's playing cards put a knight between the jack and the queen.
_PICTURES = {
    0x1F0A0 + 16 * row + column: f" {RANK_CODES[rank]}{SUIT_SIGNS[suit]} "
    for row, suit in enumerate(SUITS)
    for column, rank in {1: 14, 13: 12, 14: 13, **{n: n for n in range(2, 12)}}.items()
}
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f"), "")


class CardReader:
    """Reads typed cards, in one language's lower-case words or as codes such as QH."""

    def __init__(
        self, ranks: Mapping[str, int], suits: Mapping[str, str], fillers: Iterable[str]
    ) -> None:
        self._ranks = _RANKS_ANYWHERE | dict(ranks)
        # Only the language's own suits may lead: a German "DK" is no king of diamonds.
        self._leading_suits = _SUITS_ANYWHERE | dict(suits)
        self._suits = _SUIT_CODES | self._leading_suits
        self._fillers = set(fillers)
        pieces = {*self._ranks, *self._suits, *self._fillers}
        self._piece = _any_of(pieces)
        self._spelled_suit = _any_of(suit for suit in self._suits if len(suit) > 2)
        # "As" is a German ace beside "Herz", but among codes it is the ace of spades.
        self._coded_piece = _any_of(
            piece for piece in pieces if piece[0] not in self._ranks or piece[1:] not in self._suits
        )

    def read_cards(self, text: str) -> Cards:
        if len(text) > _LONGEST_TEXT:
            raise Refusal("cards_too_long", given=text)
        if _JOKER.search(text):
            raise Refusal("joker")
        plain = unicodedata.normalize("NFKC", text).translate(_PICTURES | _INVISIBLE)
        pieces = iter(self._sharing_a_suit(list(self._pieces(plain))))
        pairs = [(first, next(pieces, "")) for first in pieces]
        # A suit's English letter counts only among codes: after "HD PD", "KD" is a slip.
        coded = all(rank.lower() in self._ranks and len(suit) <= 2 for rank, suit in pairs)
        suits = self._suits if coded else self._leading_suits
        readings = [self._readings(first, second, suits) for first, second in pairs]
        # A Dutch "KH" can be read both ways round, so it goes as the other cards do.
        certain = {order for ways in readings if len(ways) == 1 for order in ways}
        order = "suit first" if certain == {"suit first"} else "rank first"
        return tuple(ways.get(order) or next(iter(ways.values())) for ways in readings)

    def read_hand(self, text: str) -> Cards:
        cards = self.read_cards(text)
        if len(cards) != HAND_SIZE:
            raise Refusal("hand_size", cards=cards)
        return cards

    def read_widow(self, text: str) -> Cards:
        cards = self.read_cards(text)
        if not 1 <= len(cards) <= HAND_SIZE:
            raise Refusal("widow_size", size=len(cards))
        return cards

    def _readings(self, first: str, second: str, suits: Mapping[str, str]) -> dict[str, Card]:
        one, other, ways = first.lower(), second.lower(), {}
        if one in self._ranks and other in suits:
            ways["rank first"] = Card(self._ranks[one], suits[other])
        if one in self._leading_suits and other in self._ranks:
            ways["suit first"] = Card(self._ranks[other], self._suits[one])
        if ways:
            return ways
        if one in self._ranks:
            raise Refusal("card_without_suit", given=first)
        raise Refusal("card_without_rank", given=first)

    def _sharing_a_suit(self, pieces: list[str]) -> list[str]:
        """Spell out "A K 10 of hearts". Only a whole word is shared: "A K 10H" may be a slip."""
        for suit, *ranks in (pieces[-1:] + pieces[:-1], pieces) if len(pieces) > 2 else ():
            whole = len(suit) > 2 and suit.lower() in self._suits
            if whole and all(rank.lower() in self._ranks for rank in ranks):
                return [piece for rank in ranks for piece in (rank, suit)]
        return pieces

    def _pieces(self, text: str) -> Iterator[str]:
        pattern = self._piece if self._spelled_suit.search(text) else self._coded_piece
        for word in _WORD.findall(text):
            pieces = pattern.findall(word)
            # "Aces" is a plural, not the ace of spades.
            plural = len(pieces) == 2 and len(pieces[0]) > 2 and pieces[1].lower() == "s"
            if plural or "".join(pieces) != word:
                raise Refusal("not_a_card", given=word)
            yield from (piece for piece in pieces if piece.lower() not in self._fillers)


def _any_of(words: Iterable[str]) -> re.Pattern[str]:
    longest_first = sorted(words, key=len, reverse=True)
    return re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)


_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_SUIT_WORDS = dict(zip(("spade", "heart", "diamond", "club"), SUITS, strict=True))
# What files and addresses take, whoever reads them.
ENGLISH_CARDS = CardReader(
    {word: rank for rank, word in enumerate(_RANK_WORDS.split(), 2)}
    | {"knave": 11, "deuce": 2, "trey": 3},
    _SUIT_CODES | _SUIT_WORDS | {f"{word}s": suit for word, suit in _SUIT_WORDS.items()},
    ("of", "and", "the"),
)
