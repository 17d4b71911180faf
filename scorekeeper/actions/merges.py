"""Merging another copy into a table, however it has come: as a file, a backup or a message."""

from collections.abc import Collection, Iterable

from scorekeeper.clock import now
from scorekeeper.copies.facts import UNTOUCHED, Fact
from scorekeeper.copies.from_file import copy_of
from scorekeeper.copies.gains import Gains, gains_of
from scorekeeper.copies.games import dated
from scorekeeper.copies.merge import (
    GAME,
    PLAN,
    PLAYER,
    SETTINGS,
    Copy,
    Item,
    Key,
    digest_of,
    id_from,
    merge,
)
from scorekeeper.copies.players import new_player_id
from scorekeeper.formats.currencies import decimals
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.merges import MOST_MERGES
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.table_file import MOST_GAMES, MOST_PLAYERS, TableFile, read_table_file
from scorekeeper.formats.tournament_file import MOST_TOURNAMENTS
from scorekeeper.refusal import Refusal
from scorekeeper.store import items, uploads, whole_tables
from scorekeeper.store.access import Access, full_access
from scorekeeper.store.amounts import items_with_amounts
from scorekeeper.store.database.transactions import lock_table, read_steadily, transaction, writing
from scorekeeper.store.games import listings
from scorekeeper.store.roster import Roster
from scorekeeper.store.tournaments import count_tournaments


def merge_file(access: Access, file: TableFile, *, preview: bool = False) -> Gains:
    """Merge a file into the table, whole or not at all. A `preview` is rolled back."""
    access.check_keeper()
    table_id, foreign = access.table_id, file.id != access.public_id
    theirs = _as_copy(access, file, foreign)
    digests = items.digests(table_id, theirs.keys())
    differing = [key for key, item in theirs.items() if digest_of(key, item) != digests[key]]

    def with_theirs(keys: Collection[Key]) -> tuple[Copy, Copy]:
        """Read these items. Also returns those that merging changes, as they would be."""
        ours = whole_tables.dump(table_id, keys)
        merged = merge(ours, {key: theirs[key] for key in keys})
        merged |= {key: dated(item, key.id) for key, item in merged.items() if key.kind == GAME}
        return ours, {key: item for key, item in merged.items() if item != ours.get(key)}

    seen = full_access(table_id).revision
    ours, news = read_steadily(table_id, lambda: with_theirs(differing))
    if not news:
        return Gains()
    prepared = whole_tables.prepare(table_id, news)
    with writing(access) as write:
        for key in news.keys() & set(items.changed_since(table_id, seen)):
            # Somebody has written to it since it was prepared.
            now_ours, now_news = with_theirs([key])
            ours |= now_ours
            prepared |= whole_tables.prepare(table_id, now_ours | now_news)
        ours_was, in_use = full_access(table_id).currency, items_with_amounts(table_id)
        whole_tables.load(table_id, prepared)
        _check_currency(table_id, ours_was, in_use, foreign=False)
        _check_currency(table_id, file.settings.currency, news.keys(), foreign)
        check_limits(table_id)
        if any(_loses_a_handle(item, news[key]) for key, item in ours.items() if key in news):
            # A file that is waiting may have it.
            uploads.drop_upload(table_id)
        write.repeated = preview
    return gains_of(ours, {key: ready.item for key, ready in prepared.items()})


def offer_file(access: Access, file: TableFile, raw: bytes) -> tuple[Gains, str]:
    """Find what a file would add and, if anything, store it under a token for `accept_file`."""
    if not (gains := merge_file(access, file, preview=True)):
        # Its stamps may still be news, such as that a pay link which never got here was cleared.
        return merge_file(access, file), ""
    with transaction():
        lock_table(access.table_id)
        return gains, uploads.add_upload(access.table_id, raw)


def accept_file(access: Access, token: str) -> None:
    """Merge a file that was offered. Its token stays, so that a resent form is no fault."""
    with transaction():
        raw = uploads.read_upload(access.table_id, token)
    if raw:
        merge_file(access, read_table_file(read_json(raw)))
        with transaction():
            uploads.empty_upload(access.table_id, token)


def check_limits(table_id: int) -> None:
    roster = Roster(table_id)
    if listings.count_games(table_id) > MOST_GAMES:
        raise Refusal("too_many_games", most=MOST_GAMES)
    if count_tournaments(table_id) > MOST_TOURNAMENTS:
        raise Refusal("too_many_tournaments", most=MOST_TOURNAMENTS)
    if len(roster.people) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    if len(roster.merged) > MOST_MERGES:
        raise Refusal("too_many_merges", most=MOST_MERGES)


def _loses_a_handle(before: Item, after: Item) -> bool:
    handles = before.facts.keys() & Handles.__struct_fields__
    return any(before.facts[one].value not in ("", after.facts[one].value) for one in handles)


def _check_currency(table_id: int, theirs: str, keys: Iterable[Key], foreign: bool) -> None:
    """Refuse if any of these items has amounts that count, and that the table would misstate."""
    ours = full_access(table_id).currency
    misstated = theirs != ours if foreign else decimals(theirs) != decimals(ours)
    if misstated and items_with_amounts(table_id) & set(keys):
        raise Refusal("merge_in_other_currency", theirs=theirs, ours=ours)


def _as_copy(access: Access, file: TableFile, foreign: bool) -> Copy:
    """Read a file as a copy of this table. Another table's brings no settings or new names."""
    roster = Roster(access.table_id)
    known = {one.public_id for one in (roster.people | roster.merged).values()}
    ids = {o.name: o.id for o in file.everyone if o.id and (o.id in known or not foreign)}
    ours = set(ids.values()) if foreign else set()
    for one in (one for one in file.everyone if one.name not in ids):
        person, taken = roster.find(one.name), {*ids.values()}
        # An id follows from a player's first name, so this finds one who was renamed from it.
        found = person.public_id if person else new_player_id(access.public_id, one.name, ())
        if found in known - taken:
            ids[one.name] = found
            ours.add(found)
        else:
            ids[one.name] = one.id or new_player_id(access.public_id, one.name, known | taken)
    copy = copy_of(file, ids, now())
    for order, one in enumerate(file.everyone, 1 + len(known)):
        if (foreign or not one.id) and (key := Key(PLAYER, ids[one.name])).id not in known:
            # Newcomers come after the table's own players.
            copy[key] = Item(copy[key].facts | {"order": Fact(UNTOUCHED, order)})
    for player in ours:
        facts = copy[Key(PLAYER, player)].facts
        gaps = (name for name in ("wallet", *Handles.__struct_fields__) if name in facts)
        copy[Key(PLAYER, player)] = Item(
            {n: Fact(UNTOUCHED, facts[n].value) for n in gaps if facts[n].value}
        )
    if foreign:
        for key, here in whole_tables.dump(
            access.table_id, [k for k in copy if k.kind == GAME]
        ).items():
            if not here.body.players() & copy[key].body.players():
                # Two scripts have given different games one id.
                copy[Key(GAME, id_from(file.id, key.id))] = copy.pop(key)
    return {key: item for key, item in copy.items() if not (foreign and key in (SETTINGS, PLAN))}
