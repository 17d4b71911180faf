"""The taps that tell a round, on the board, in the showdown and in a correction, by name."""

from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.cards.deck import cards_of
from scorekeeper.engine.game.entries import ROUND_LISTS, Entry, Hand, Round
from scorekeeper.engine.game.replay import Game
from scorekeeper.engine.game.state import State
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.formats.entries import read_entry
from scorekeeper.formats.typed_cards import CardReader
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.log import StoredGame
from scorekeeper.wording.cards import card_reader, faces
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.hands import total_text
from scorekeeper.wording.languages import LANGUAGES, reader
from scorekeeper.wording.marks import BLITZ, FIRE, KNOCKED, SAT_OUT, Mark
from scorekeeper.wording.phrases import _, isolated
from scorekeeper.wording.scoring import words_for

HAND = "hand:"
_NAMING = (*ROUND_LISTS, "knocker", "deal_in", "player", "after", "taker", "on")
Taps = MultiDict[str, str]


def knock_mark(game: Game) -> dict[str, Mark]:
    preset = game.setup.game
    return {"knocker": Mark(GAMES[preset].knock, KNOCKED)} if PRESETS[preset].has_knock else {}


def marks_for(game: Game) -> dict[str, Mark]:
    """List what can be tapped about a player, by the field of a round that each fills."""
    marks = knock_mark(game) | dict(words_for(game.scoring).marks)
    if not game.rules.hand_ranking.brag:
        marks["blitz"] = BLITZ
    if game.rules.fire:
        marks["fire"] = FIRE
    return marks


def carried(query: Taps, state: State) -> Taps:
    """Read the taps brought along in an address, if they were made in this round."""
    return query if query.get("round", type=int) == state.rounds + 1 else MultiDict()


def as_named_now(form: Taps, stored: StoredGame) -> Taps:
    """Update a form's names for players who were renamed since its page was drawn."""
    try:
        then = msgspec.json.decode(form.get("seats", "{}"), type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        then = {}
    renamed = {was: stored.names[seat] for seat, was in then.items() if seat in stored.names}
    now: Taps = MultiDict()
    for field, value in form.items(multi=True):
        if field.startswith(HAND):
            field = HAND + renamed.get(name := field.removeprefix(HAND), name)
        elif field in ("tap", "tied"):
            mark, _colon, name = value.partition(":")
            value = value if mark in ("rare", "tie") else f"{mark}:{renamed.get(name, name)}"
        elif field in _NAMING:
            value = renamed.get(value, value)
        if field != "seats":
            now.add(field, value)
    return now


def typed_hands(taps: Taps) -> dict[str, str]:
    away = taps.getlist("away")
    return {
        name: typed
        for field, typed in taps.items()
        if field.startswith(HAND)
        and typed.strip()
        and (name := field.removeprefix(HAND)) not in away
    }


def cards_as_typed(taps: Taps) -> CardReader:
    """Give the card reader for the language that the hands were typed in."""
    language = taps.get("typed_in", "")
    return card_reader(language if language in LANGUAGES else reader().language)


def round_data(taps: Taps) -> dict[str, Any]:
    knockers = taps.getlist("knocker")
    if len(knockers) > 1:
        raise Refusal("two_knockers")
    return {
        "type": "round",
        "knocker": knockers[0] if knockers else None,
        "hands": typed_hands(taps) or None,
        "drawn": bool(taps.get("drawn")),
        **{field: taps.getlist(field) for field in ROUND_LISTS},
    }


def read_round(taps: Taps) -> Entry:
    return read_entry(round_data(taps), cards_as_typed(taps))


def taps_of(entry: Round) -> Taps:
    taps: Taps = MultiDict((field, name) for field in ROUND_LISTS for name in getattr(entry, field))
    if entry.knocker:
        taps["knocker"] = entry.knocker
    taps["drawn"] = "on" if entry.drawn else ""
    for name, hand in (entry.hands or {}).items():
        taps[HAND + name] = _hand_text(hand)
    return taps


def said(taps: Taps, game: Game) -> str:
    """Put the taps into words, whether or not they make a round."""
    sayings = {field: mark.said for field, mark in marks_for(game).items()} | {"away": SAT_OUT}
    parts = [say(player=name) for field, say in sayings.items() for name in taps.getlist(field)]
    parts += [f"{isolated(name)} {typed}" for name, typed in typed_hands(taps).items()]
    return ", ".join(parts + ([_("a drawn round")] if taps.get("drawn") else []))


def _hand_text(hand: Hand) -> str:
    return faces(cards_of(hand)) if isinstance(hand, str) else total_text(hand)
