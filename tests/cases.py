"""The worked examples, and short ways to write a game in a test."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from scorekeeper.engine.game.history import fold
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import overridden
from scorekeeper.formats.entries import read_change
from scorekeeper.formats.game_file import read_game_file, write_state
from scorekeeper.formats.typed_cards import ENGLISH_CARDS
from scorekeeper.refusal import Refusal
from scorekeeper.wording.amounts import plain_amount
from scorekeeper.wording.narrator import Narrator
from scorekeeper.wording.refusals import sentence

DATA = Path(__file__).parent / "data"
CASES = json.loads((DATA / "cases.json").read_text(encoding="utf-8"))
MORE_CASES = json.loads((DATA / "more-cases.json").read_text(encoding="utf-8"))
CLUB_CASES = json.loads((DATA / "club-cases.json").read_text(encoding="utf-8"))
read_cards, read_hand = ENGLISH_CARDS.read_cards, ENGLISH_CARDS.read_hand


@contextmanager
def refused(cause, sort=Refusal):
    """Expects a refusal whose sentence matches this pattern."""
    with pytest.raises(sort) as caught:
        yield caught
    assert re.search(cause, sentence(caught.value)), sentence(caught.value)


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
        for field in ("name", "score", "status", "net", "place")
    }


def final_state(data):
    file = read_game_file(data)
    return columns(write_state(file.replayed(), file.seating.names))


def state_of(*log, **fields):
    return final_state(game_file(*log, **fields))


def folded(*changes, **table):
    """The history, and the state that it leads to."""
    file = read_game_file(game_file(**table))
    with file.seating.naming_refusals():
        history = fold(file.setup, [file.seating.seated(read_change(one)) for one in changes])
        return history, columns(write_state(history.replayed(), file.seating.names))


def narrated(data, county_word=""):
    """What is said of each entry of a game file."""
    file = read_game_file(data)
    setup = file.setup
    narrator = Narrator(setup.game, setup.rules, file.seating.names, plain_amount, county_word)
    return [narrator.tell(step) for step in file.replayed().steps]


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
