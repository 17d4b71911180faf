"""Reads the shipped odds: how often a player holds each band of hand, turn by turn.

`make odds` rebuilds it. Each line is a key and its rows, a byte for each band, compressed. A byte
is the square root of a share, which keeps small shares exact enough.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from math import sqrt

from scorekeeper.engine.cards.ranking import Ranking
from scorekeeper.engine.rules.presets import Preset
from scorekeeper.engine.rules.settings import Rules

FILE = "odds.txt"
MOST_TURNS = 12
# As dealt, after each turn, and after the one more that follows a knock.
ROWS = MOST_TURNS + 2
# What a turn offers. With cards in the middle, it is the value of `exchange`.
TURNS = ("stock", "one", "one_or_all", "any", "own_widow")


def turn_of(preset: Preset, rules: Rules) -> str:
    source = preset.source_under(rules)
    return rules.exchange if source == "middle" else source


def key_of(ranking: Ranking, turn: str) -> str:
    return ",".join(map(str, (*ranking, turn)))


def packed(rows: Iterable[Sequence[float]]) -> str:
    # Band by band, since one band changes little from turn to turn.
    roots = (round(255 * sqrt(share)) for band in zip(*rows, strict=True) for share in band)
    return b64encode(zlib.compress(bytes(roots), 9)).decode()


def shares(ranking: Ranking, turn: str) -> list[list[float]]:
    """Read each band's share for each number of turns, under a `simplified` ranking."""
    roots = zlib.decompress(b64decode(_lines()[key_of(ranking, turn)]))
    rows = [[root * root for root in roots[turns::ROWS]] for turns in range(ROWS)]
    return [[square / total for square in row] for row in rows for total in [sum(row)]]


@cache
def _lines() -> dict[str, str]:
    text = (files("scorekeeper.engine.advice") / FILE).read_text(encoding="ascii")
    return dict(map(str.split, text.splitlines()))
