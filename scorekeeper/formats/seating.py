"""The edge between names and seats.

A name is matched to its seat once, on the way in. Logs are stored, folded and played by seat, and
a name is looked up only where it is shown or written to a file.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from scorekeeper.engine.game.changes import C, reseated
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.formats.names import NameIndex, clean_name
from scorekeeper.refusal import Refusal


@dataclass
class Seating:
    """Who has which seat number in one game. Numbers are given once, and never move."""

    names: dict[Seat, str] = field(default_factory=dict)
    # At a table: gives its spelling of a name, or refuses it. A game by itself has only its seats.
    spell: Callable[[str], str] | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        self._seats = NameIndex((name, seat) for seat, name in self.names.items())

    def seat(self, typed: str) -> Seat:
        """Find a name's seat, or number a new one. Whether it may play is for the rules."""
        found = self._seats.exactly(typed) if self.spell else self._seats.find(typed)
        return found or self.introduce(typed)

    def introduce(self, typed: str) -> Seat:
        """Give a name a seat of its own, even beside a look-alike."""
        name = (self.spell or clean_name)(typed)
        if not (seat := self._seats.exactly(name)):
            seat = str(len(self.names) + 1)
            self.names[seat] = name
            self._seats.add(name, seat)
        return seat

    def seated(self, by_name: C) -> C:
        return reseated(by_name, self.seat)

    def named(self, by_seat: C) -> C:
        return reseated(by_seat, self.names.__getitem__)

    def seated_setup(self, by_name: Setup) -> Setup:
        return by_name.reseated(self.seat)

    def named_setup(self, by_seat: Setup) -> Setup:
        return by_seat.reseated(self.names.__getitem__)

    @contextmanager
    def naming_refusals(self) -> Iterator[None]:
        """Replace the seats in any refusal from this block with the players' names."""
        try:
            yield
        except Refusal as refusal:
            facts = refusal.facts
            if "seat" in facts:
                facts["player"] = self.names[facts.pop("seat")]
            if "seats" in facts:
                facts["players"] = [self.names[seat] for seat in facts.pop("seats")]
            raise
