"""Who showed what in a round, and what came of it. `wording` turns these into sentences."""

from typing import Literal

from msgspec import Struct

from scorekeeper.engine.cards.ranking import Worth
from scorekeeper.engine.scoring.scores import Seat, Seats

Rule = Literal[
    "drawn",
    "all_out",
    "all_tied",
    "fire",
    "blitz",
    "knocker_lowest",
    "knocker_tied",
    "lowest",
    "pot",
    "points",
]


class Showdown(Struct, frozen=True):
    players: Seats
    knocker: Seat | None
    lowest: Seats = ()
    highest: Seats = ()
    blitz: Seats = ()
    fire: Seats = ()
    # Best first, when the round was told by hands.
    worths: dict[Seat, Worth] | None = None
    # Those tied at an end that counts, whom their cards would have parted.
    unbroken: Seats = ()
    # Those at such an end, on the same total, whom their cards did part.
    parted: Seats = ()


class Outcome(Struct, frozen=True):
    rule: Rule
    showdown: Showdown
    # Lives owed, chips taken from the pot, or points scored.
    amounts: dict[Seat, int] = {}
    places: dict[Seat, str] = {}
    # Whether anyone owed more lives than they had.
    unpaid: bool = False

    @property
    def costs_everyone(self) -> bool:
        """Say whether all the others pay, so that it does not matter who was lowest."""
        return self.rule in ("fire", "blitz")

    @property
    def drawn(self) -> bool:
        return self.rule in ("drawn", "all_out")
