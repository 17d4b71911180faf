"""Setting who settles as one, and where a player is paid."""

from collections.abc import Mapping

from msgspec.structs import replace

from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.wallets import Wallet, check_apart
from scorekeeper.store import journal, pay_handles, payments, wallets
from scorekeeper.store.access import Access
from scorekeeper.store.players import Roster
from scorekeeper.store.transactions import writing


def set_wallet(access: Access, asked: Wallet, in_place_of: int | None = None) -> None:
    """Replaces its holder's wallet, and that of the player `in_place_of`, who held it before."""
    table_id = access.table_id
    with writing(access) as write:
        roster, before = Roster(table_id), wallets.holders(table_id)
        wallet = asked.spelled(lambda name: roster.meant(name).name)
        holder_id = roster.named(wallet.holder).id
        others = {one: by for one, by in before.items() if by not in (holder_id, in_place_of)}
        check_apart(wallet, wallets.by_name(others, roster.names))
        after = others | {roster.named(name).id: holder_id for name in wallet.members}
        write.repeated = after == before
        if not write.repeated:
            wallets.set_holders(table_id, after)
            payments.replan(table_id)


def set_handles(access: Access, player_id: int, typed: Mapping[str, str]) -> None:
    """Handles that `typed` does not name stay as they are."""
    with writing(access):
        person = Roster(access.table_id).person(player_id)
        before = pay_handles.handles(access.table_id).get(person.id, Handles())
        journal.empty_on_commit()
        pay_handles.put_handles({person.id: replace(before, **typed).cleaned()})
