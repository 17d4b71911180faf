"""Who settles for whom, which is a fact about each member."""

from collections.abc import Mapping

from scorekeeper.store.parts.players import StoredPlayers


def holders(table_id: int) -> dict[int, int]:
    """Find each member's holder."""
    stored = StoredPlayers(table_id)
    found = stored.known.holders(stored.merges)
    return {stored.row_id[member]: stored.row_id[holder] for member, holder in found.items()}


def set_holders(table_id: int, holders: Mapping[int, int]) -> None:
    """Stamp only what differs, so that another copy's change to another wallet still counts."""
    stored = StoredPlayers(table_id)
    after = {stored.public_id[one]: stored.public_id[holder] for one, holder in holders.items()}
    # Again, because a merged player's wallet shows only once the player who stays is in none.
    while (before := stored.known.wanted_holders(stored.merges)) != after:
        for member in before.keys() | after.keys():
            if before.get(member) != after.get(member):
                stored.set_facts(member, wallet=after.get(member, ""))
                for merged in stored.merged_into(member):
                    stored.set_facts(merged, wallet="")
        stored = StoredPlayers(table_id)
