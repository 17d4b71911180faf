"""What each seat holds, and who is still in: the part of a game's state that scoring changes."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

# A seat's number in its game, as text. Who sits there is known only at the edge.
Seat = Annotated[str, Meta(extra={"holds": "seat"})]
Seats = Annotated[tuple[str, ...], Meta(extra={"holds": "seats"})]
Status = Literal["in", "county", "out", "left"]
STILL_IN = ("in", "county")


class Scores(Struct):
    """Each seat's score and status, in seat order. Only a fresh `copy` is ever changed."""

    score: dict[Seat, int]
    status: dict[Seat, Status]
    bought: dict[Seat, int]
    ante: int | None = None
    # Whether reaching zero lives still earns the county.
    county_open: bool = False
    pot: int = 0

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat, status in self.status.items() if status in STILL_IN]

    def copy(self) -> Self:
        return replace(
            self, score=self.score.copy(), status=self.status.copy(), bought=self.bought.copy()
        )

    def pay(self, seat: Seat, owed: int) -> None:
        """Move tokens to the pot; nobody pays more than they hold."""
        paid = min(owed, self.score[seat])
        self.score[seat] -= paid
        self.pot += paid
