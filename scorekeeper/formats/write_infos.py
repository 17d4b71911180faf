"""Which write put each entry in a game, and when it was played."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.engine.game.changes import Change, Correct, Insert
from scorekeeper.engine.game.history import fold
from scorekeeper.engine.game.state import Setup
from scorekeeper.formats.checking import Id, Moment


class WriteInfo(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    # None for an entry that arrived in a file without one.
    id: Id | None = None
    at: Moment


def write_infos_of_log(
    setup: Setup, changes: Sequence[Change], infos: Sequence[WriteInfo]
) -> tuple[WriteInfo, ...]:
    """Pick, from one info for each change, those of the entries that are left standing."""
    # Folding carries an entry's note wherever the entry goes, so the note can say whose it was.
    numbered = [_noted(change, str(number)) for number, change in enumerate(changes)]
    return tuple(infos[int(entry.note or "")] for entry in fold(setup, numbered).log)


def _noted(change: Change, note: str) -> Change:
    if isinstance(change, Correct | Insert) and change.entry is not None:
        return replace(change, entry=replace(change.entry, note=note))
    return replace(change, note=note)
