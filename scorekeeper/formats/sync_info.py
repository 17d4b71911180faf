"""What a table's file carries beside each thing, so that it can be merged with another copy."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from scorekeeper.formats.checking import Id

# As much as every reader of JSON takes exactly.
LAST_STAMP = 2**53 - 1
_Stamp = Annotated[int, Meta(ge=0, le=LAST_STAMP)]
_Name = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_.\-]{1,80}\Z")]


class SyncInfo(Struct, forbid_unknown_fields=True, omit_defaults=True):
    # By fact.
    stamps: dict[_Name, _Stamp] = {}
    # Of the facts that the ordinary fields do not show as they are, such as a cleared one.
    values: dict[_Name, Any] = {}
    # The rest are fields of `copies.games.Version` and `copies.payments.Payment`.
    order: _Stamp = 0
    written: _Stamp = 0
    number: _Stamp = 0
    key: Id | None = None
    # The id that it was first given, if it is shown under another.
    origin: Id | None = None
