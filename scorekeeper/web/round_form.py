"""The taps that tell a round, on the board, in the showdown and in a correction."""

from typing import Any, NamedTuple

from werkzeug.datastructures import MultiDict

from scorekeeper.cards.deck import faces
from scorekeeper.cards.spelling import read_hand
from scorekeeper.cards.working import total_text
from scorekeeper.phrases import isolated
from scorekeeper.refusal import Refusal
from scorekeeper.rules.entries import ROUND_LISTS, Entry, Hand, Round, read_entry
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.state import Setup, State

HAND = "hand:"
Taps = MultiDict[str, str]


class Mark(NamedTuple):
    field: str
    word: str
    # Follows the player's name, for a screen reader and for a round that is waiting.
    said: str


def knock_mark(setup: Setup) -> list[Mark]:
    preset = PRESETS[setup.game]
    return (
        [Mark("knocker", preset.knock or "Knock", "knocked")] if preset.knocks(setup.rules) else []
    )


def marks_for(setup: Setup) -> list[Mark]:
    rules = setup.rules
    results = {
        "lives": [Mark("lowest", "Lost", "lost")],
        "pot": [Mark("highest", "Won", "won")],
        "points": [Mark("highest", "High", "was highest"), Mark("lowest", "Low", "was lowest")],
    }[rules.scoring]
    blitz = [Mark("blitz", "31", "had 31")] if rules.ranking == "suit" else []
    fire = [Mark("fire", "Fire", "had fire")] if rules.fire else []
    return knock_mark(setup) + results + blitz + fire


def carried(query: Taps, state: State) -> Taps:
    """Taps brought along in an address count only for the round that they were made in."""
    return query if query.get("round", type=int) == state.rounds + 1 else MultiDict()


def typed_hands(taps: Taps) -> dict[str, str]:
    away = taps.getlist("away")
    return {
        name: typed
        for field, typed in taps.items()
        if field.startswith(HAND)
        and typed.strip()
        and (name := field.removeprefix(HAND)) not in away
    }


def round_data(taps: Taps) -> dict[str, Any]:
    knockers = taps.getlist("knocker")
    if len(knockers) > 1:
        raise Refusal("Only one player can knock.")
    return {
        "type": "round",
        "knocker": knockers[0] if knockers else None,
        "hands": typed_hands(taps) or None,
        "drawn": bool(taps.get("drawn")),
        **{field: taps.getlist(field) for field in ROUND_LISTS},
    }


def read_round(taps: Taps) -> Entry:
    return read_entry(round_data(taps))


def taps_of(entry: Round) -> Taps:
    taps: Taps = MultiDict((field, name) for field in ROUND_LISTS for name in getattr(entry, field))
    if entry.knocker:
        taps["knocker"] = entry.knocker
    taps["drawn"] = "on" if entry.drawn else ""
    for name, hand in (entry.hands or {}).items():
        taps[HAND + name] = _hand_text(hand)
    return taps


def said(taps: Taps, setup: Setup) -> str:
    """The taps in words, whether or not they make a round."""
    marks = [*marks_for(setup), Mark("away", "", "sat out")]
    parts = [f"{isolated(name)} {mark.said}" for mark in marks for name in taps.getlist(mark.field)]
    parts += [f"{isolated(name)} {typed}" for name, typed in typed_hands(taps).items()]
    return ", ".join(parts + (["a drawn round"] if taps.get("drawn") else []))


def _hand_text(hand: Hand) -> str:
    return faces(read_hand(hand)) if isinstance(hand, str) else total_text(hand)
