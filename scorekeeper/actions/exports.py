"""A game, a whole table or some of its items, as files."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.clock import iso
from scorekeeper.copies.games import Log
from scorekeeper.copies.merge import PLAYER, SETTINGS, Copy, Item, Key
from scorekeeper.copies.to_file import file_of
from scorekeeper.formats.game_file import GameFile, write_game_file
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.table_file import TableGame, write_table_file
from scorekeeper.formats.write_infos import WriteInfo
from scorekeeper.store import items, whole_tables
from scorekeeper.store.access import Access, full_access
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.parts import plans
from scorekeeper.store.parts.players import StoredPlayers

# After this many, a message takes no more games. It is a second or two of a phone's time.
WRITES_IN_A_MESSAGE = 3000
_READ_AT_ONCE = 10


def export_game(stored: StoredGame) -> dict[str, Any]:
    writes = zip(stored.writes.ids, stored.writes.times, strict=True)
    first = GameFile(
        stored.seating,
        stored.first_setup,
        id=stored.id,
        started=stored.started,
        writes=tuple(WriteInfo(id=write_id, at=iso(at)) for write_id, at in writes),
        other_write_ids=stored.other_write_ids,
        currency=full_access(stored.table_id).currency,
    )
    with stored.seating.naming_refusals():
        return write_game_file(TableGame(first, stored.changes).as_it_stands())


def export_table(access: Access) -> dict[str, Any]:
    """Write the whole table. A watch link gets no pay handles, and no word of any."""
    table_id = access.table_id

    def read() -> tuple[str, Copy, dict[str, str], list[Any]]:
        players, copy = (
            StoredPlayers(table_id),
            whole_tables.dump(table_id, items.every_key(table_id)),
        )
        return full_access(table_id).public_id, copy, players.merges, plans.open_lines(players)

    public_id, copy, merges, plan = read_steadily(table_id, read)
    if not access.keeper:
        copy |= {key: _without_handles(item) for key, item in copy.items() if key.kind == PLAYER}
    return write_table_file(file_of(public_id, copy, merges, plan))


def export_items(table_id: int, keys: Sequence[Key]) -> tuple[list[Key], dict[str, Any]]:
    """Write as many of these items as make one message, and say which.

    The settings and the players whom they name come too, so that it can be read as any export is.
    """
    copy: Copy = {}
    waiting, room = list(keys), WRITES_IN_A_MESSAGE
    while waiting and room > 0:
        for key, item in whole_tables.dump(table_id, waiting[:_READ_AT_ONCE]).items():
            if room > 0:
                copy[key] = item
                room -= (
                    sum(len(v.ids) for v in item.body.versions) if isinstance(item.body, Log) else 0
                )
        del waiting[:_READ_AT_ONCE]
    named = {Key(PLAYER, one) for item in copy.values() if item.body for one in item.body.players()}
    others = whole_tables.dump(table_id, {SETTINGS, *named} - copy.keys())
    return list(copy), write_table_file(
        file_of(full_access(table_id).public_id, copy | others, {}, [])
    )


def _without_handles(player: Item) -> Item:
    handles = Handles.__struct_fields__
    return Item({name: fact for name, fact in player.facts.items() if name not in handles})
