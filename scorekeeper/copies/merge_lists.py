"""Takes a file's merges of players apart again.

A file shows games and payments under the player who stays, and each merge lists those that it has
moved. A copy has them under the player whom they first named.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from scorekeeper.copies.payments import Payment
from scorekeeper.formats.merges import Merge, MergeNote, PaidBetween


def first_players(merges: Sequence[Merge]) -> Callable[[str, str], str]:
    """Make a function from a game's id, and a player shown in it, to the player first named."""
    swaps: dict[str, list[dict[str, str]]] = {}
    for merge in reversed(merges):
        for game_id in {*merge.games}:
            swaps.setdefault(game_id, []).append(
                {merge.player: merge.into, merge.into: merge.player}
            )

    def first_player(game_id: str, player: str) -> str:
        for swap in swaps.get(game_id, ()):
            player = swap.get(player, player)
        return player

    return first_player


def first_payments(
    merges: Sequence[Merge], shown: dict[str, Payment], seconds: Callable[[str], int]
) -> tuple[dict[str, Payment], dict[str, PaidBetween]]:
    """Give payments back to those first named. Also returns those that a merge had left out."""
    payments, left_out = dict(shown), {}
    for merge in reversed(merges):
        for side, moved in (("payer", merge.paid), ("payee", merge.received)):
            for one in moved:
                ends = (payments[one].payer, payments[one].payee) if one in payments else ()
                if ends and getattr(payments[one], side) == merge.into and merge.player not in ends:
                    payments[one] = replace(payments[one], **{side: merge.player})
        for paid in merge.between:
            if paid.id not in payments:
                ends = (merge.player, merge.into) if paid.outward else (merge.into, merge.player)
                payments[paid.id] = Payment(paid.id, *ends, paid.amount, seconds(paid.at))
                left_out[paid.id] = paid
    return payments, left_out


def give_back(merges: Sequence[Merge], values: dict[str, dict[str, Any]]) -> None:
    """Return wallets and pay handles to the players whose they were, by the merges' notes.

    `values` has each player's facts, and is changed in place.
    """
    for merge in reversed(merges):
        if note := merge.wallets:
            _give_back_wallets(note, values)
            ours, theirs = values[merge.into], values[merge.player]
            for field, handle in asdict(note.handles_of_gone).items():
                if inherited := getattr(note.handles_inherited, field):
                    # One that has been changed or cleared since is gone for good.
                    if ours.get(field) == inherited:
                        ours[field], theirs[field] = "", inherited
                elif handle and ours.get("iban" if field == "account_name" else field):
                    theirs[field] = handle


def _give_back_wallets(note: MergeNote, values: dict[str, dict[str, Any]]) -> None:
    before, after = note.holders_before, note.holders_after
    touched = {note.gone, note.kept, *before, *before.values()}
    now = {one: facts["wallet"] for one, facts in values.items() if facts.get("wallet")}
    unchanged = after == {one: by for one, by in now.items() if {one, by} & touched}
    if unchanged and touched <= values.keys():
        for one in before.keys() | after.keys():
            values[one]["wallet"] = before.get(one, "")
