"""Which table a key opens, and as whom."""

import hmac
import re
import secrets
from typing import Any, NamedTuple

from msgspec import Struct
from sqlalchemy import Row, bindparam, or_, select, update

from scorekeeper.formats.table_file import TableSettings
from scorekeeper.refusal import Forbidden, Missing
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Server, Table, Tournament

_COLUMNS = (
    Table.id,
    Table.key,
    Table.watch_key,
    Table.revision,
    Table.public_id,
    *(getattr(Table, name) for name in TableSettings.__struct_fields__),
)
_TABLES = select(*_COLUMNS).order_by(Table.id.desc())
_BY_KEY = select(*_COLUMNS).where(
    or_(Table.key == bindparam("key"), Table.watch_key == bindparam("key"))
)
_GROUP_KEY = re.compile(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,2})-[0-9a-f]{32}")


class GroupLink(NamedTuple):
    """What a group's link is for: one numbered card table of a tournament."""

    tournament_pk: int
    card_table: int


class Access(Struct):
    """A table as one key sees it. For a watcher or a group, the keeper's key is nowhere in here."""

    table_id: int
    key: str
    watch_key: str
    revision: int
    public_id: str
    # The settings, in their order.
    name: str
    currency: str
    county_word: str
    advice: bool
    time_zone: str
    season_start: int
    nights_counted: int
    group: GroupLink | None = None
    # Whether a group's request is about its current game.
    at_own_game: bool = False

    @property
    def settings(self) -> TableSettings:
        return TableSettings(*(getattr(self, name) for name in TableSettings.__struct_fields__))

    @property
    def keeper(self) -> bool:
        """Whether its pages have a keeper's controls, as a group's do at its current game."""
        return self.at_own_game if self.group else self.key != self.watch_key

    def check_keeper(self) -> None:
        if self.group:
            raise Forbidden("group_link_only", number=self.group.card_table)
        if not self.keeper:
            raise Forbidden("read_only")


def new_key() -> str:
    # Hex, because chat apps cut a trailing - or _ off a link.
    return secrets.token_hex(16)


def new_public_id() -> str:
    return secrets.token_hex(8)


def group_key(keeper_key: str, group: GroupLink) -> str:
    """Derive a group's key. It is not stored, and ends when the keeper's key is replaced."""
    which = "{}-{}".format(*group)
    return f"{which}-{hmac.new(keeper_key.encode(), which.encode(), 'sha256').hexdigest()[:32]}"


def source_key(key: str) -> str:
    """Find the table's own key that a key lasts as long as: for a group's, the keeper's."""
    if group := _group_of(key):
        theirs = select(Table.key).join(Tournament).where(Tournament.id == group.tournament_pk)
        keeper_key: str | None = run(theirs).scalar()
        if keeper_key and secrets.compare_digest(key, group_key(keeper_key, group)):
            return keeper_key
        raise Missing("no_table")
    return key


def access_for(key: str) -> Access:
    row = run(_BY_KEY, {"key": source_key(key)}).first()
    if row is None:
        raise Missing("no_table")
    return _access(row, key)


def full_access(table_id: int) -> Access:
    """Open a table as its keeper, for a caller that has been let in some other way."""
    row = run(_TABLES.where(Table.id == table_id)).first()
    if row is None:
        raise Missing("no_table")
    return _access(row, row.key)


def copies_of(public_id: str) -> list[Access]:
    """Open every table with this id as its keeper, newest first."""
    copies = _TABLES.where(Table.public_id == public_id)
    return [_access(row, row.key) for row in run(copies)]


def accesses_for(keys: set[str]) -> list[Access]:
    """Open each table that these keys lead to, newest first, with the better of its keys."""
    rows = run(_TABLES.where(Table.key.in_(keys) | Table.watch_key.in_(keys)))
    return [_access(row, row.key if row.key in keys else row.watch_key) for row in rows]


def every_table() -> list[Access]:
    return [_access(row, row.key) for row in run(_TABLES)]


def made_by_form(form_token: str) -> Access | None:
    row = run(select(*_COLUMNS).where(Table.form_token == form_token)).first()
    return None if row is None else _access(row, row.key)


def host_key() -> str:
    key: str = run(select(Server.host_key)).scalar_one()
    return key


def set_host_key(key: str) -> None:
    run(update(Server).values(host_key=key))


def _access(row: Row[*tuple[Any, ...]], key: str) -> Access:
    access = Access(row.id, key, *row[2:])
    access.group = _group_of(key)
    return access


def _group_of(key: str) -> GroupLink | None:
    found = _GROUP_KEY.fullmatch(key)
    return GroupLink(int(found[1]), int(found[2])) if found else None
