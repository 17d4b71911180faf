"""Opening a table, changing it and its links, and deleting it."""

from msgspec.structs import asdict, replace

from scorekeeper.actions import currencies
from scorekeeper.actions.merges import check_limits
from scorekeeper.clock import now
from scorekeeper.copies.from_file import copy_of
from scorekeeper.copies.merge import SETTINGS
from scorekeeper.copies.players import new_player_id
from scorekeeper.formats.game_file import GameFile
from scorekeeper.formats.table_file import Member, TableFile, TableGame, TableSettings
from scorekeeper.store import items, syncs, tables, whole_tables
from scorekeeper.store.access import (
    Access,
    access_for,
    made_by_form,
    new_key,
    new_public_id,
    set_host_key,
)
from scorekeeper.store.database.free_space import check_free_space
from scorekeeper.store.database.transactions import lock_server, transaction, writing
from scorekeeper.store.parts.settings import set_settings
from scorekeeper.store.rate_limits import count_new_table


def new_table(settings: TableSettings, first_game: GameFile | None = None) -> TableFile:
    if first_game is None:
        return TableFile(settings.cleaned(), [], [], [], [])
    first_game.replayed()
    settings = replace(settings, currency=first_game.currency or settings.currency)
    players = [Member(name) for name in first_game.seating.names.values()]
    return TableFile(settings.cleaned(), players, [TableGame(first_game, first_game.log)], [], [])


def open_table(file: TableFile, address: str, form_token: str | None = None) -> Access:
    """Make a new or an imported table. It is replayed first, then written in one transaction."""
    public_id, ids = file.id or new_public_id(), {o.name: o.id for o in file.everyone if o.id}
    for one in file.everyone:
        ids[one.name] = one.id or new_player_id(public_id, one.name, {*ids.values()})
    whole = replace(file, settings_given=TableSettings.__struct_fields__)
    prepared = whole_tables.prepare(None, copy_of(whole, ids, now()))
    with transaction():
        lock_server()
        if form_token and (made := made_by_form(form_token)):
            return made
        check_free_space()
        count_new_table(address)
        table = tables.add_table(file.settings, public_id, form_token)
        whole_tables.load(table.table_id, prepared)
        check_limits(table.table_id)
    return table


def describe_table(
    access: Access, settings: TableSettings, agreed: str = "", seen: int | None = None
) -> None:
    with writing(access):
        settings = settings.cleaned()
        if settings != access_for(access.key).settings:
            items.check_unchanged(access.table_id, SETTINGS, seen)
        currencies.check_change(access.table_id, settings.currency, agreed)
        set_settings(access.table_id, **asdict(settings))


def replace_watch_link(access: Access, old_key: str | None = None) -> None:
    """Give the table a new watch link, unless `old_key` names one that is gone already."""
    with writing(access) as write:
        if old_key and old_key != access_for(access.key).watch_key:
            write.repeated = True
            return
        tables.set_table(access.table_id, watch_key=new_key())


def replace_keeper_link(access: Access, key: str) -> None:
    with writing(access):
        # The token of the form that made the table leads to the keeper's key, so it goes too.
        tables.set_table(access.table_id, key=key, form_token=None)


def delete_table(access: Access, *, on_server_too: bool = False) -> None:
    with writing(access):
        if sync := syncs.sync_of(access.table_id):
            if on_server_too and sync.key:
                syncs.save_sync(replace(sync, state="deleting", trouble=""))
            else:
                syncs.remove_sync(sync)
        tables.remove_table(access.table_id)


def replace_host_link() -> None:
    with transaction():
        set_host_key(new_key())
