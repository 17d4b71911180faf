"""Payments, and the balances that games and payments add up to."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from msgspec import Struct
from sqlalchemy import ColumnElement, Row, Select, bindparam, false, func, insert, select, update

from scorekeeper.copies import payments as copied
from scorekeeper.copies.merge import PAYMENT, PLAYER, Item, Key
from scorekeeper.copies.payments import ALIKE_SECONDS, shown_payments
from scorekeeper.refusal import Refusal
from scorekeeper.store import items
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games.totals import game_debts
from scorekeeper.store.models import Payment
from scorekeeper.store.parts.part import Part
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.store.tables import revision_of, stamp_of


class Paid(Struct, frozen=True):
    id: str
    payer_id: int
    payee_id: int
    amount: int
    at: int
    undone: bool = False
    line_token: str | None = None
    double_of: str | None = None


_PAID = select(Payment.client_id, *(getattr(Payment, name) for name in Paid.__struct_fields__[1:]))
# Not those between two who have been merged, nor a second mark of the same payment.
_LISTED = _PAID.where(Payment.payer_id != Payment.payee_id, Payment.double_of.is_(None))
_DERIVED = ("client_id", "payer_id", "payee_id", "undone", "double_of")


def balances(table_id: int) -> Counter[int]:
    """Add up what each player is owed, which is below zero for those who owe."""
    owed = Counter(game_debts(table_id))
    standing = select(Payment.payer_id, Payment.payee_id, func.sum(Payment.amount)).where(
        Payment.table_id == table_id, Payment.undone == false()
    )
    for payer_id, payee_id, amount in run(standing.group_by(Payment.payer_id, Payment.payee_id)):
        owed[payer_id] += int(amount)
        owed[payee_id] -= int(amount)
    return owed


def the_payment(table_id: int, payment_id: str) -> ColumnElement[bool]:
    return (Payment.table_id == table_id) & (Payment.client_id == payment_id)


def add_payment(table_id: int, paid: Paid) -> None:
    players = StoredPlayers(table_id)
    taken = _numbers_alike(table_id, paid.payer_id, paid.payee_id, paid.amount, paid.at)
    ends = players.public_id[paid.payer_id], players.public_id[paid.payee_id]
    number = next(one for one in count() if one not in taken)
    body = copied.Payment(paid.id, *ends, paid.amount, paid.at, stamp_of(table_id), number)
    _add_rows(players, [body], line_token=paid.line_token)
    items.mark_changed(table_id, Key(PAYMENT, body.key))


def set_undone(table_id: int, payment_id: str, undone: bool, line_token: str | None) -> None:
    """Undo a payment with any second marks of it, or have it count as a payment of its own."""
    row = run(select(Payment).where(the_payment(table_id, payment_id))).one()
    alike = _numbers_alike(table_id, row.payer_id, row.payee_id, row.amount, row.at)
    twice = {"twice": True} if not undone and row.number in alike else {}
    items.set_facts(table_id, Key(PAYMENT, row.key), {"undone": undone} | twice)
    doubles = select(Payment.key).where(
        Payment.table_id == table_id, Payment.double_of == payment_id
    )
    for key in run(doubles).scalars().all():
        items.set_facts(table_id, Key(PAYMENT, key), {"undone": True})
    run(update(Payment).where(Payment.id == row.id).values(line_token=line_token))
    _derive(table_id)


def find_payment(table_id: int, payment_id: str) -> Paid | None:
    return next(iter(_paid(_PAID.where(Payment.client_id == payment_id), table_id)), None)


def payments(
    table_id: int, player_id: int | None = None, skip: int = 0, most: int | None = None
) -> list[Paid]:
    """List the payments, or one player's, newest first and undone ones too."""
    query = _LISTED.offset(skip).limit(most)
    if player_id is not None:
        query = query.where((Payment.payer_id == player_id) | (Payment.payee_id == player_id))
    return _paid(query, table_id)


def doubles(table_id: int) -> list[Paid]:
    """List the payments that were marked on two copies, until a keeper says which it was."""
    doubled = _PAID.where(Payment.payer_id != Payment.payee_id, Payment.double_of.is_not(None))
    return _paid(doubled, table_id)


def changed_payments(table_id: int, since: int) -> list[Paid]:
    """List the payments that were added or changed after that revision of the table."""
    return _paid(_PAID.where(Payment.revision > since), table_id)


def paid_since(table_id: int, player_ids: Collection[int], since: int) -> bool:
    """Whether any of these players has paid or been paid since then."""
    theirs = Payment.payer_id.in_(player_ids) | Payment.payee_id.in_(player_ids)
    standing = _LISTED.where(theirs, Payment.undone == false(), Payment.at >= since)
    return bool(_paid(standing.limit(1), table_id))


def payments_on(table_id: int, line_tokens: Collection[str]) -> list[Paid]:
    return _paid(_LISTED.where(Payment.line_token.in_(line_tokens)), table_id)


def _paid(query: Select[*tuple[Any, ...]], table_id: int) -> list[Paid]:
    newest_first = Payment.at.desc(), Payment.position.desc(), Payment.key.desc()
    rows = run(query.where(Payment.table_id == table_id).order_by(*newest_first))
    return [Paid(*row) for row in rows]


def _numbers_alike(table_id: int, payer_id: int, payee_id: int, amount: int, at: int) -> set[int]:
    """Find the numbers of the payments that count, and look like this one."""
    alike = select(Payment.number).where(
        Payment.table_id == table_id,
        Payment.payer_id == payer_id,
        Payment.payee_id == payee_id,
        Payment.amount == amount,
        Payment.at.between(at - ALIKE_SECONDS, at + ALIKE_SECONDS),
        Payment.undone == false(),
    )
    return set(run(alike).scalars())


def _rows(table_id: int, keys: Sequence[str] | None = None) -> dict[str, Row[*tuple[Any, ...]]]:
    query = select(Payment).where(Payment.table_id == table_id)
    return {
        row.key: row for row in run(query if keys is None else query.where(Payment.key.in_(keys)))
    }


def _body(row: Row[*tuple[Any, ...]], players: StoredPlayers) -> copied.Payment:
    ends = players.public_id[row.named_payer_id], players.public_id[row.named_payee_id]
    return copied.Payment(row.given_id, *ends, row.amount, row.at, row.position, row.number)


def _dump(table_id: int, keys: Sequence[str]) -> dict[str, copied.Payment]:
    players = StoredPlayers(table_id)
    return {key: _body(row, players) for key, row in _rows(table_id, keys).items()}


def _merged_columns(body: copied.Payment) -> dict[str, int]:
    """Give the columns in which two copies of a payment may differ."""
    return {"at": body.at, "position": body.order, "number": body.number}


def _add_rows(players: StoredPlayers, bodies: list[copied.Payment], **also: Any) -> None:
    rows = [
        {"key": one.key, "given_id": one.id, "client_id": one.id, "amount": one.amount}
        | dict.fromkeys(("named_payer_id", "payer_id"), players.row_id[one.payer])
        | dict.fromkeys(("named_payee_id", "payee_id"), players.row_id[one.payee])
        | _merged_columns(one)
        for one in bodies
    ]
    every = {"table_id": players.table_id, "revision": revision_of(players.table_id)}
    if rows:
        run(insert(Payment).values(undone=False, **every, **also), rows)


def _load(table_id: int, arrived: Mapping[str, Item]) -> None:
    known = _rows(table_id, list(arrived))
    _add_rows(StoredPlayers(table_id), [arrived[key].body for key in arrived if key not in known])
    for key, row in known.items():
        run(update(Payment).where(Payment.id == row.id).values(_merged_columns(arrived[key].body)))


def _outdated(table_id: int) -> list[dict[str, Any]]:
    """Work out the derived columns, for the payments whose rows have something else."""
    players, rows, facts = (
        StoredPlayers(table_id),
        _rows(table_id),
        items.facts_of(table_id, PAYMENT),
    )
    stored = {key: Item(facts.get(key, {}), _body(row, players)) for key, row in rows.items()}
    outdated = []
    for key, shown in shown_payments(stored, players.known, players.merges).items():
        row = rows[key]
        ends = players.counts_as(row.named_payer_id), players.counts_as(row.named_payee_id)
        wanted = dict(zip(_DERIVED, (shown.id, *ends, shown.undone, shown.double_of), strict=True))
        if any(getattr(row, name) != value for name, value in wanted.items()):
            outdated.append({"payment": row.id} | wanted)
    return outdated


def _derive(table_id: int) -> bool:
    if rows := _outdated(table_id):
        theirs = update(Payment).where(Payment.id == bindparam("payment"))
        run(theirs.values(revision=revision_of(table_id)), rows)
    return bool(rows)


def _check(table_id: int) -> Iterator[Refusal]:
    for row in read_steadily(table_id, partial(_outdated, table_id)):
        yield Refusal("payment_differs", name=row["client_id"])
    if sum(read_steadily(table_id, partial(balances, table_id)).values()):
        yield Refusal("balances_unbalanced")


PART = Part(PAYMENT, (Payment,), _derive, (PLAYER,), _dump, load=_load, check=_check)
