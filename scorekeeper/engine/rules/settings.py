"""Every setting, declared once. Checking, set-up and the calculator's address follow from it."""

from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from scorekeeper.engine.cards.deck import HAND_SIZE
from scorekeeper.engine.cards.ranking import Ranking
from scorekeeper.engine.rules.declaring import (
    Amount,
    Choice,
    Group,
    Number,
    Percentages,
    Switch,
    declared,
    is_one_of,
    is_set,
    is_unset,
)
from scorekeeper.refusal import Refusal

MOST_SEATS = 12
MOST_LIVES = 20
MOST_TOKENS = 10_000
MOST_STAKE = 1_000_000

LIVES, POT, POINTS = (is_one_of("scoring", scoring) for scoring in ("lives", "pot", "points"))
SUIT, BRAG = is_one_of("ranking", "suit"), is_one_of("ranking", "brag")
_SOME_HAND_COSTS_EVERYONE = is_one_of("blitz", "others_pay") | is_set("fire")
FOR_MONEY = ((LIVES | POT) & is_set("token_value")) | is_set("buy_in") | is_set("side_bets")
WITH_A_COUNTY = LIVES & is_one_of("county", "everyone", "first")


class PointTable(Struct, frozen=True, forbid_unknown_fields=True):
    highest: Annotated[int, Number(0, 100)] = 3
    middle: Annotated[int, Number(0, 100)] = 2
    lowest: Annotated[int, Number(0, 100)] = 1
    blitz: Annotated[int, Number(0, 100, when=SUIT)] = 6


class KnockerTable(Struct, frozen=True, forbid_unknown_fields=True):
    highest: Annotated[int, Number(0, 100)] = 3
    middle: Annotated[int, Number(0, 100)] = 1
    lowest: Annotated[int, Number(0, 100)] = 0


class Rules(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """Every setting of a game, in the order that set-up shows them.

    Stored games lack any setting added later, so its default must mean "as before".
    """

    scoring: Annotated[str, Choice(("lives", "pot", "points"))] = "lives"

    lives: Annotated[int, Number(1, MOST_LIVES, when=LIVES, up_front=True)] = 3
    knocker_loses: Annotated[
        int, Choice((1, 2), when=LIVES, up_front=True, prices_the_knock=True)
    ] = 1
    county: Annotated[str, Choice(("everyone", "first", "none"), when=LIVES)] = "everyone"
    tied_knocker_loses: Annotated[int, Choice((0, 1, 2), when=LIVES, prices_the_knock=True)] = 0
    tied_others_lose: Annotated[int, Choice((0, 1), when=LIVES, prices_the_knock=True)] = 1
    all_tied: Annotated[str, Choice(("pay", "draw"), when=LIVES)] = "pay"
    blitz: Annotated[str, Choice(("others_pay", "lowest_pays"), when=LIVES & SUIT)] = "others_pay"
    blitzed_knocker_loses: Annotated[
        int, Choice((1, 2), when=LIVES & SUIT & _SOME_HAND_COSTS_EVERYONE, prices_the_knock=True)
    ] = 1

    chips: Annotated[int, Number(1, MOST_TOKENS, when=POT, up_front=True)] = 10
    ante: Annotated[int, Number(1, MOST_TOKENS, when=POT, up_front=True)] = 1
    ante_doubles: Annotated[bool, Switch(when=POT)] = False
    rebuys: Annotated[bool, Switch(when=POT)] = False
    blitz_bonus: Annotated[int, Number(0, MOST_TOKENS, when=POT & SUIT)] = 0

    target: Annotated[
        int, Number(1, MOST_TOKENS, when=POINTS & is_unset("round_limit"), up_front=True)
    ] = 31
    points: Annotated[PointTable, Group(when=POINTS)] = PointTable()
    knocker_points: Annotated[KnockerTable, Group(when=POINTS, prices_the_knock=True)] = (
        KnockerTable()
    )

    round_limit: Annotated[int | None, Number(1, 1_000, may_be_null=True)] = None

    ranking: Annotated[str, Choice(("suit", "brag"), affects_hands=True)] = "suit"
    deck: Annotated[
        int, Choice((52, 36, 32, 104, 64), when=SUIT, strict=True, affects_hands=True)
    ] = 52
    three_of_a_kind: Annotated[
        int | float | None, Choice((None, 30, 30.5), when=SUIT, affects_hands=True)
    ] = None
    fire: Annotated[bool, Switch(when=LIVES & SUIT, strict=True, affects_hands=True)] = False
    three_aces: Annotated[
        int | None,
        Choice(
            (None, 31, 33),
            needs={31: is_unset("fire"), 33: is_set("fire")},
            when=SUIT,
            strict=True,
            affects_hands=True,
        ),
    ] = None
    tie_break: Annotated[
        str,
        Choice(
            ("none", "three_of_a_kind", "high_card"),
            needs={"three_of_a_kind": is_one_of("three_of_a_kind", "30.5")},
            when=SUIT,
            strict=True,
            affects_hands=True,
        ),
    ] = "none"
    best_three: Annotated[str, Choice(("aces", "threes"), when=BRAG, affects_hands=True)] = "aces"
    ace_two_three: Annotated[
        str, Choice(("lowest", "second", "highest"), when=BRAG, affects_hands=True)
    ] = "lowest"
    exchange: Annotated[str, Choice(("one", "one_or_all", "any"), affects_hands=True)] = "one"

    buy_in: Annotated[int, Amount(0, MOST_STAKE, up_front=True)] = 0
    prizes: Annotated[
        tuple[int, ...], Percentages(MOST_SEATS, when=is_set("buy_in"), up_front=True)
    ] = (100,)
    token_value: Annotated[int, Amount(0, MOST_STAKE, when=LIVES | POT, up_front=True)] = 0
    side_bets: Annotated[bool, Switch()] = False

    @property
    def hand_ranking(self) -> Ranking:
        return _hand_ranking(self)

    @property
    def most_seats(self) -> int:
        # Three cards each, and three for the middle.
        return min(self.deck // HAND_SIZE - 1, MOST_SEATS)


_DECLARED = dict(declared(Rules))
SETTINGS = {name: one for name, one in _DECLARED.items() if not isinstance(one, Group)}
# Single switches in set-up, each standing for these values. Off, they have their defaults.
SHORTCUTS: dict[str, dict[str, object]] = {
    "knock_bonus": {"knocker_points.highest": 4},
    "traditional_brag": {"best_three": "threes", "ace_two_three": "highest"},
}


def as_data(rules: Rules) -> dict[str, Any]:
    """Convert rules to plain data as JSON gives it back, so that the two compare equal."""
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in msgspec.to_builtins(rules).items()
    }


def values_of(rules: Rules) -> dict[str, Any]:
    """Give each setting's value by its name in `SETTINGS`."""
    return {name: attrgetter(name)(rules) for name in SETTINGS}


DEFAULTS = values_of(Rules())


def differences(base: Rules, rules: Rules) -> dict[str, Any]:
    """Find the overrides that turn `base` into `rules`."""
    before = as_data(base)
    return {name: value for name, value in as_data(rules).items() if value != before[name]}


def overridden(base: Rules, overrides: Mapping[str, Any]) -> Rules:
    rules = msgspec.convert(_merged(as_data(base), overrides), Rules)
    values = values_of(rules)
    for name, setting in SETTINGS.items():
        if setting.strict and values[name] != DEFAULTS[name] and not setting.when.holds(values):
            raise Refusal("setting_forbidden", field=name, name=name, given=values[name])
        if not setting.needed_for(values[name]).holds(values):
            raise Refusal("choice_needs", field=name, name=name, value=values[name])
    return rules


def _merged(base: dict[str, Any], overrides: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    for name, value in overrides.items():
        if name not in base:
            raise Refusal("no_setting", given=prefix + name, known=[prefix + one for one in base])
        setting = _DECLARED[prefix + name]
        setting.check(prefix + name, value)
        base[name] = _merged(base[name], value, f"{name}.") if isinstance(setting, Group) else value
    return base


@lru_cache(maxsize=256)
def _hand_ranking(rules: Rules) -> Ranking:
    """Pick the settings that rank hands and apply, so that games which rank alike share odds."""
    values = values_of(rules)
    return Ranking(
        **{name: values[name] for name in Ranking._fields if SETTINGS[name].when.holds(values)}
    )
