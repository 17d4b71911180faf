"""The entries of a game's log, as files and the API spell them."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from scorekeeper.cards.deck import codes
from scorekeeper.cards.spelling import read_hand
from scorekeeper.phrases import listed, quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.settings import MOST_TOKENS, Tokens
from scorekeeper.rules.shapes import (
    Cents,
    Flag,
    MaybeCents,
    MaybeName,
    Name,
    Names,
    an_object,
    conform,
)

LONGEST_NOTE = 200
ROUND_LISTS = ("lowest", "highest", "blitz", "fire", "away")
Spell = Callable[[str], str]
Hand = int | float | str


class Noted(
    Struct,
    frozen=True,
    kw_only=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="type",
    tag=str.lower,
):
    note: Annotated[
        Annotated[str, Meta(max_length=LONGEST_NOTE)] | None,
        Meta(description="text of at most 200 characters"),
    ] = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Round(Noted, frozen=True):
    knocker: MaybeName = None
    lowest: Names = ()
    highest: Names = ()
    blitz: Names = ()
    fire: Names = ()
    hands: Annotated[
        dict[str, Hand] | None,
        Meta(description='an object with a total or three cards for each name, like {"Ann": 24}'),
    ] = None
    drawn: Flag = False
    away: Names = ()


class Join(Noted, frozen=True):
    player: Name
    after: MaybeName = None
    score: Annotated[int | None, Meta(description="a whole number")] = None


class Rebuy(Noted, frozen=True):
    player: Name
    amount: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_TOKENS)] | None,
        Meta(description="a whole number from 1 to 10,000"),
    ] = None


class Leave(Noted, frozen=True):
    player: Name


class Penalty(Noted, frozen=True):
    player: Name
    amount: Tokens


class Dealer(Noted, frozen=True):
    player: Name


class Bet(Noted, frozen=True):
    player: Name
    taker: Name
    on: Name
    amount: Cents
    taker_amount: MaybeCents = None

    @property
    def against(self) -> int:
        return self.taker_amount or self.amount


class End(Noted, frozen=True):
    pass


Entry = Round | Join | Rebuy | Leave | Penalty | Dealer | Bet | End
N = TypeVar("N", bound=Noted)


def by_type(shapes: Any) -> dict[str, Any]:
    return {shape.__struct_config__.tag: shape for shape in get_args(shapes)}


ENTRY_TYPES: dict[str, type[Entry]] = by_type(Entry)


def read_typed(data: object, types: Mapping[str, type[N]]) -> N:
    fields = an_object(data, "an entry")
    kind = fields.get("type")
    if not isinstance(kind, str) or kind not in types:
        problem = (
            f"There is no entry type {quoted(kind)}" if "type" in fields else "“type” is missing"
        )
        raise Refusal(f"{problem}: use {listed(types, 'or')}.")
    return conform(fields, types[kind], f"the {kind} entry")


def read_entry(data: object) -> Entry:
    entry: Entry = read_typed(data, ENTRY_TYPES)
    if isinstance(entry, Round) and entry.hands:
        return replace(
            entry, hands={name: _plain(name, hand) for name, hand in entry.hands.items()}
        )
    return entry


def respelled(entry: Entry, spell: Spell) -> Entry:
    """The same entry with every name passed through `spell`."""
    changed: dict[str, Any] = {}
    for field in entry.__struct_fields__:
        value = getattr(entry, field)
        if not value and value != "":
            continue
        if field in ("knocker", "player", "after", "taker", "on"):
            changed[field] = spell(value)
        elif field in ROUND_LISTS:
            changed[field] = tuple(map(spell, value))
        elif field == "hands":
            changed[field] = {spell(name): hand for name, hand in value.items()}
            if len(changed[field]) < len(value):
                raise Refusal("“hands” gives one player's hand twice.")
    return replace(entry, **changed)


def _plain(name: str, hand: Hand) -> Hand:
    """One spelling for storage, so that no later card reader can change what a game meant."""
    if isinstance(hand, str):
        total = (
            hand.replace("1/2", "½").replace(" ½", "½").strip().replace("½", ".5").replace(",", ".")
        )
        if total.isascii() and len(total) < 6 and total.replace(".", "", 1).isdigit():
            hand = float(total)
        else:
            try:
                return codes(read_hand(hand))
            except Refusal as refusal:
                raise Refusal(f"The hand of {quoted(name)}: {refusal}", field=name) from None
    return int(hand) if isinstance(hand, float) and hand.is_integer() else hand
