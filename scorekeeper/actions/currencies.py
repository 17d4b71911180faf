"""Giving a table another currency, which converts nothing."""

from scorekeeper.formats.currencies import decimals
from scorekeeper.refusal import Refusal
from scorekeeper.store.access import full_access
from scorekeeper.store.amounts import items_with_amounts


def check_change(table_id: int, new: str, agreed: str) -> None:
    """Refuse a currency that would misstate the amounts, or that the keeper has not `agreed` to."""
    old = full_access(table_id).currency
    if new == old:
        return
    counting = items_with_amounts(table_id)
    if counting and decimals(old) != decimals(new):
        raise Refusal("currency_with_other_decimals", field="currency", old=old, new=new)
    if agreed != new and (counting or items_with_amounts(table_id, taken_back=True)):
        raise Refusal("currency_unconfirmed", field="currency", old=old, new=new)
