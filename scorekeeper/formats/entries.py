"""Reads an entry or a change as files, forms and the API give it, still by name."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.engine.cards.deck import codes
from scorekeeper.engine.game.changes import Change, Resetup
from scorekeeper.engine.game.entries import Entry, Hand, Round
from scorekeeper.formats.checking import an_object, conform
from scorekeeper.formats.names import clean_names
from scorekeeper.formats.typed_cards import ENGLISH_CARDS, CardReader
from scorekeeper.refusal import Refusal

L = TypeVar("L", bound=Struct)


def _by_type(shapes: Any) -> dict[str, Any]:
    return {shape.__struct_config__.tag: shape for shape in get_args(shapes)}


ENTRY_TYPES: dict[str, type[Entry]] = _by_type(Entry)
_CHANGE_TYPES: dict[str, type[Change]] = _by_type(Change)


def read_entry(data: object, cards: CardReader = ENGLISH_CARDS) -> Entry:
    entry: Entry = read_by_type(an_object(data), ENTRY_TYPES)
    if isinstance(entry, Round) and entry.hands:
        hands = {name: _read_hand(name, hand, cards) for name, hand in entry.hands.items()}
        return replace(entry, hands=hands)
    return entry


def read_change(data: object) -> Change:
    fields = an_object(data)
    entry_type = fields.get("type")
    if isinstance(entry_type, str) and entry_type in ENTRY_TYPES:
        return read_entry(fields)
    if entry_type in ("correct", "insert") and fields.get("entry") is not None:
        fields = fields | {"entry": read_entry(fields["entry"])}
    change: Change = read_by_type(fields, _CHANGE_TYPES)
    if isinstance(change, Resetup) and change.players is not None:
        return replace(change, players=clean_names(change.players))
    return change


def read_by_type(fields: dict[str, Any], types: Mapping[str, type[L]]) -> L:
    if "type" not in fields:
        raise Refusal("entry_type_missing", choices=tuple(types))
    if not isinstance(fields["type"], str) or fields["type"] not in types:
        raise Refusal("no_entry_type", given=fields["type"], choices=tuple(types))
    return conform(fields, types[fields["type"]])


def _read_hand(name: str, hand: Hand, cards: CardReader) -> Hand:
    """Read a total or cards into one spelling, so that no later reader changes a stored game."""
    if isinstance(hand, str):
        total = (
            hand.replace("1/2", "½").replace(" ½", "½").strip().replace("½", ".5").replace(",", ".")
        )
        if total.isascii() and len(total) < 6 and total.replace(".", "", 1).isdigit():
            hand = float(total)
        else:
            try:
                return codes(cards.read_hand(hand))
            except Refusal as refusal:
                raise Refusal("in_hand", given=name, reason=refusal) from None
    return int(hand) if isinstance(hand, float) and hand.is_integer() else hand
