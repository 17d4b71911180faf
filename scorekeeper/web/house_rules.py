"""The settings in a player's words, and the form fields that change them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec.inspect

from scorekeeper.ledger.amounts import plain_amount
from scorekeeper.refusal import Refusal
from scorekeeper.rules.settings import KnockerPoints, Points, Rules, as_data, overridden
from scorekeeper.web.forms import cents, whole_number


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    # Each must hold: a scoring, a ranking, "tokens" (lives or chips), or "all-pay" (some hand
    # costs everyone). setup.css hides the field by the same names.
    when: tuple[str, ...] = ()
    choices: Mapping[Any, str] = field(default_factory=dict)
    up_front: bool = False

    @property
    def kind(self) -> str:
        if self.choices:
            return "choice"
        if self.name == "token_value":
            return "money"
        return "number" if self.name in _RANGES else "switch"


@dataclass(frozen=True)
class Shortcut:
    """One switch that stands for several values."""

    name: str
    label: str
    when: tuple[str, ...]
    on: Mapping[str, str]
    off: Mapping[str, str]
    kind = "shortcut"
    up_front = False

    def holds(self, values: Mapping[str, str]) -> bool:
        return all(values.get(name, "").strip() == value for name, value in self.on.items())


def _ranges(shape: type, prefix: str = "") -> dict[str, tuple[int, int]]:
    info = msgspec.inspect.type_info(shape)
    assert isinstance(info, msgspec.inspect.StructType)
    kinds = {one.name: getattr(one.type, "type", one.type) for one in info.fields}
    return {
        prefix + name: (kind.ge or 0, kind.le or 0)
        for name, kind in kinds.items()
        if isinstance(kind, msgspec.inspect.IntType)
    }


_RANGES = _ranges(Rules) | _ranges(Points, "points.") | _ranges(KnockerPoints, "knocker_points.")
_LIVES, _POT, _POINTS = ("lives",), ("pot",), ("points",)
_LOSS = {1: "1 life", 2: "2 lives"}

SETTINGS: tuple[Setting | Shortcut, ...] = (
    Setting("scoring", "Play for", (), {"lives": "Lives", "pot": "A pot", "points": "Points"}),
    Setting("lives", "Lives each", _LIVES, up_front=True),
    Setting("knocker_loses", "A losing knocker pays", _LIVES, _LOSS, up_front=True),
    Setting("chips", "Chips each", _POT, up_front=True),
    Setting("ante", "Ante", _POT, up_front=True),
    Setting("target", "Points to win", _POINTS, up_front=True),
    Setting("token_value", "A token is worth", ("tokens",), up_front=True),
    Setting(
        "county",
        "Who plays on with no lives left",
        _LIVES,
        {"everyone": "Everyone", "first": "Only the first", "none": "Nobody"},
    ),
    Setting("tied_knocker_loses", "A knocker tied for lowest pays", _LIVES, {0: "Nothing"} | _LOSS),
    Setting(
        "tied_others_lose", "Those tied with that knocker pay", _LIVES, {0: "Nothing", 1: "1 life"}
    ),
    Setting(
        "blitz",
        "A 31 costs a life to",
        ("lives", "suit"),
        {"others_pay": "Everyone else", "lowest_pays": "The lowest hand"},
    ),
    Setting(
        "blitzed_knocker_loses",
        "A knocker beaten by a 31 or fire pays",
        ("lives", "suit", "all-pay"),
        _LOSS,
    ),
    Setting("ante_doubles", "The ante doubles when someone goes out", _POT),
    Setting("rebuys", "Players may buy more chips", _POT),
    Setting("blitz_bonus", "Extra chips from each player for a 31", ("pot", "suit")),
    Setting("points.highest", "Highest scores", _POINTS),
    Setting("knocker_points.highest", "Highest knocker", _POINTS),
    Setting("points.middle", "Middle scores", _POINTS),
    Setting("knocker_points.middle", "Middle knocker", _POINTS),
    Setting("points.lowest", "Lowest scores", _POINTS),
    Setting("knocker_points.lowest", "Lowest knocker", _POINTS),
    Setting("points.blitz", "A 31 scores", ("points", "suit")),
    Shortcut(
        "knock_bonus",
        "Knock bonus: a winning knocker scores 4",
        _POINTS,
        on={"knocker_points.highest": "4"},
        off={"knocker_points.highest": "3"},
    ),
    Setting("ranking", "Hands rank", (), {"suit": "By best suit", "brag": "As in Brag"}),
    Setting("deck", "Cards", ("suit",), {52: "One pack", 32: "32 cards", 104: "Two packs"}),
    Setting(
        "three_of_a_kind",
        "Three of a kind counts",
        ("suit",),
        {None: "Nothing special", 30: "30", 30.5: "30½"},
    ),
    Setting("fire", "Fire: three aces count 32", ("lives", "suit")),
    Shortcut(
        "traditional_brag",
        "Traditional Brag: 3-3-3 and A-2-3 are best",
        ("brag",),
        on={"best_three": "threes", "ace_two_three": "highest"},
        off={"best_three": "aces", "ace_two_three": "lowest"},
    ),
    Setting(
        "best_three",
        "The best hand is",
        ("brag",),
        {"aces": "Three aces", "threes": "Three threes"},
    ),
    Setting(
        "ace_two_three",
        "Among runs, A-2-3 is",
        ("brag",),
        {"lowest": "Lowest", "second": "Second best", "highest": "Best"},
    ),
    Setting(
        "exchange",
        "A turn swaps",
        (),
        {"one": "One card", "one_or_all": "One or all three", "any": "Any, with a widow"},
    ),
    Setting("side_bets", "Side bets on who wins"),
)


def form_values(rules: Rules) -> dict[str, str]:
    values: dict[str, str] = {}
    for name, value in as_data(rules).items():
        if isinstance(value, dict):
            values |= {f"{name}.{place}": str(points) for place, points in value.items()}
        elif isinstance(value, bool):
            values[name] = "on" if value else ""
        else:
            values[name] = str(int(value) if value == 30 else value)
    return values | {"token_value": plain_amount(rules.token_value) if rules.token_value else ""}


def with_shortcuts(form: Mapping[str, str]) -> dict[str, str]:
    """Apply each shortcut that was flipped, where no script has already done so."""
    values = dict(form)
    for shortcut in SETTINGS:
        if isinstance(shortcut, Shortcut):
            wanted, was = bool(form.get(shortcut.name)), bool(form.get(f"{shortcut.name}_was"))
            if wanted != was and wanted != shortcut.holds(form):
                values |= shortcut.on if wanted else shortcut.off
    return values


def read_rules(values: Mapping[str, str], base: Rules, currency: str) -> Rules:
    """Settings that do not apply are hidden, so whatever their fields hold is passed over."""
    scoring, ranking = values.get("scoring"), values.get("ranking")
    holds = {scoring, ranking, None if scoring == "points" else "tokens"}
    if values.get("blitz") != "lowest_pays" or values.get("fire"):
        holds.add("all-pay")
    # These two are forbidden where they do not apply, not merely unused.
    overrides: dict[str, Any] = {"deck": 52, "fire": False}
    for setting in SETTINGS:
        if isinstance(setting, Setting) and holds.issuperset(setting.when):
            value = _read(setting, values.get(setting.name, ""), currency)
            name, _, place = setting.name.partition(".")
            overrides[name] = overrides.get(name, {}) | {place: value} if place else value
    return overridden(base, overrides)


def _read(setting: Setting, typed: str, currency: str) -> Any:
    match setting.kind:
        case "switch":
            return bool(typed)
        case "money":
            return cents(typed.strip() or "0", setting.name, currency, *_RANGES[setting.name])
        case "number":
            return whole_number(typed, setting.name, *_RANGES[setting.name])
    for choice in setting.choices:
        if str(choice) == typed:
            return choice
    raise Refusal("Choose one of these.", field=setting.name)
