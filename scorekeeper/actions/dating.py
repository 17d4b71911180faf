"""Giving a game the date on which it was really played."""

from datetime import date, datetime, time

from scorekeeper.clock import local, now, seconds
from scorekeeper.copies.facts import Fact
from scorekeeper.copies.games import dated, fact_name
from scorekeeper.copies.merge import GAME, Item, Key
from scorekeeper.refusal import Refusal
from scorekeeper.store import items, whole_tables
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.games import log
from scorekeeper.store.tables import stamp_of

_EVENING = time(20)


def moment_on(day: date, zone: str, at: time = _EVENING) -> int:
    """Place a game on a day, at that time of day or as near to it as today has come."""
    if day > local(now(), zone).date():
        raise Refusal("date_to_come", field="date")
    return min(seconds(datetime.combine(day, at).isoformat(), zone), now())


def set_date(access: Access, game_id: str, day: date, seen: int | None = None) -> None:
    """Move a game to another day. It keeps its time of day, and so its place in the night."""
    table_id, zone = access.table_id, access.time_zone
    with writing(access) as write:
        stored = log.load_game(table_id, game_id)
        key, was = Key(GAME, stored.origin), local(stored.started_at, zone)
        if was.date() == day:
            write.repeated = True
            return
        if stored.discarded:
            raise Refusal("game_discarded")
        items.check_unchanged(table_id, key, seen)
        item = whole_tables.dump(table_id, [key])[key]
        start = Fact(stamp_of(table_id), moment_on(day, zone, was.time()))
        facts = item.facts | {fact_name(key.id, game_id, "date"): start}
        moved = {key: dated(Item(facts, item.body), key.id)}
        whole_tables.load(table_id, whole_tables.prepare(table_id, moved))
