"""The game file, and the state of a game as scripts see it. Both shapes are public."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal, TooLarge
from scorekeeper.rules.entries import Entry, read_entry, respelled
from scorekeeper.rules.json_text import read_json
from scorekeeper.rules.names import Spellings, clean_names
from scorekeeper.rules.payout import payouts
from scorekeeper.rules.presets import preset_for
from scorekeeper.rules.replay import Game, check_length, replay
from scorekeeper.rules.settings import as_data, overridden
from scorekeeper.rules.shapes import (
    Fields,
    Flag,
    Items,
    MaybeId,
    MaybeName,
    Names,
    Text,
    an_object,
    conform,
)
from scorekeeper.rules.state import Setup

FORMAT = 1
MOST_BYTES = 2 * 1024 * 1024


class _Written(Struct, forbid_unknown_fields=True):
    format: int
    game: Text
    players: Names
    rules: Fields = {}
    dealer: MaybeName = None
    log: Items = []
    id: MaybeId = None
    started: Annotated[str | None, Meta(description="an ISO 8601 date and time")] = None
    cash: Flag = False


class GameFile(Struct, frozen=True):
    setup: Setup
    log: tuple[Entry, ...] = ()
    id: str | None = None
    started: str | None = None

    def replayed(self) -> Game:
        return replay(self.setup, self.log)


def load_game_file(raw: bytes) -> GameFile:
    check_size(len(raw))
    return read_game_file(read_json(raw))


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge("A game file is at most 2 MB.")


def check_format(data: object, what: str) -> None:
    """Comes before all else, since a later format may have fields that this one would refuse."""
    version = an_object(data, what).get("format")
    if type(version) is int and version > FORMAT:
        raise Refusal(
            f"This file has format {quoted(version)}, and this Scorekeeper reads format {FORMAT}: "
            "update Scorekeeper to open it."
        )
    if type(version) is not int or version != FORMAT:
        given = "" if version is None else f", not {quoted(version)}"
        raise Refusal(f"“format” must be {FORMAT} in {what}{given}.")


def read_game_file(data: object) -> GameFile:
    """Checks the shape and the names. Whether the log could be played is for `replayed`."""
    check_format(data, "a game file")
    written = conform(data, _Written, "a game file")
    rules = overridden(preset_for(written.game).rules, written.rules)
    players = clean_names(written.players)
    spell = Spellings(players)
    if written.started is not None:
        read_moment(written.started, "started")
    check_length(len(written.log))
    log = []
    for index, entry in enumerate(written.log, 1):
        try:
            log.append(respelled(read_entry(entry), spell))
        except Refusal as refusal:
            raise Refusal(refusal.reason, entry=index) from None
    dealer = next(iter(players), "") if written.dealer is None else spell(written.dealer)
    setup = Setup(written.game, rules, players, dealer, written.cash)
    return GameFile(setup, tuple(log), written.id, written.started)


def read_moment(text: str, field: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    # Not every system's clock can place a moment outside these years.
    if moment is None or not text.isprintable() or len(text) > 40 or not 1971 <= moment.year < 3000:
        raise Refusal(
            f"“{field}” must be an ISO 8601 time from 1971 to 2999, "
            f"such as 2026-03-20T19:30:00Z, not {quoted(text)}."
        )
    return moment


def write_game_file(
    setup: Setup, log: Iterable[Entry], game_id: str, started: str
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "id": game_id,
        "game": setup.game,
        "started": started,
        "cash": setup.cash,
        "rules": as_data(setup.rules),
        "players": list(setup.players),
        "dealer": setup.dealer,
        "log": msgspec.to_builtins(list(log)),
    }


def write_state(game: Game) -> dict[str, Any]:
    state = game.state
    paid = payouts(state, game.rules)
    return {
        "finished": state.finished,
        "winners": list(state.winners),
        "rounds": state.rounds,
        "dealer": state.dealer,
        "pot": state.pot,
        "ante": state.ante,
        "players": [
            {
                "name": name,
                "status": status,
                "score": state.score[name],
                "net": paid[name].net if state.finished else None,
            }
            for name, status in state.status.items()
        ],
    }
