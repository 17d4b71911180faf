"""A hand's address. It is public, and holds the cards and the rules, never a table's key."""

import json
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from scorekeeper.rules.presets import DEFAULT_GAME, PRESETS, preset_for
from scorekeeper.rules.settings import MOST_SEATS, Rules, differences, overridden, read_overrides

PATH = "/hand"
# `scoring` is here because it decides whether fire is allowed.
_HAND_SETTINGS = (
    "ranking", "deck", "three_of_a_kind", "fire", "best_three", "ace_two_three",
    "exchange", "scoring",
)  # fmt: skip


@dataclass(frozen=True)
class HandAddress:
    game: str = DEFAULT_GAME
    rule: tuple[str, ...] = ()
    # The game that `rule` belongs to, so that a look at another game does not lose it.
    house: str = ""
    cards: str = ""
    widow: str | None = None
    against: tuple[str, ...] = ()
    back: str = ""

    @classmethod
    def of(cls, query: MultiDict[str, str]) -> "HandAddress":
        game, rule = query.get("game", DEFAULT_GAME), tuple(query.getlist("rule"))
        return cls(
            game,
            rule,
            query.get("house", game) if rule else "",
            query.get("cards", ""),
            query.get("widow"),
            tuple(query.getlist("against")[: MOST_SEATS - 1]),
            query.get("back", ""),
        )

    @property
    def rules(self) -> Rules:
        preset = preset_for(self.game).rules
        return (
            overridden(preset, read_overrides(list(self.rule)))
            if self.house == self.game
            else preset
        )

    @property
    def url(self) -> str:
        query = {
            "game": self.game,
            "rule": self.rule,
            "house": self.house if self.rule and self.house != self.game else (),
            "cards": self.cards or (),
            "widow": () if self.widow is None else self.widow,
            "against": self.against,
            "back": self.back or (),
        }
        return f"{PATH}?{urlencode(query, doseq=True)}"


@lru_cache(maxsize=256)
def address_of_rules(game: str, rules: Rules) -> str:
    rule = tuple(
        f"{name}={value if isinstance(value, str) else json.dumps(value)}"
        for name, value in differences(PRESETS[game].rules, rules).items()
        if name in _HAND_SETTINGS
    )
    return HandAddress(game, rule, game).url
