"""Setting who settles as one, and where a player is paid."""

from collections.abc import Mapping

from msgspec.structs import replace

from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.wallets import Wallet, check_apart, wallets_by_name
from scorekeeper.refusal import Stale
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.parts import pay_handles, plans, wallets
from scorekeeper.store.roster import Roster


def set_wallet(
    access: Access,
    asked: Wallet,
    in_place_of: int | None = None,
    seen: Mapping[int, int] | None = None,
) -> None:
    """Replace its holder's wallet, and that of the player `in_place_of`, whose it was before.

    `seen` is each member's holder as a page showed it. Wallets changed since are not replaced.
    """
    table_id = access.table_id
    with writing(access) as write:
        roster, before = Roster(table_id), wallets.holders(table_id)
        wallet = asked.spelled(lambda name: roster.meant(name).name)
        holder_id = roster.named(wallet.holder).id
        replaced = (holder_id, in_place_of)
        others = {one: by for one, by in before.items() if by not in replaced}
        check_apart(wallet, wallets_by_name(others, roster.names))
        after = others | {roster.named(name).id: holder_id for name in wallet.members}
        write.repeated = after == before
        if write.repeated:
            return
        if seen is not None and any(by in replaced for _, by in seen.items() ^ before.items()):
            raise Stale("wallet_changed")
        wallets.set_holders(table_id, after)
        plans.replan(table_id)


def set_handles(access: Access, player_id: int, typed: Mapping[str, str]) -> None:
    """Change the handles that `typed` names, and leave the player's others as they are."""
    with writing(access):
        person = Roster(access.table_id).person(player_id)
        before = pay_handles.handles(access.table_id).get(person.id, Handles())
        pay_handles.put_handles(access.table_id, person.id, replace(before, **typed).cleaned())
