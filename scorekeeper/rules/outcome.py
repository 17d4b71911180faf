"""Why a round went as it did: data that `narration` turns into sentences."""

from typing import Literal

from msgspec import Struct

from scorekeeper.rules.showing import Showing

Rule = Literal[
    "drawn", "all_out", "fire", "blitz", "knocker_lowest", "knocker_tied", "lowest", "pot", "points"
]


class Outcome(Struct, frozen=True):
    rule: Rule
    showing: Showing
    # Lives owed, chips taken from the pot, or points scored.
    amounts: dict[str, int] = {}
    places: dict[str, str] = {}

    @property
    def knock_held(self) -> bool | None:
        """Whether the knock came off; None when there was none to judge."""
        knocker = self.showing.knocker
        if knocker is None or self.rule in ("drawn", "all_out"):
            return None
        if self.rule in ("pot", "points"):
            return knocker in self.showing.highest
        return not self.amounts.get(knocker)
