"""The ways in which one line of the plan can be paid."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.formats.iban import in_fours
from scorekeeper.formats.pay_handles import Handles
from scorekeeper.formats.pay_links import PayLink, iban_for, pay_links
from scorekeeper.store.parts.plans import Line
from scorekeeper.web.shared.context import access


class Ways(NamedTuple):
    links: list[PayLink]
    # In groups of four. Empty if there is none, or the table's currency has no use for it.
    iban: str
    account_name: str


def ways_to_pay(line: Line, names: Mapping[int, str], handles: Mapping[int, Handles]) -> Ways:
    table = access()
    theirs = handles.get(line.payee_id, Handles()) if line.owed else Handles()
    return Ways(
        pay_links(theirs, line.owed, table.currency, table.name),
        in_fours(iban_for(theirs, table.currency)),
        theirs.account_name or names[line.payee_id],
    )
