"""The games that came from spreadsheets, and which import brought each.

An import stamps the fact that each of its games is not thrown away. So its stamp stands for it,
on every copy of the table, until a keeper throws a game away or restores it.
"""

from typing import NamedTuple

from sqlalchemy import func, select

from scorekeeper.copies.merge import GAME
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Fact, Game

ID_PREFIX = "sheet-"
IS_IMPORTED = Game.origin.startswith(ID_PREFIX)
_COUNTING = (
    Fact.kind == GAME,
    Fact.id.startswith(ID_PREFIX),
    Fact.name == "discarded",
    Fact.value == "false",
)


class Import(NamedTuple):
    stamp: int
    games: int

    @property
    def at(self) -> int:
        return self.stamp // 1000


def latest_imports(table_id: int, most: int) -> list[Import]:
    query = select(Fact.stamp, func.count()).where(Fact.table_id == table_id, *_COUNTING)
    rows = run(query.group_by(Fact.stamp).order_by(Fact.stamp.desc()).limit(most))
    return [Import(*row) for row in rows]


def games_of_import(table_id: int, stamp: int) -> list[str]:
    query = select(Fact.id).where(Fact.table_id == table_id, Fact.stamp == stamp, *_COUNTING)
    return list(run(query).scalars())


def whether_discarded(table_id: int) -> dict[str, bool]:
    """Read the id of each of the table's games, and whether it is thrown away."""
    return dict(run(select(Game.public_id, Game.discarded).where(Game.table_id == table_id)).all())
