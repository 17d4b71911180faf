"""The settings that make up a game's rules. Every game is one value of `Rules`."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from scorekeeper.cards.ranking import Ranking
from scorekeeper.phrases import quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.shapes import Flag, between, conform

MOST_SEATS = 12
MOST_LIVES = 20
MOST_TOKENS = 10_000

Tokens = Annotated[int, between(1, MOST_TOKENS)]
_Place = Annotated[int, between(0, 100)]
_OneOrTwo = Annotated[int, between(1, 2)]


class Points(Struct, frozen=True, forbid_unknown_fields=True):
    highest: _Place = 3
    middle: _Place = 2
    lowest: _Place = 1
    blitz: _Place = 6


class KnockerPoints(Struct, frozen=True, forbid_unknown_fields=True):
    highest: _Place = 3
    middle: _Place = 1
    lowest: _Place = 0


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """Stored games lack any setting added later, so its default must mean "as before"."""

    ranking: Annotated[Literal["suit", "brag"], Meta(description="suit or brag")] = "suit"
    deck: Annotated[Literal[52, 32, 104], Meta(description="52, 32 or 104")] = 52
    three_of_a_kind: Annotated[int | float | None, Meta(description="null, 30 or 30.5")] = None
    fire: Flag = False
    best_three: Annotated[Literal["aces", "threes"], Meta(description="aces or threes")] = "aces"
    ace_two_three: Annotated[
        Literal["lowest", "second", "highest"], Meta(description="lowest, second or highest")
    ] = "lowest"
    exchange: Annotated[
        Literal["one", "one_or_all", "any"], Meta(description="one, one_or_all or any")
    ] = "one"
    scoring: Annotated[
        Literal["lives", "pot", "points"], Meta(description="lives, pot or points")
    ] = "lives"
    token_value: Annotated[int, between(0, 1_000_000)] = 0
    side_bets: Flag = False
    lives: Annotated[int, between(1, MOST_LIVES)] = 3
    county: Annotated[
        Literal["everyone", "first", "none"], Meta(description="everyone, first or none")
    ] = "everyone"
    knocker_loses: _OneOrTwo = 1
    tied_knocker_loses: Annotated[int, between(0, 2)] = 0
    tied_others_lose: Annotated[int, between(0, 1)] = 1
    blitz: Annotated[
        Literal["others_pay", "lowest_pays"], Meta(description="others_pay or lowest_pays")
    ] = "others_pay"
    blitzed_knocker_loses: _OneOrTwo = 1
    chips: Tokens = 10
    ante: Tokens = 1
    ante_doubles: Flag = False
    rebuys: Flag = False
    blitz_bonus: Annotated[int, between(0, MOST_TOKENS)] = 0
    target: Tokens = 31
    points: Points = Points()
    knocker_points: KnockerPoints = KnockerPoints()

    @property
    def hand_ranking(self) -> Ranking:
        if self.ranking == "brag":
            return Ranking(brag=True, best_three=self.best_three, ace_two_three=self.ace_two_three)
        return Ranking(deck=self.deck, three_of_a_kind=self.three_of_a_kind, fire=self.fire)

    @property
    def most_seats(self) -> int:
        return 9 if self.deck == 32 else MOST_SEATS

    @property
    def starting_score(self) -> int:
        return {"lives": self.lives, "pot": self.chips, "points": 0}[self.scoring]

    @property
    def stake(self) -> int:
        """The cents that one unit of score is worth."""
        return 0 if self.scoring == "points" else self.token_value


def as_data(rules: Rules) -> dict[str, Any]:
    settings: dict[str, Any] = msgspec.to_builtins(rules)
    return settings


def differences(base: Rules, rules: Rules) -> dict[str, Any]:
    """The overrides that turn `base` into `rules`."""
    before = as_data(base)
    return {name: value for name, value in as_data(rules).items() if value != before[name]}


def overridden(base: Rules, overrides: Mapping[str, Any]) -> Rules:
    settings = as_data(base)
    for name, value in overrides.items():
        in_part = isinstance(value, dict) and isinstance(settings.get(name), dict)
        settings[name] = settings[name] | value if in_part else value
    rules = conform(settings, Rules, "the rules", "setting")
    if rules.three_of_a_kind not in (None, 30, 30.5):
        raise Refusal(
            f"“three_of_a_kind” must be null, 30 or 30.5, not {quoted(rules.three_of_a_kind)}.",
            field="three_of_a_kind",
        )
    if rules.ranking == "brag" and rules.deck != 52:
        raise Refusal(f"Brag ranking needs a “deck” of 52, not {rules.deck}.", field="deck")
    if rules.fire and (rules.ranking, rules.scoring) != ("suit", "lives"):
        raise Refusal("“fire” is only played with lives and suit ranking.", field="fire")
    return rules


def read_overrides(typed: list[str]) -> dict[str, Any]:
    """Read settings typed as NAME=VALUE, or as points.highest=4 for one of a table."""
    overrides: dict[str, Any] = {}
    for pair in typed:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Refusal(f"Write a rule as NAME=VALUE, such as lives=4, not {quoted(pair)}.")
        try:
            value = msgspec.json.decode(text.lower().replace("½", ".5").encode(errors="replace"))
        except (msgspec.DecodeError, RecursionError):
            value = None if (name, text.lower()) == ("three_of_a_kind", "none") else text
        name, dot, place = name.replace("-", "_").partition(".")
        if dot:
            earlier = overrides.get(name)
            value = (earlier if isinstance(earlier, dict) else {}) | {place: value}
        overrides[name] = value
    return overrides
