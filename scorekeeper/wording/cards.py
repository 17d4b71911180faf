"""Cards as the reader sees, says and types them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache

from scorekeeper.engine.cards.deck import ACE, JACK, KING, QUEEN, RANK_CODES, Card
from scorekeeper.formats.typed_cards import ENGLISH_CARDS, SUIT_SIGNS, CardReader
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.languages import SOURCE_LANGUAGE, Reader, read_by, reader, reader_of
from scorekeeper.wording.phrases import Term, _, pgettext

# The language whose players may prefer packs with acorns and bells.
GERMAN = "de"
_PACKS = ("french", "german", "swiss")
# What a phone's keyboard has for the German and Swiss suits.
_TYPED_PICTURES = {
    "\N{LEAF FLUTTERING IN WIND}": "S",
    "\N{SHIELD}": "S",
    "\N{ROSE}": "H",
    "\N{BELL}": "D",
    "\N{CHESTNUT}": "C",
}
_LETTERS = {
    ACE: Term("the letter on an ace", "A"),
    KING: Term("the letter on a king", "K"),
    QUEEN: Term("the letter on a queen", "Q"),
    JACK: Term("the letter on a jack", "J"),
}
_RANKS = {
    ACE: (Term("rank", "ace"), Term("rank", "aces")),
    KING: (Term("rank", "king"), Term("rank", "kings")),
    QUEEN: (Term("rank", "queen"), Term("rank", "queens")),
    JACK: (Term("rank", "jack"), Term("rank", "jacks")),
    10: (Term("rank", "ten"), Term("rank", "tens")),
    9: (Term("rank", "nine"), Term("rank", "nines")),
    8: (Term("rank", "eight"), Term("rank", "eights")),
    7: (Term("rank", "seven"), Term("rank", "sevens")),
    6: (Term("rank", "six"), Term("rank", "sixes")),
    5: (Term("rank", "five"), Term("rank", "fives")),
    4: (Term("rank", "four"), Term("rank", "fours")),
    3: (Term("rank", "three"), Term("rank", "threes")),
    2: (Term("rank", "two"), Term("rank", "twos")),
}
_SUITS = {
    "S": Term("suit", "spades"),
    "H": Term("suit", "hearts"),
    "D": Term("suit", "diamonds"),
    "C": Term("suit", "clubs"),
}
# Translators: not shown. What else people type for a card, besides the letters and names above.
# Each is word=code: the code is a rank (A K Q J 10 to 2) or a suit (S H D C), or left empty for a
# word to pass over. Give each suit's initial only if it fits one suit alone.
_OTHER_SPELLINGS = Term("other ways to type cards", "knave=J spade=S s=S of= and=")


@dataclass(frozen=True)
class Pack:
    """What the ranks and suits are called."""

    letters: Mapping[int, str]
    ranks: Mapping[int, str]
    plurals: Mapping[int, str]
    signs: Mapping[str, str]
    suits: Mapping[str, str]
    # Every pack has the signs ♠ ♥ ♦ ♣. A page draws them as its kind of pack does.
    kind: str = "french"

    def face(self, card: Card) -> str:
        return self.letters[card.rank] + self.signs[card.suit]

    def name(self, card: Card) -> str:
        return _("{rank} of {suit}", rank=self.ranks[card.rank], suit=self.suits[card.suit])


def pack_shown() -> Pack:
    language, _locale, german, swiss = reader()
    return _pack(language, "swiss" if swiss else "german" if german else "french")


def with_pack_of(preset: str, someone: Reader) -> Reader:
    """Give a reader of German the game's own pack of cards."""
    return someone._replace(swiss_suits=GAMES[preset].swiss_suits and someone.language == GERMAN)


def faces(cards: Iterable[Card]) -> str:
    return " ".join(map(pack_shown().face, cards))


@cache
def card_reader(language: str) -> CardReader:
    if language == SOURCE_LANGUAGE:
        return ENGLISH_CARDS
    ranks: dict[str, int] = {}
    suits = dict(_TYPED_PICTURES) if language == GERMAN else {}
    for pack in (_pack(language, one) for one in (_PACKS if language == GERMAN else _PACKS[:1])):
        for words in (pack.letters, pack.ranks):
            ranks |= {word.lower(): rank for rank, word in words.items()}
        suits |= {word.lower(): suit for suit, word in pack.suits.items()}
    with read_by(reader_of(language)):
        others = [pair.partition("=")[::2] for pair in _OTHER_SPELLINGS().split()]
    rank_of = {code: rank for rank, code in RANK_CODES.items()}
    ranks |= {word.lower(): rank_of[code] for word, code in others if code in rank_of}
    suits |= {word.lower(): code for word, code in others if code in SUIT_SIGNS}
    return CardReader(ranks, suits, [word.lower() for word, code in others if not code])


def example_hand() -> str:
    """Spell a hand as the reader would type it, for a field's placeholder."""
    return pgettext("ace, king and nine of hearts, as typed", "AH KH 9H")


@cache
def _pack(language: str, suits: str) -> Pack:
    with read_by(reader_of(language)):
        pack = Pack(
            RANK_CODES | {rank: letter() for rank, letter in _LETTERS.items()},
            {rank: one() for rank, (one, _many) in _RANKS.items()},
            {rank: many() for rank, (_one, many) in _RANKS.items()},
            SUIT_SIGNS,
            {suit: name() for suit, name in _SUITS.items()},
        )
    if suits == "swiss":
        return _with_swiss_suits(pack)
    return _with_german_suits(pack) if suits == "german" else pack


def _with_german_suits(pack: Pack) -> Pack:
    courts = {QUEEN: "Ober", JACK: "Unter"}
    return replace(
        pack,
        letters={**pack.letters, QUEEN: "O", JACK: "U"},
        ranks={**pack.ranks, **courts},
        plurals={**pack.plurals, **courts},
        kind="german",
        suits={"S": "Grün", "H": "Herz", "D": "Schellen", "C": "Eichel"},
    )


def _with_swiss_suits(pack: Pack) -> Pack:
    german, ranks = _with_german_suits(pack), {JACK: "Under", 10: "Banner"}
    return replace(
        german,
        ranks={**german.ranks, **ranks},
        plurals={**german.plurals, **ranks},
        kind="swiss",
        suits={**german.suits, "S": "Schilten", "H": "Rosen"},
    )
