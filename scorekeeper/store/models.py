"""The schema. Times are whole seconds since 1970, and money is whole cents.

What keepers did is in `Fact`, `Write` and the columns that a part dumps. Whatever is marked as
derived is worked out from those, and can be again.
"""

from typing import Annotated

from sqlalchemy import BigInteger, ForeignKey, Index, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

Id = Annotated[int, mapped_column(primary_key=True)]
Big = Annotated[int, mapped_column(BigInteger)]
TableId = Annotated[int, mapped_column(ForeignKey("tables.id", ondelete="CASCADE"))]
GameId = Annotated[int, mapped_column(ForeignKey("games.id", ondelete="CASCADE"))]
PlayerId = Annotated[int, mapped_column(ForeignKey("players.id", ondelete="CASCADE"))]


class Base(DeclarativeBase):
    # Named constraints are what lets a later migration alter them on SQLite.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class Server(Base):
    """One row."""

    __tablename__ = "server"
    id: Mapped[Id]
    host_key: Mapped[str]


class Attempt(Base):
    """Something rate-limited that was done in the last minute, for every process to count."""

    __tablename__ = "attempts"
    id: Mapped[Id]
    address: Mapped[str]
    at: Mapped[Big]


class Screen(Base):
    """A television that is showing its code."""

    __tablename__ = "screens"
    secret: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    # Set once a keeper has typed the code.
    watch_key: Mapped[str | None]
    until: Mapped[Big]


class Table(Base):
    __tablename__ = "tables"
    # Or a request that outlasts a deleted table could read the stranger's that got its id.
    __table_args__ = ({"sqlite_autoincrement": True},)
    id: Mapped[Id]
    # The same in every copy of the table, so one server may have it twice. Empty for one that a
    # phone has yet to send.
    public_id: Mapped[str]
    key: Mapped[str] = mapped_column(unique=True)
    watch_key: Mapped[str] = mapped_column(unique=True)
    # The secret of the request that made it, so that a repeat makes no second table.
    form_token: Mapped[str | None] = mapped_column(unique=True)
    # Rises with every write under this table: its lock, and what open pages poll.
    revision: Mapped[Big]
    # The latest stamp that this copy has given or seen.
    clock: Mapped[Big]
    created_at: Mapped[Big]
    # Derived: see `formats.table_file.TableSettings`.
    name: Mapped[str]
    currency: Mapped[str]
    county_word: Mapped[str]
    advice: Mapped[bool]
    time_zone: Mapped[str]
    season_start: Mapped[int]
    nights_counted: Mapped[int]


class Item(Base):
    """One of the things that a table is synced by, such as a game: see `copies.merge`."""

    __tablename__ = "items"
    __table_args__ = (Index(None, "table_id", "revision"), {"sqlite_with_rowid": False})
    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    # The table's revision when this last changed.
    revision: Mapped[Big]
    # Derived, when it is next needed. 0 for an item that so far only the server has.
    digest: Mapped[Big | None]
    # On a phone: the server's digest of it, or 0 if the server is not known to have it.
    server_digest: Mapped[Big]


class Fact(Base):
    """A single fact about an item, such as a player's name: see `copies.facts`."""

    __tablename__ = "facts"
    __table_args__ = ({"sqlite_with_rowid": False},)
    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    stamp: Mapped[Big]
    # JSON.
    value: Mapped[str]


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (Index(None, "table_id", "public_id", unique=True),)
    id: Mapped[Id]
    table_id: Mapped[TableId]
    public_id: Mapped[str]
    # Derived. A name has a number after it if another player has it too.
    name: Mapped[str]
    retired: Mapped[bool]
    position: Mapped[int]
    colour: Mapped[int]
    went_home: Mapped[Big]
    merged_into: Mapped[str | None]


class Game(Base):
    """One version of a game. Nearly every game has only one."""

    __tablename__ = "games"
    __table_args__ = (
        UniqueConstraint("table_id", "public_id"),
        Index(None, "table_id", "origin"),
        Index(
            "ix_games_in_order",
            "table_id",
            "discarded",
            "started_at",
            "position",
            "public_id",
            "played_until",
        ),
        Index(None, "table_id", "discarded", "finished", "started_at"),
        Index(None, "table_id", "preset", "started_at"),
        Index(None, "table_id", "disputed"),
    )
    id: Mapped[Id]
    table_id: Mapped[TableId]
    # The id of its item, which all its versions share, and the id that this one is shown under.
    origin: Mapped[str]
    public_id: Mapped[str]
    format: Mapped[int]
    # JSON: the set-up as first made, with every setting, and seat numbers for names.
    setup: Mapped[str]
    # As the file spelled it, time zone included.
    started: Mapped[str]
    # Its latest sitting, which decides its night. A game that is taken up again moves on.
    started_at: Mapped[Big]
    played_until: Mapped[Big]
    # Orders games that began in the same second.
    position: Mapped[Big]
    # The time and the stamp of its last write.
    written_at: Mapped[Big]
    stamp: Mapped[Big]
    # JSON: the ids of the game's writes that are not in this log.
    other_write_ids: Mapped[str]
    # Added to the number of writes to give the API's version, which a merge must never lower.
    version_offset: Mapped[int]
    # Derived.
    preset: Mapped[str]
    discarded: Mapped[bool]
    version_of: Mapped[str | None]
    disputed: Mapped[bool]
    finished: Mapped[bool]
    for_money: Mapped[bool]
    summary: Mapped[str]
    summary_version: Mapped[int]
    # A hash of its set-up and all its writes: see `games.writes.Writes`.
    fingerprint: Mapped[str]


class Seat(Base):
    __tablename__ = "seats"
    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    named_id: Mapped[PlayerId] = mapped_column(index=True)
    # Derived: whom it counts for, after merges of players, and whether it has a place in the game
    # as that stands, after undos and corrections.
    player_id: Mapped[PlayerId] = mapped_column(index=True)
    placed: Mapped[bool]


class Write(Base):
    """A game's log. Play only adds to it, and a merge may put another copy's in its place."""

    __tablename__ = "writes"
    __table_args__ = (UniqueConstraint("game_id", "client_id"), {"sqlite_with_rowid": False})
    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    sequence: Mapped[int] = mapped_column(primary_key=True)
    client_id: Mapped[str | None]
    # JSON: an entry or a change, with seat numbers for names.
    body: Mapped[str]
    # When it was played, which may be long before it arrived.
    at: Mapped[Big]


class Result(Base):
    """Derived: one player's part in a finished game, by player so that totals are one pass."""

    __tablename__ = "results"
    __table_args__ = ({"sqlite_with_rowid": False},)
    player_id: Mapped[PlayerId] = mapped_column(primary_key=True)
    game_id: Mapped[GameId] = mapped_column(primary_key=True, index=True)
    preset: Mapped[str]
    started_at: Mapped[Big]
    won: Mapped[int]
    net: Mapped[Big]
    # The part of the net that is still a debt: none of it in a cash game.
    debt: Mapped[Big]
    knocks: Mapped[int]
    knocks_held: Mapped[int]
    blitzes: Mapped[int]
    counties: Mapped[int]
    county_wins: Mapped[int]
    place: Mapped[int]
    # JSON: the `KnocksOn` of each total that was entered for a knock. Empty if there was none.
    knock_totals: Mapped[str]


class PlanLine(Base):
    """Derived: a line of the plan as it is shown, even once it is paid off."""

    __tablename__ = "plan_lines"
    id: Mapped[Id]
    table_id: Mapped[TableId] = mapped_column(index=True)
    # Random, unlike `id`, which SQLite reuses; payments name their line by it.
    token: Mapped[str]
    payer_id: Mapped[PlayerId]
    payee_id: Mapped[PlayerId]
    owed: Mapped[Big]


class Payment(Base):
    __tablename__ = "payments"
    __table_args__ = (UniqueConstraint("table_id", "key"), Index(None, "table_id", "client_id"))
    id: Mapped[Id]
    table_id: Mapped[TableId]
    # See `copies.payments.Payment`.
    key: Mapped[str]
    given_id: Mapped[str]
    named_payer_id: Mapped[PlayerId] = mapped_column(index=True)
    named_payee_id: Mapped[PlayerId] = mapped_column(index=True)
    amount: Mapped[Big]
    at: Mapped[Big]
    position: Mapped[Big]
    number: Mapped[Big]
    # Derived: the id that it is shown under, and whom it counts for after merges of players.
    client_id: Mapped[str]
    payer_id: Mapped[PlayerId] = mapped_column(index=True)
    payee_id: Mapped[PlayerId] = mapped_column(index=True)
    undone: Mapped[bool]
    double_of: Mapped[str | None]
    # The rest is this copy's own.
    line_token: Mapped[str | None] = mapped_column(index=True)
    # JSON: for a payment off the plan, the plan that it replaced, which its undo brings back.
    replaced_plan: Mapped[str | None]
    # The table's revision when this last changed.
    revision: Mapped[Big]


class Tournament(Base):
    __tablename__ = "tournaments"
    __table_args__ = (UniqueConstraint("table_id", "public_id"),)
    id: Mapped[Id]
    table_id: Mapped[TableId]
    public_id: Mapped[str]
    # JSON: see `copies.tournaments.Tournament`.
    body: Mapped[str]
    # Derived.
    name: Mapped[str]
    for_money: Mapped[bool]
    written_at: Mapped[Big]


class TournamentGame(Base):
    """Derived: where a game belongs in a tournament."""

    __tablename__ = "tournament_games"
    __table_args__ = (Index(None, "table_id", "game"),)
    tournament_id: Mapped[int] = mapped_column(
        ForeignKey("tournaments.id", ondelete="CASCADE"), primary_key=True
    )
    # Its public id, since a sync may bring the game later.
    game: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[TableId]
    # Sittings and deciders are both stages. A decider's sitting is 0.
    stage: Mapped[int]
    sitting: Mapped[int]
    card_table: Mapped[int]
    # Among its group's games.
    number: Mapped[int]
    # Its seating was undone, swapped or not applied. Its numbers are then 0.
    dropped: Mapped[bool]


class Sync(Base):
    """On a phone: its dealings with a server over one table. See `syncs.Sync`."""

    __tablename__ = "syncs"
    token: Mapped[str] = mapped_column(primary_key=True)
    table_id: Mapped[int | None] = mapped_column(
        ForeignKey("tables.id", ondelete="SET NULL"), unique=True
    )
    address: Mapped[str]
    state: Mapped[str]
    host_key: Mapped[str]
    key: Mapped[str]
    watch_key: Mapped[str]
    replace_watch: Mapped[str]
    replace_keeper: Mapped[str]
    since: Mapped[Big | None]
    agreed_at: Mapped[Big]
    trouble: Mapped[str]
    refusal: Mapped[str]


class Upload(Base):
    """A file that waits while a keeper looks at what merging it would add."""

    __tablename__ = "uploads"
    table_id: Mapped[TableId] = mapped_column(primary_key=True)
    token: Mapped[str]
    body: Mapped[bytes]
    at: Mapped[Big]
