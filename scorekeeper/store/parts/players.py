"""A table's players: the facts about each, and the merges and names that follow from them."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from sqlalchemy import bindparam, false, insert, select, update
from sqlalchemy.orm import aliased

from scorekeeper.copies.merge import GAME, PLAYER, TOURNAMENT, Item, Key
from scorekeeper.copies.players import Merges, Players, final_player
from scorekeeper.refusal import Refusal
from scorekeeper.store import items
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.models import Game, Player, Seat
from scorekeeper.store.parts.part import Part

_DERIVED = (
    Player.name,
    Player.retired,
    Player.position,
    Player.merged_into,
    Player.colour,
    Player.went_home,
)


class StoredPlayers:
    """The players' facts and merges by public id, with the way to and from their rows."""

    def __init__(self, table_id: int) -> None:
        self.table_id = table_id
        rows = select(Player.public_id, Player.id, *_DERIVED).where(Player.table_id == table_id)
        self.rows = {row.public_id: row for row in run(rows)}
        self.row_id: dict[str, int] = {one: row.id for one, row in self.rows.items()}
        self.public_id = {row_id: one for one, row_id in self.row_id.items()}

    @cached_property
    def known(self) -> Players:
        facts = items.facts_of(self.table_id, PLAYER)
        return Players({one: facts.get(one, {}) for one in self.rows})

    @cached_property
    def merges(self) -> Merges:
        merged = {one: row.merged_into for one, row in self.rows.items() if row.merged_into}
        return self.known.in_order(merged) if merged else {}

    def counts_as(self, row_id: int) -> int:
        return self.row_id[final_player(self.merges, self.public_id[row_id])]

    def merged_into(self, player: str) -> list[str]:
        """List all who count as this player, other than the player."""
        return [one for one in self.merges if final_player(self.merges, one) == player]

    def shared_game(self, some: Collection[str], others: Collection[str]) -> int | None:
        """Find a game that counts, in which one of each of these has a place."""
        ours, theirs = aliased(Seat), aliased(Seat)
        games = select(Game.id).join(ours, ours.game_id == Game.id)
        games = games.join(theirs, theirs.game_id == Game.id).where(Game.discarded == false())
        for seat, players in ((ours, some), (theirs, others)):
            games = games.where(seat.placed, seat.named_id.in_([self.row_id[p] for p in players]))
        return run(games.limit(1)).scalar()

    def set_facts(self, player: str, **values: Any) -> None:
        items.set_facts(self.table_id, Key(PLAYER, player), values)


def _load(table_id: int, arrived: Mapping[str, Item]) -> None:
    known = StoredPlayers(table_id).rows
    if new := [{"public_id": one} for one in arrived if one not in known]:
        run(
            insert(Player).values(
                table_id=table_id, name="", retired=False, position=0, colour=0, went_home=0
            ),
            new,
        )


def _outdated(table_id: int) -> list[dict[str, Any]]:
    """Work out the derived columns, for the players whose rows have something else."""
    stored = StoredPlayers(table_id)
    merges = stored.known.merges(lambda *two: stored.shared_game(*two) is not None)
    names = stored.known.names(merges)
    wanted = {
        one: (
            names[one],
            facts.retired,
            facts.order,
            merges.get(one),
            facts.colour_shown,
            facts.went_home,
        )
        for one, facts in stored.known.values.items()
    }
    return [
        {"player": stored.row_id[one]} | {c.key: v for c, v in zip(_DERIVED, values, strict=True)}
        for one, values in wanted.items()
        if stored.rows[one][2:] != values
    ]


def _derive(table_id: int) -> bool:
    if rows := _outdated(table_id):
        run(update(Player).where(Player.id == bindparam("player")), rows)
    return bool(rows)


def _check(table_id: int) -> Iterator[Refusal]:
    for row in read_steadily(table_id, partial(_outdated, table_id)):
        yield Refusal("player_differs", player=row["name"])


# A game in which both have a place keeps two players from being merged.
PART = Part(PLAYER, (Player,), _derive, follows=(GAME, TOURNAMENT), load=_load, check=_check)
