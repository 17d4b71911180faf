"""The entries of a game's log."""

from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.engine.rules.settings import MOST_TOKENS
from scorekeeper.engine.scoring.scores import Seat, Seats
from scorekeeper.refusal import Refusal

LONGEST_NOTE = 200
MOST_CENTS = 100_000_000
ROUND_LISTS = ("lowest", "highest", "blitz", "fire", "away")
IN_CENTS = "In the smallest unit of the table's currency."
Cents = Annotated[int, Meta(ge=1, le=MOST_CENTS, description=IN_CENTS, extra={"holds": "cents"})]
_Net = Annotated[int, Meta(ge=-MOST_CENTS, le=MOST_CENTS, description=IN_CENTS)]
_Tokens = Annotated[int, Meta(ge=1, le=MOST_TOKENS)]
# A total, or the codes of three cards.
Hand = int | float | str
Reseat = Callable[[str], str]


class LogItem(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="type",
    tag=str.lower,
):
    """Anything that can be written to a game."""

    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] | None = None

    @property
    def entry_type(self) -> str:
        return str(self.__struct_config__.tag)


class Round(LogItem, frozen=True):
    knocker: Seat | None = None
    lowest: Seats = ()
    highest: Seats = ()
    blitz: Seats = ()
    fire: Seats = ()
    hands: Annotated[dict[str, Hand], Meta(extra={"holds": "hands"})] | None = None
    drawn: bool = False
    away: Seats = ()


class Join(LogItem, frozen=True):
    player: Seat
    after: Seat | None = None
    score: int | None = None


class Rebuy(LogItem, frozen=True):
    player: Seat
    amount: _Tokens | None = None


class Leave(LogItem, frozen=True):
    player: Seat


class Penalty(LogItem, frozen=True):
    player: Seat
    amount: _Tokens


class Dealer(LogItem, frozen=True):
    player: Seat


class Bet(LogItem, frozen=True):
    player: Seat
    taker: Seat
    on: Seat
    amount: Cents
    taker_amount: Cents | None = None

    @property
    def against(self) -> int:
        return self.taker_amount or self.amount


class End(LogItem, frozen=True):
    pass


class Result(LogItem, frozen=True):
    """How a game ended whose rounds nobody logged."""

    # From first to last. Those in one group tied, and those left out share last place.
    places: Annotated[tuple[Seats, ...], Meta(extra={"holds": "places"})]
    # In place of whatever the stakes would come to.
    nets: Annotated[dict[str, _Net], Meta(extra={"holds": "nets"})] | None = None


Entry = Round | Join | Rebuy | Leave | Penalty | Dealer | Bet | End | Result


def names_an_amount(item: object) -> bool:
    """Say whether an entry has cents in it, which would mean otherwise in another currency."""
    return isinstance(item, Bet) or (isinstance(item, Result) and any((item.nets or {}).values()))


def reseated_entry(entry: Entry, reseat: Reseat) -> Entry:
    """Copy an entry, with everyone in it passed through `reseat`."""
    changed: dict[str, Any] = {}
    for field in entry.__struct_fields__:
        value = getattr(entry, field)
        if value is None:
            continue
        if field in ("knocker", "player", "after", "taker", "on"):
            changed[field] = reseat(value)
        elif field in ROUND_LISTS:
            changed[field] = tuple(map(reseat, value))
        elif field == "places":
            changed[field] = tuple(tuple(map(reseat, tied)) for tied in value)
        elif field in ("hands", "nets"):
            changed[field] = {reseat(seat): theirs for seat, theirs in value.items()}
            if len(changed[field]) < len(value):
                raise (
                    Refusal("hand_given_twice") if field == "hands" else Refusal("net_given_twice")
                )
    return replace(entry, **changed)
