"""Where each of a table's players can be paid. Each handle is a fact about its player."""

from msgspec.structs import asdict

from scorekeeper.formats.pay_handles import Handles
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.store.uploads import drop_upload


def handles(table_id: int) -> dict[int, Handles]:
    """Find the handles of the players who have given any."""
    stored = StoredPlayers(table_id)
    return {
        stored.row_id[one]: theirs for one, theirs in stored.known.handles(stored.merges).items()
    }


def put_handles(table_id: int, player_id: int, after: Handles) -> None:
    """Record those that differ, leaving no trace of what they were."""
    stored, before = StoredPlayers(table_id), asdict(handles(table_id).get(player_id, Handles()))
    changed = {field: text for field, text in asdict(after).items() if text != before[field]}
    if "iban" in changed:
        changed["account_name"] = after.account_name
    stored.set_facts(player := stored.public_id[player_id], **changed)
    for merged in stored.merged_into(player):
        stored.set_facts(merged, **dict.fromkeys(changed, ""))
    drop_upload(table_id)
