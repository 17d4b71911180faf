"""The game file, and the state of a game as scripts see it. Both shapes are public."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scorekeeper.engine.game.changes import Change
from scorekeeper.engine.game.entries import IN_CENTS, Entry, Join, names_an_amount
from scorekeeper.engine.game.places import places
from scorekeeper.engine.game.replay import Game, check_length, replay
from scorekeeper.engine.game.state import MOST_SEATS_IN_A_RESULT, Setup
from scorekeeper.engine.money.payouts import payouts
from scorekeeper.engine.rules.presets import PRESETS, preset_for
from scorekeeper.engine.rules.settings import as_data, overridden
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.scores import Seat, Status
from scorekeeper.formats.checking import (
    Currency,
    Id,
    Moment,
    Name,
    Names,
    an_object,
    conform,
    read_later_as,
)
from scorekeeper.formats.currencies import check_currency
from scorekeeper.formats.entries import read_entry
from scorekeeper.formats.items import check_unique, read_each
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.names import clean_names
from scorekeeper.formats.seating import Seating
from scorekeeper.formats.write_infos import WriteInfo
from scorekeeper.refusal import Refusal, TooLarge

FORMAT = 1
# Times are stored as seconds from 1970, and this is after that in every zone.
FIRST_YEAR = 1971
MEGABYTE = 1024 * 1024
# Enough for a full log of twelve hands a round, with the longest names, notes and ids.
MOST_BYTES = 20 * MEGABYTE
Format = Annotated[int, Meta(extra_json_schema={"const": FORMAT})]


class WrittenGameFile(Struct, forbid_unknown_fields=True):
    """A game file as JSON has it, by name."""

    format: Format
    game: Annotated[str, Meta(extra_json_schema={"enum": list(PRESETS)})]
    players: Annotated[
        Names, Meta(extra_json_schema={"minItems": 1, "maxItems": MOST_SEATS_IN_A_RESULT})
    ]
    rules: dict[str, Any] = {}
    dealer: Name | None = None
    log: Annotated[list[Any], read_later_as(list[Entry])] = []
    id: Id | None = None
    started: Moment | None = None
    cash: bool = False
    currency: Currency | None = None
    writes: Annotated[list[Any], read_later_as(list[WriteInfo])] = []
    other_write_ids: Annotated[tuple[Id, ...], Meta(extra={"holds": "list"})] = ()


class GameFile(Struct, frozen=True):
    """A game file once it is read, with its set-up and log by seat."""

    seating: Seating
    setup: Setup
    log: tuple[Entry, ...] = ()
    id: str | None = None
    started: str | None = None
    # One for each entry, or none at all.
    writes: tuple[WriteInfo, ...] = ()
    # Of writes that the log does not show, such as an undo. A retry of one must still do nothing.
    other_write_ids: tuple[str, ...] = ()
    # Without one, its amounts are in that of whichever table it is added to.
    currency: str | None = None

    def check_counted_in(self, currency: str) -> None:
        if self.currency in (None, currency):
            return
        if scoring_of(self.setup.rules).for_money or any(map(names_an_amount, self.log)):
            raise Refusal("game_in_other_currency", theirs=self.currency, ours=currency)

    def replayed(self) -> Game:
        with self.seating.naming_refusals():
            return replay(self.setup, self.log)


class PlayerState(Struct):
    name: str
    status: Status
    score: int
    net: Annotated[int, Meta(description=IN_CENTS)] | None
    place: int | None


class GameState(Struct):
    """Where a game stands, as `replay --json` and the API give it."""

    finished: bool
    winners: list[str]
    rounds: int
    dealer: str | None
    pot: int
    ante: int | None
    players: list[PlayerState]


def new_game_file(by_name: Setup, game_id: str) -> GameFile:
    seating = Seating()
    return GameFile(seating, _first_seated(by_name, seating), id=game_id)


def _first_seated(by_name: Setup, seating: Seating) -> Setup:
    for name in by_name.players:
        seating.introduce(name)
    return seating.seated_setup(by_name)


def load_game_file(raw: bytes) -> GameFile:
    check_size(len(raw))
    return read_game_file(read_json(raw))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge("game_file_too_large", megabytes=MOST_BYTES // MEGABYTE)


def check_format(data: object) -> None:
    """Refuse any other format. Call it first: a later one may have fields unknown to this one."""
    fields = an_object(data)
    if "format" not in fields:
        raise Refusal("format_missing", ours=FORMAT)
    version = fields["format"]
    if type(version) is int and version > FORMAT:
        raise Refusal("later_format", given=version, ours=FORMAT)
    if type(version) is not int or version != FORMAT:
        raise Refusal("wrong_format", given=version, ours=FORMAT)


def read_game_file(data: object, seating: Seating | None = None) -> GameFile:
    """Read a game file's shape and names. Whether the log could be played is for `replayed`."""
    check_format(data)
    written, seating = conform(data, WrittenGameFile), seating or Seating()
    rules = overridden(preset_for(written.game).rules, written.rules)
    players = clean_names(written.players)
    dealer = next(iter(players), "") if written.dealer is None else written.dealer
    setup = _first_seated(Setup(written.game, rules, players, dealer, written.cash), seating)
    currency = None if written.currency is None else check_currency(written.currency)
    if written.started is not None:
        read_moment(written.started, "started")
    # One more may be its end.
    check_length(len(written.log) - 1)
    log = []
    for index, entry in enumerate(written.log, 1):
        try:
            by_name = read_entry(entry)
            if isinstance(by_name, Join):
                seating.introduce(by_name.player)
            log.append(seating.seated(by_name))
        except Refusal as refusal:
            refusal.entry = index
            raise
    check_length(len(log), log[-1] if log else None)
    writes, others = read_write_infos(written.writes), written.other_write_ids
    if len(writes) != len(log):
        # The log was edited, so these speak of another game.
        writes, others = (), ()
    return GameFile(
        seating, setup, tuple(log), written.id, written.started, writes, others, currency
    )


def read_write_infos(items: list[Any]) -> tuple[WriteInfo, ...]:
    def read(item: object) -> WriteInfo:
        info = conform(item, WriteInfo)
        read_moment(info.at, "at")
        return info

    infos = read_each("change", items, read)
    check_unique("change", (info.id for info in infos))
    return tuple(infos)


def read_moment(text: str, field: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    # Not every system's clock can place a moment outside these years.
    if (
        moment is None
        or not text.isprintable()
        or len(text) > 40
        or not FIRST_YEAR <= moment.year < 3000
    ):
        raise Refusal("wrong_value", name=field, given=text, wanted="moment")
    return moment


def write_game_file(file: GameFile) -> dict[str, Any]:
    setup = file.seating.named_setup(file.setup)
    return {
        "format": FORMAT,
        "id": file.id,
        "game": setup.game,
        "started": file.started,
        "cash": setup.cash,
        **({"currency": file.currency} if file.currency else {}),
        "rules": as_data(setup.rules),
        "players": list(setup.players),
        "dealer": setup.dealer,
        "log": write_log(file.log, file.seating),
        "writes": msgspec.to_builtins(list(file.writes)),
        "other_write_ids": list(file.other_write_ids),
    }


def write_log(log: Iterable[Change], seating: Seating) -> list[dict[str, Any]]:
    written: list[dict[str, Any]] = msgspec.to_builtins([seating.named(item) for item in log])
    return written


def game_state(game: Game, names: Mapping[Seat, str]) -> GameState:
    state = game.state
    paid, placed = payouts(state, game.scoring), places(game)
    return GameState(
        finished=state.finished,
        winners=[names[seat] for seat in state.winners],
        rounds=state.rounds,
        dealer=state.dealer and names[state.dealer],
        pot=state.pot,
        ante=state.ante,
        players=[
            PlayerState(
                name=names[seat],
                status=status,
                score=state.score[seat],
                net=paid[seat].net if state.finished else None,
                place=placed.get(seat),
            )
            for seat, status in state.status.items()
        ],
    )


def write_state(game: Game, names: Mapping[Seat, str]) -> dict[str, Any]:
    written: dict[str, Any] = msgspec.to_builtins(game_state(game, names))
    return written
