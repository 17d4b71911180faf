"""Reads a tournament's settings and entries as forms and the API give them, still by name."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, get_args

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, fields, replace

from scorekeeper.engine.game.changes import Redo, Undo
from scorekeeper.engine.rules.settings import as_data
from scorekeeper.engine.tournament.entries import Enter, Paid, TournamentItem, Withdraw
from scorekeeper.engine.tournament.settings import MOST_ENTRANTS, Settings, usual_points
from scorekeeper.formats.checking import Id, Names, an_object, conform
from scorekeeper.formats.entries import read_by_type
from scorekeeper.formats.names import clean_name, clean_names
from scorekeeper.refusal import Refusal, blaming_field


class NewTournament(Settings, frozen=True, kw_only=True):
    entrants: Annotated[Names, Meta(extra_json_schema={"minItems": 2, "maxItems": MOST_ENTRANTS})]
    id: Id | None = None

    @property
    def settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})


class Draw(TournamentItem, frozen=True):
    groups: Annotated[tuple[Names, ...], Meta(extra={"holds": "groups"})] | None = None


class Swap(TournamentItem, frozen=True):
    players: Names


class Decider(TournamentItem, frozen=True):
    players: Names


# Any of the settings. Made from them, so that each is declared once.
Adjust: type[Struct] = msgspec.defstruct(
    "Adjust",
    [(field.name, field.type, msgspec.UNSET) for field in fields(Settings)],
    bases=(TournamentItem,),
    frozen=True,
    tag="setup",
    module=__name__,
)
_ENTRIES = (*get_args(Draw | Enter | Withdraw | Paid | Swap | Decider), Adjust, Undo, Redo)
ASKED_TYPES = {str(shape.__struct_config__.tag): shape for shape in _ENTRIES}


def read_new_tournament(data: object) -> NewTournament:
    new = conform(data, NewTournament)
    points = new.points if "points" in an_object(data) else usual_points(new.size)
    settings = cleaned(replace(new.settings, points=points))
    return NewTournament(**asdict(settings), entrants=clean_entrants(new.entrants), id=new.id)


def clean_entrants(names: Iterable[str]) -> tuple[str, ...]:
    if not 2 <= len(listed := list(names)) <= MOST_ENTRANTS:
        raise Refusal("entrant_count", field="entrants", most=MOST_ENTRANTS, count=len(listed))
    with blaming_field("entrants"):
        return clean_names(listed)


def read_asked(data: object) -> Struct:
    """Read an entry as it is asked for: one of `ASKED_TYPES`."""
    asked: Struct = read_by_type(an_object(data), ASKED_TYPES)
    return asked


def cleaned(settings: Settings) -> Settings:
    """Check settings, and spell out every rule of the game, with its stakes at nothing."""
    with blaming_field("name"):
        name = clean_name(settings.name)
    rules = as_data(replace(settings.game_rules, token_value=0, buy_in=0))
    (settings := replace(settings, name=name, rules=rules)).check()
    return settings


def changed_settings(before: Settings, asked: Struct) -> dict[str, Any]:
    """Find what a `setup` changes, as plain data. Another game starts from its own rules."""
    given = {name: value for name, value in asdict(asked).items() if value is not msgspec.UNSET}
    if not given:
        raise Refusal("no_setting_given")
    same_game = given.get("game", before.game) == before.game
    rules = _merged(before.rules if same_game else {}, given.get("rules", {}))
    after = cleaned(replace(before, **given | {"rules": rules}))
    changed = {name: one for name, one in asdict(after).items() if one != getattr(before, name)}
    if changed.keys() & {"game", "rules"}:
        # They go together, or a merge could give one game another's rules.
        changed |= {"game": after.game, "rules": after.rules}
    return {name: list(one) if isinstance(one, tuple) else one for name, one in changed.items()}


def _merged(rules: Mapping[str, Any], overrides: Mapping[str, Any]) -> dict[str, Any]:
    groups = {
        name: rules[name] | one
        for name, one in overrides.items()
        if isinstance(one, dict) and isinstance(rules.get(name), dict)
    }
    return {**rules, **overrides, **groups}
