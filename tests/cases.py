"""The worked examples, and short ways to write a game in a test."""

import json
from pathlib import Path

from scorekeeper.rules.game_file import read_game_file, write_state
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.settings import overridden

DATA = Path(__file__).parent / "data"
CASES = json.loads((DATA / "cases.json").read_text(encoding="utf-8"))


def rules_of(game="scat", **overrides):
    return overridden(PRESETS[game].rules, overrides)


def game_file(*log, game="scat", players=("Ann", "Bob", "Cat"), rules=None, **fields):
    return {
        "format": 1,
        "game": game,
        "players": list(players),
        "rules": rules or {},
        "log": list(log),
        **fields,
    }


def played(*log, **fields):
    return read_game_file(game_file(*log, **fields)).replayed()


def columns(state):
    """A state with its players turned into lists in seat order, as the worked examples have it."""
    return state | {
        field: [player[field] for player in state["players"]]
        for field in ("name", "score", "status", "net")
    }


def state_of(*log, **fields):
    return columns(write_state(played(*log, **fields)))


def round_(**told):
    lists = ("lowest", "highest", "blitz", "fire", "away")
    return {"type": "round"} | {
        field: value.split() if field in lists else value for field, value in told.items()
    }


def entry(kind, player=None, **fields):
    return {"type": kind, **({"player": player} if player else {}), **fields}


END = entry("end")
UNDO = entry("undo")
REDO = entry("redo")
