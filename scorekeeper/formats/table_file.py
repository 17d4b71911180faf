"""A whole table as one file: its people, games, corrections and payments, and no keys. Public."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field
from msgspec.structs import replace

from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.entries import IN_CENTS, Cents
from scorekeeper.engine.game.history import fold
from scorekeeper.engine.game.replay import MOST_WRITES
from scorekeeper.formats.checking import (
    Currency,
    Id,
    Moment,
    Name,
    an_object,
    conform,
    read_later_as,
)
from scorekeeper.formats.currencies import DEFAULT_CURRENCY, check_currency
from scorekeeper.formats.entries import read_change
from scorekeeper.formats.game_file import (
    FORMAT,
    MEGABYTE,
    Format,
    GameFile,
    WrittenGameFile,
    check_format,
    read_game_file,
    read_moment,
    read_write_infos,
    write_game_file,
    write_log,
)
from scorekeeper.formats.items import check_unique, read_each
from scorekeeper.formats.merges import MOST_MERGES, Merge, check_order, read_merge
from scorekeeper.formats.names import NameIndex, clean_name, clean_names, name_key
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.seating import Seating
from scorekeeper.formats.sync_info import SyncInfo
from scorekeeper.formats.time_zones import check_time_zone
from scorekeeper.formats.tournament_file import TableTournament, read_tournaments
from scorekeeper.formats.wallets import Wallet, check_apart
from scorekeeper.formats.write_infos import WriteInfo, write_infos_of_log
from scorekeeper.refusal import Refusal, TooLarge, blaming_field

MOST_BYTES = 50 * MEGABYTE
# Room for the form around the largest file.
LARGEST_UPLOAD = MOST_BYTES + 64 * 1024
MOST_GAMES, MOST_PLAYERS = 20_000, 200
Owed = Annotated[int, Meta(ge=1, le=2**62, description=IN_CENTS)]


class TableSettings(Struct, forbid_unknown_fields=True):
    name: str
    currency: Currency = DEFAULT_CURRENCY
    county_word: str = ""
    advice: bool = True
    time_zone: Annotated[str, Meta(description="An IANA name. Empty for the server's own.")] = ""
    # The month in which a season starts, and how many of a player's nights count: 0 for all.
    season_start: Annotated[int, Meta(ge=1, le=12)] = 1
    nights_counted: Annotated[int, Meta(ge=0, le=1000)] = 0

    def cleaned(self) -> "TableSettings":
        with blaming_field("name"):
            name = clean_name(self.name, of="table")
        with blaming_field("county_word"):
            word = self.county_word.strip() and clean_name(self.county_word, of="county")
        zone = check_time_zone(self.time_zone)
        return replace(
            self,
            name=name,
            currency=check_currency(self.currency),
            county_word=word,
            time_zone=zone,
        )


class Member(Struct, forbid_unknown_fields=True):
    name: Name
    retired: bool = False
    id: Id | None = None
    pay: Handles | UnsetType = UNSET
    sync: SyncInfo | None = None


class Owing(Struct, forbid_unknown_fields=True, omit_defaults=True):
    payer: Name = field(name="from")
    payee: Name = field(name="to")
    amount: Owed
    # Those that have paid a part of it so far.
    payments: tuple[Id, ...] = ()


class Transfer(Struct, forbid_unknown_fields=True):
    """A payment as the API takes it."""

    id: Id
    payer: Name = field(name="from")
    payee: Name = field(name="to")
    amount: Cents
    at: Moment | None = None

    def check(self) -> None:
        if name_key(self.payer) == name_key(self.payee):
            raise Refusal("payment_to_oneself", field="to")
        if self.at is not None:
            read_moment(self.at, "at")


class DatedTransfer(Transfer, kw_only=True):
    at: Moment
    undone: bool = False
    sync: SyncInfo | None = None


class TableGame(Struct):
    # With the set-up as it was first made, and the seating and the write infos of `changes`.
    file: GameFile
    changes: Sequence[Change]
    played_from: str | None = None
    played_until: str | None = None
    discarded: bool = False
    version_of: str | None = None
    sync: SyncInfo | None = None

    def as_it_stands(self) -> GameFile:
        file, history = self.file, fold(self.file.setup, self.changes)
        writes = file.writes
        if writes and history.log != list(self.changes):
            writes = write_infos_of_log(file.setup, self.changes, writes)
        every = {*file.other_write_ids, *(info.id for info in file.writes if info.id)}
        others = tuple(sorted(every - {info.id or "" for info in writes}))
        log = tuple(history.log)
        return replace(file, setup=history.setup, log=log, writes=writes, other_write_ids=others)


class TableFile(Struct):
    settings: TableSettings
    players: list[Member]
    games: list[TableGame]
    payments: list[DatedTransfer]
    plan: list[Owing]
    id: str | None = None
    wallets: list[Wallet] = []
    # Oldest first, each with the player who went.
    merges: list[tuple[Member, Merge]] = []
    sync: SyncInfo | None = None
    # The others have their defaults, which a merge must not take for news.
    settings_given: tuple[str, ...] = TableSettings.__struct_fields__
    tournaments: list[TableTournament] = []

    @property
    def everyone(self) -> list[Member]:
        return [*self.players, *(gone for gone, _ in self.merges)]


class WrittenTableGame(Struct, forbid_unknown_fields=True):
    file: Annotated[dict[str, Any], read_later_as(WrittenGameFile)]
    first_setup: dict[str, Any] | None = None
    changes: Annotated[list[Any] | None, read_later_as(list[Change] | None)] = None
    writes: Annotated[list[Any], read_later_as(list[WriteInfo])] = []
    played_from: Moment | None = None
    played_until: Moment | None = None
    discarded: bool = False
    version_of: Id | None = None
    sync: SyncInfo | None = None


class WrittenMerge(Merge, frozen=True):
    """A merge as an export has it: with the whole player who went, and not only their id."""

    player: Member  # type: ignore[assignment]


class WrittenTableFile(Struct, forbid_unknown_fields=True):
    """A table export as JSON has it."""

    format: Format
    table: TableSettings
    id: Id | None = None
    players: Annotated[list[Any], read_later_as(list[Member])] = []
    games: Annotated[list[Any], read_later_as(list[WrittenTableGame])] = []
    payments: Annotated[list[Any], read_later_as(list[DatedTransfer])] = []
    plan: Annotated[list[Any], read_later_as(list[Owing])] = []
    wallets: Annotated[list[Any], read_later_as(list[Wallet])] = []
    merges: Annotated[list[Any], read_later_as(list[WrittenMerge])] = []
    tournaments: Annotated[list[Any], read_later_as(list[TableTournament])] = []
    sync: SyncInfo | None = None


def is_table_file(data: object) -> bool:
    return isinstance(data, dict) and ("table" in data or "games" in data)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge("table_file_too_large", megabytes=MOST_BYTES // MEGABYTE)


def write_table_file(table: TableFile) -> dict[str, Any]:
    merges = [
        msgspec.to_builtins(merge) | {"player": msgspec.to_builtins(gone)}
        for gone, merge in table.merges
    ]
    return {
        "format": FORMAT,
        "id": table.id,
        "table": msgspec.to_builtins(table.settings),
        "players": msgspec.to_builtins(table.players),
        # Each is encoded at once, since all of them as objects would take ten times the room.
        "games": [msgspec.Raw(msgspec.json.encode(_write_game(game))) for game in table.games],
        "payments": msgspec.to_builtins(table.payments),
        "plan": msgspec.to_builtins(table.plan),
        "wallets": msgspec.to_builtins(table.wallets),
        "merges": merges,
        **({"tournaments": msgspec.to_builtins(table.tournaments)} if table.tournaments else {}),
        "sync": msgspec.to_builtins(table.sync),
    }


def read_table_file(data: object, most_players: int = MOST_PLAYERS) -> TableFile:
    check_format(data)
    written = conform(data, WrittenTableFile)
    if len(written.games) > MOST_GAMES:
        raise Refusal("too_many_games", most=MOST_GAMES)
    if len(written.players) > most_players:
        raise Refusal("too_many_players", field="players", most=MOST_PLAYERS)
    games = read_each("game", written.games, _outline_game)
    members = read_each("player", written.players, _read_member)
    if len(written.merges) > MOST_MERGES:
        raise Refusal("too_many_merges", most=MOST_MERGES)
    merges = read_each("merge", written.merges, _read_merged)
    check_order([merge for _, merge in merges], (member.id for member in members))
    names = clean_names(one.name for one in [*members, *(gone for gone, _ in merges)])
    players = NameIndex((name, name) for name in names[: len(members)])
    merged = NameIndex((name, name) for name in names[len(members) :])
    settings = written.table.cleaned()

    def member_called(name: str) -> str:
        if found := players.find(name):
            return found
        raise Refusal("not_among_players", given=name)

    def anyone_called(name: str) -> str:
        return merged.exactly(name) or member_called(name)

    def read_game(outline: WrittenTableGame) -> TableGame:
        game = _read_game(outline, Seating({}, anyone_called))
        game.file.check_counted_in(settings.currency)
        return game

    table = TableFile(
        settings,
        members,
        read_each("game", games, read_game),
        read_each("payment", written.payments, lambda one: _read_payment(one, anyone_called)),
        read_each("plan", written.plan, lambda one: conform(one, Owing)),
        written.id,
        _read_wallets(written.wallets, member_called),
        merges,
        written.sync,
        tuple(an_object(data)["table"]),
        read_tournaments(written.tournaments, anyone_called),
    )
    check_unique("player", [member.id for member in members])
    check_unique("game", [game.file.id for game in table.games])
    check_unique("payment", [payment.id for payment in table.payments])
    return table


def _write_game(game: TableGame) -> dict[str, Any]:
    file, seating = game.as_it_stands(), game.file.seating
    written: dict[str, Any] = {
        "file": write_game_file(file),
        "played_from": game.played_from,
        "played_until": game.played_until,
        "discarded": game.discarded,
        **({"version_of": game.version_of} if game.version_of else {}),
        "sync": game.sync,
    }
    if tuple(game.changes) != file.log:
        written["first_setup"] = msgspec.to_builtins(seating.named_setup(game.file.setup))
        written["changes"] = write_log(game.changes, seating)
        written["writes"] = msgspec.to_builtins(list(game.file.writes))
    return written


def _read_member(data: object) -> Member:
    member = conform(data, Member)
    pay = member.pay.cleaned() if member.pay else UNSET
    return replace(member, name=clean_name(member.name), pay=pay)


def _read_merged(data: object) -> tuple[Member, Merge]:
    fields = an_object(data)
    gone = _read_member(fields.get("player"))
    return gone, read_merge({**fields, "player": gone.id})


def _read_wallets(written: list[Any], spell: Callable[[str], str]) -> list[Wallet]:
    wallets: list[Wallet] = []
    for one in written:
        wallet = conform(one, Wallet).spelled(spell)
        check_apart(wallet, wallets)
        if wallet.members:
            wallets.append(wallet)
    return wallets


def _outline_game(data: object) -> WrittenTableGame:
    """Check a game's own fields and its number of writes, without reading or replaying its log."""
    written = conform(data, WrittenTableGame)
    match (written.changes or [])[MOST_WRITES:]:
        # A game that has had all its writes can still be ended.
        case [] | [{"type": "end"}]:
            return written
    raise Refusal("too_many_writes_in_file", most=MOST_WRITES)


def _read_game(written: WrittenTableGame, seating: Seating) -> TableGame:
    file = read_game_file(written.file, seating)
    file.replayed()
    for name in ("played_from", "played_until"):
        if getattr(written, name) is not None:
            read_moment(getattr(written, name), name)
    changes: Sequence[Change] = file.log
    if written.changes is not None:
        first = read_game_file({"format": FORMAT} | (written.first_setup or written.file), seating)
        changes = read_each("change", written.changes, lambda one: seating.seated(read_change(one)))
        with seating.naming_refusals():
            history = fold(first.setup, changes)
        if (history.setup, tuple(history.log)) != (file.setup, file.log):
            raise Refusal("changes_differ")
        writes = read_write_infos(written.writes)
        if len(writes) == len(changes):
            shown = {info.id for info in writes}
            others = tuple(one for one in file.other_write_ids if one not in shown)
        else:
            writes, others = (), ()
        file = replace(file, setup=first.setup, writes=writes, other_write_ids=others)
    played = written.played_from, written.played_until
    return TableGame(file, changes, *played, written.discarded, written.version_of, written.sync)


def _read_payment(data: object, spell: Callable[[str], str]) -> DatedTransfer:
    payment = conform(data, DatedTransfer)
    payment.payer, payment.payee = spell(payment.payer), spell(payment.payee)
    payment.check()
    return payment
