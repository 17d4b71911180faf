"""A merge of players as a table's file has it, with what it has moved. Public."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.engine.game.entries import Cents
from scorekeeper.formats.checking import Id, conform
from scorekeeper.formats.game_file import read_moment
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.sync_info import SyncInfo
from scorekeeper.refusal import Refusal

MOST_MERGES = 1000


class PaidBetween(Struct, frozen=True, forbid_unknown_fields=True):
    """A payment between the two, which moves no money while they are one."""

    id: Id
    # Whether it was the merged player who paid.
    outward: bool
    amount: Cents
    at: str
    undone: bool = False
    sync: SyncInfo | None = None


class MergeNote(Struct, frozen=True, forbid_unknown_fields=True):
    """In a file with no `sync`: what a merge did to wallets and handles. Players go by `id`."""

    gone: str
    kept: str
    # Each member's holder, in the wallets of those two.
    holders_before: dict[str, str] = {}
    holders_after: dict[str, str] = {}
    handles_of_gone: Handles = Handles()
    handles_inherited: Handles = Handles()


class Merge(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Players, games and payments go by their `id`."""

    player: Id
    into: Id
    # In these, the two have changed seats.
    games: tuple[Id, ...] = ()
    paid: tuple[Id, ...] = ()
    received: tuple[Id, ...] = ()
    between: tuple[PaidBetween, ...] = ()
    wallets: MergeNote | None = None


def read_merge(data: object) -> Merge:
    merge = conform(data, Merge)
    for paid in merge.between:
        read_moment(paid.at, "at")
    return replace(merge, wallets=merge.wallets and _cleaned(merge.wallets, merge))


def _cleaned(note: MergeNote, merge: Merge) -> MergeNote:
    """Hold a note to the rules for wallets and handles, since what it says is stored."""
    members, holders = note.holders_before.keys(), set(note.holders_before.values())
    if (note.gone, note.kept) != (merge.player, merge.into) or members & holders:
        raise Refusal("merge_impossible")
    return replace(note, handles_of_gone=note.handles_of_gone.cleaned())


def check_order(merges: Sequence[Merge], remaining: Iterable[str | None]) -> None:
    """Refuse a merge into somebody who was no player then. `remaining` still are players."""
    there = set(remaining)
    for merge in reversed(merges):
        if merge.into not in there or merge.player in there:
            raise Refusal("merge_impossible")
        there.add(merge.player)
