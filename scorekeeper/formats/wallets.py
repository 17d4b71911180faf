"""Shared wallets, as the API and a table's file have them."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import Struct

from scorekeeper.formats.checking import Name, Names
from scorekeeper.refusal import Refusal, blaming_field

P = TypeVar("P")


class Wallet(Struct, frozen=True, forbid_unknown_fields=True):
    holder: Name
    members: Names = ()

    def spelled(self, spell: Callable[[str], str]) -> "Wallet":
        """With the table's own spellings. To list the holder, or anyone twice, adds nothing."""
        with blaming_field("holder"):
            holder = spell(self.holder)
        with blaming_field("members"):
            members = dict.fromkeys(map(spell, self.members))
        return Wallet(holder, tuple(name for name in members if name != holder))


def check_apart(wallet: Wallet, others: Iterable[Wallet]) -> None:
    """A player is in one wallet at most."""
    for other in others:
        taken = {other.holder, *other.members} if other.members else set()
        for name in (wallet.holder, *wallet.members) if wallet.members else ():
            if name == other.holder and name in taken:
                raise Refusal("holds_a_wallet", field="members", player=name)
            if name in taken:
                field = "holder" if name == wallet.holder else "members"
                raise Refusal("in_a_wallet", field=field, player=name, holder=other.holder)


def members_by_holder(holders: Mapping[P, P]) -> dict[P, list[P]]:
    found: dict[P, list[P]] = {}
    for member, holder in holders.items():
        found.setdefault(holder, []).append(member)
    return found


def wallets_by_name(holders: Mapping[P, P], names: Mapping[P, str]) -> list[Wallet]:
    return [
        Wallet(names[holder], tuple(names[one] for one in members))
        for holder, members in members_by_holder(holders).items()
    ]
