"""What the reader of a spreadsheet is told, and what it finds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Literal, NamedTuple

from scorekeeper.formats.spreadsheets.dates import Order
from scorekeeper.formats.spreadsheets.passed_over import PassedOver
from scorekeeper.refusal import Refusal

Numbers = Literal["money", "places", "points"]


class Context(NamedTuple):
    """What the reader is told besides the file."""

    currency: str
    # In the table's time zone.
    now: datetime
    # For where the file does not say.
    numbers: Numbers | None = None
    dates: Order | None = None
    # Finds the table's spelling of a name, if it has such a player.
    spelling: Callable[[str], str | None] = lambda _name: None


class SheetGame(NamedTuple):
    # A `datetime` without a zone, if the time is given.
    started: date
    places: list[list[str]]
    nets: dict[str, int]
    # By each player's name, its `look_of` as the file has it, which no rename or merge changes.
    looks: dict[str, str]
    # The cell that may name which game was played, and the game's id in our own export.
    title: str
    own_id: str


@dataclass
class Reading:
    games: list[SheetGame] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)
    # What the file leaves open, "numbers" or "dates", each with a cell that shows it.
    open: dict[str, str] = field(default_factory=dict)
    unanswered: list[str] = field(default_factory=list)
    passed_over: PassedOver = field(default_factory=PassedOver)

    def check(self) -> None:
        """Refuse unless every row has been read."""
        if "numbers" in self.unanswered:
            raise Refusal("numbers_unknown", field="numbers")
        if "dates" in self.unanswered:
            raise Refusal("dates_unknown", field="dates", given=self.open["dates"])
        if self.faults:
            raise self.faults[0]
        if not self.games:
            raise Refusal("no_results")


def day_of(started: date) -> date:
    return started.date() if isinstance(started, datetime) else started
