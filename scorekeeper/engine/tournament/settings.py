"""A tournament's settings."""

from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from scorekeeper.engine.game.entries import IN_CENTS, MOST_CENTS
from scorekeeper.engine.rules.presets import DEFAULT_GAME, PRESETS, preset_for
from scorekeeper.engine.rules.settings import MOST_SEATS, Rules, overridden
from scorekeeper.refusal import Refusal

MOST_ENTRANTS, MOST_PRIZES, MOST_POINTS = 200, 20, 1000
SMALLEST_GROUP, MOST_SITTINGS, MOST_GAMES_IN_A_SITTING = 3, 20, 10
DrawBy = Literal["lots", "standing"]
DRAWS: tuple[DrawBy, ...] = get_args(DrawBy)


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    game: Annotated[str, Meta(extra_json_schema={"enum": list(PRESETS)})] = DEFAULT_GAME
    # Once stored, every setting of the game, as plain data.
    rules: dict[str, Any] = {}
    size: Annotated[int, Meta(ge=SMALLEST_GROUP, le=MOST_SEATS)] = 4
    sittings: Annotated[int, Meta(ge=1, le=MOST_SITTINGS)] = 3
    games: Annotated[int, Meta(ge=1, le=MOST_GAMES_IN_A_SITTING)] = 1
    draw: Annotated[str, Meta(extra_json_schema={"enum": list(DRAWS)})] = "lots"
    points: Annotated[tuple[int, ...], Meta(extra={"holds": "numbers"})] = ()
    fee: Annotated[int, Meta(ge=0, le=MOST_CENTS, description=IN_CENTS)] = 0
    prizes: Annotated[tuple[int, ...], Meta(description=IN_CENTS, extra={"holds": "numbers"})] = ()

    @property
    def game_rules(self) -> Rules:
        return overridden(preset_for(self.game).rules, self.rules)

    def check(self) -> None:
        """Refuse what the fields' types let through."""
        if self.size > (seats := self.game_rules.most_seats):
            raise Refusal("group_too_large", field="size", most=seats)
        if self.draw not in DRAWS:
            raise Refusal("wrong_choice", field="draw", name="draw", given=self.draw, choices=DRAWS)
        steps = pairwise((MOST_POINTS, *self.points, 0))
        if not 2 <= len(self.points) <= MOST_SEATS or any(high < low for high, low in steps):
            raise Refusal("wrong_points", field="points", most=MOST_SEATS, highest=MOST_POINTS)
        if len(self.prizes) > MOST_PRIZES or not all(0 <= one <= MOST_CENTS for one in self.prizes):
            raise Refusal("wrong_prizes", field="prizes", most=MOST_PRIZES, highest=MOST_CENTS)


def usual_points(size: int) -> tuple[int, ...]:
    return tuple(range(size, 0, -1))
