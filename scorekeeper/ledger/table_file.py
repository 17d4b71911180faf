"""A whole table as one file: its people, games, corrections and payments, and no keys. Public."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from scorekeeper.ledger.amounts import DEFAULT_CURRENCY, check_currency
from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal, TooLarge, beside
from scorekeeper.rules.changes import Change, read_change, respelled_change
from scorekeeper.rules.entries import Spell, respelled
from scorekeeper.rules.game_file import (
    FORMAT,
    GameFile,
    check_format,
    read_game_file,
    read_moment,
    write_game_file,
)
from scorekeeper.rules.history import fold, respelled_setup
from scorekeeper.rules.names import clean_name, clean_names, name_key
from scorekeeper.rules.shapes import Cents, Fields, Flag, Id, Items, Name, Text, conform

MOST_BYTES = 50 * 1024 * 1024
MOST_GAMES = 20_000
T = TypeVar("T")
_MaybeText = Annotated[str | None, Meta(description="text")]


class About(Struct, forbid_unknown_fields=True):
    name: Text
    currency: Text = DEFAULT_CURRENCY
    county_word: Text = ""

    def cleaned(self) -> "About":
        with beside("name"):
            name = clean_name(self.name, "A table's name")
        with beside("county_word"):
            word = self.county_word.strip() and clean_name(self.county_word, "The county's word")
        return About(name, check_currency(self.currency), word)


class Member(Struct, forbid_unknown_fields=True):
    name: Name
    retired: Flag = False


class Owing(Struct, forbid_unknown_fields=True):
    payer: Name = field(name="from")
    payee: Name = field(name="to")
    amount: Annotated[int, Meta(ge=1, le=2**62, description="a whole number of cents above 0")]


class Transfer(Struct, forbid_unknown_fields=True):
    """A payment as the API takes it."""

    id: Id
    payer: Name = field(name="from")
    payee: Name = field(name="to")
    amount: Cents

    def check(self) -> None:
        if name_key(self.payer) == name_key(self.payee):
            raise Refusal("A payment is between two different players.", field="to")


class DatedTransfer(Transfer, kw_only=True):
    at: Text
    undone: Flag = False


class TableGame(Struct):
    # With the set-up as it was first made.
    file: GameFile
    changes: Sequence[Change]
    played_from: str | None = None
    played_until: str | None = None
    discarded: bool = False


class TableFile(Struct):
    about: About
    players: list[Member]
    games: list[TableGame]
    payments: list[DatedTransfer]
    plan: list[Owing]


class _Written(Struct, forbid_unknown_fields=True):
    format: int
    table: About
    players: Items = []
    games: Items = []
    payments: Items = []
    plan: Items = []


class _WrittenGame(Struct, forbid_unknown_fields=True):
    file: Fields
    first_setup: Annotated[dict[str, Any] | None, Meta(description="an object")] = None
    changes: Annotated[list[Any] | None, Meta(description="a list")] = None
    played_from: _MaybeText = None
    played_until: _MaybeText = None
    discarded: Flag = False


def is_table_file(data: object) -> bool:
    return isinstance(data, dict) and ("table" in data or "games" in data)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge("A table export is at most 50 MB.")


def write_table_file(table: TableFile) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "table": msgspec.to_builtins(table.about),
        "players": msgspec.to_builtins(table.players),
        "games": [_write_game(game) for game in table.games],
        "payments": msgspec.to_builtins(table.payments),
        "plan": msgspec.to_builtins(table.plan),
    }


def read_table_file(data: object) -> TableFile:
    check_format(data, "a table export")
    written = conform(data, _Written, "a table export")
    if len(written.games) > MOST_GAMES:
        raise Refusal(f"A table has at most {MOST_GAMES:,} games.")
    members = _each("Player", written.players, _read_member)
    names = clean_names(member.name for member in members)
    known = {name_key(name): name for name in names}

    def spell(name: str) -> str:
        if name_key(name) not in known:
            raise Refusal(f"{quoted(name)} is not among the table's “players”.")
        return known[name_key(name)]

    table = TableFile(
        written.table.cleaned(),
        members,
        _each("Game", written.games, lambda one: _read_game(one, spell)),
        _each("Payment", written.payments, _read_payment),
        _each("Plan line", written.plan, lambda one: conform(one, Owing, "a plan line")),
    )
    _check_unique("Game", [game.file.id for game in table.games])
    _check_unique("Payment", [payment.id for payment in table.payments])
    return table


@contextmanager
def placed(what: str, number: int) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{what} {number}: {refusal}") from None


def _each(what: str, items: list[Any], read: Callable[[Any], T]) -> list[T]:
    found = []
    for number, item in enumerate(items, 1):
        with placed(what, number):
            found.append(read(item))
    return found


def _check_unique(what: str, ids: Sequence[str | None]) -> None:
    seen = set()
    for number, one in enumerate(ids, 1):
        if one and one in seen:
            raise Refusal(f"{what} {number}: its id {quoted(one)} is used twice.")
        seen.add(one)


def _write_game(game: TableGame) -> dict[str, Any]:
    history = fold(game.file.setup, game.changes)
    file = write_game_file(history.setup, history.log, game.file.id or "", game.file.started or "")
    written = {
        "file": file,
        "played_from": game.played_from,
        "played_until": game.played_until,
        "discarded": game.discarded,
    }
    if list(game.changes) != history.log:
        written["first_setup"] = msgspec.to_builtins(game.file.setup)
        written["changes"] = msgspec.to_builtins(list(game.changes))
    return written


def _read_member(data: object) -> Member:
    member = conform(data, Member, "a player")
    return replace(member, name=clean_name(member.name))


def _read_game(data: object, spell: Spell) -> TableGame:
    written = conform(data, _WrittenGame, "a game")
    file = read_game_file(written.file)
    file.replayed()
    for name in ("played_from", "played_until"):
        if getattr(written, name) is not None:
            read_moment(getattr(written, name), name)
    setup, log = respelled_setup(file.setup, spell), [respelled(entry, spell) for entry in file.log]
    first = setup
    changes: Sequence[Change] = log
    if written.changes is not None:
        first = read_game_file({"format": FORMAT} | (written.first_setup or written.file)).setup
        first = respelled_setup(first, spell)
        changes = _each(
            "Change", written.changes, lambda one: respelled_change(read_change(one), spell)
        )
        history = fold(first, changes)
        if (history.setup, history.log) != (setup, log):
            raise Refusal(
                "Its “changes” do not lead to its “file”. If you edited the file, "
                "remove “changes” and “first_setup”."
            )
    return TableGame(
        replace(file, setup=first),
        changes,
        written.played_from,
        written.played_until,
        written.discarded,
    )


def _read_payment(data: object) -> DatedTransfer:
    payment = conform(data, DatedTransfer, "a payment")
    payment.check()
    read_moment(payment.at, "at")
    return payment
