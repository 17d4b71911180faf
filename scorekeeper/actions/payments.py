"""Recording payments, and taking them back."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.clock import now, seconds
from scorekeeper.engine.money.plan import pooled
from scorekeeper.formats.table_file import Transfer
from scorekeeper.refusal import Missing, Refusal, Stale
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import writing
from scorekeeper.store.parts import payments, plans, wallets
from scorekeeper.store.parts.payments import Paid
from scorekeeper.store.roster import Roster


class SeenDebt(NamedTuple):
    """What a page showed the payer owing the payee, and the table's revision at the time."""

    owed: int
    revision: int | None = None


def record_payment(
    access: Access,
    transfer: Transfer,
    seen: SeenDebt | None = None,
    *,
    corrects: Sequence[str] = (),
    may_overpay: bool = True,
) -> None:
    """Record a payment once, however often it is sent.

    `corrects` has the ids of earlier versions of it, oldest first, which may or may not have
    arrived. One that has is undone.
    """
    table_id = access.table_id
    with writing(access) as write:
        if payments.find_payment(table_id, transfer.id):
            write.repeated = True
            return
        roster = Roster(table_id)
        payer, payee = roster.meant(transfer.payer, "from"), roster.meant(transfer.payee, "to")
        transfer.check()
        if payer is payee:
            raise Refusal("payment_to_oneself", field="to")
        at = min(seconds(transfer.at, access.time_zone), now()) if transfer.at else now()
        arrived = [paid for one in corrects if (paid := payments.find_payment(table_id, one))]
        # Under the first version's id, so that this counts as a repeat if it still arrives.
        payment_id = corrects[0] if corrects and not arrived else transfer.id
        paid = Paid(payment_id, payer.id, payee.id, transfer.amount, at)
        if arrived and _terms(arrived[-1]) == _terms(paid):
            write.repeated = True
            return
        if arrived and not arrived[-1].undone:
            _set_undone(table_id, arrived[-1], undone=True)
        if seen:
            _check_still_owed(table_id, paid, seen)
        if not may_overpay and not (seen and paid.amount <= seen.owed):
            _check_not_overpaid(access, paid, seen)
        token = _line_for(table_id, payer.id, payee.id, paid.amount)
        payments.add_payment(table_id, replace(paid, line_token=token))
        _update_plan(table_id, paid, token, undone=False)


def set_undone(
    access: Access,
    payment_id: str,
    undone: bool,
    seen_revision: int | None = None,
    *,
    may_overpay: bool = True,
) -> None:
    """Undo or restore a payment, unless it has changed since the table had `seen_revision`."""
    table_id = access.table_id
    with writing(access) as write:
        paid = _payment(table_id, payment_id)
        if paid.undone == undone:
            write.repeated = True
            return
        _check_unchanged(table_id, [paid], seen_revision)
        if not (undone or may_overpay):
            _check_not_overpaid(access, paid)
        _set_undone(table_id, paid, undone=undone)


def undo_payments(access: Access, payment_ids: Sequence[str], seen_revision: int | None) -> None:
    """Undo all the parts in which a debt was paid, or none if one has changed since it was seen."""
    table_id = access.table_id
    with writing(access) as write:
        parts = [_payment(table_id, one) for one in dict.fromkeys(payment_ids)]
        counting = [paid for paid in parts if not paid.undone]
        write.repeated = not counting
        _check_unchanged(table_id, counting, seen_revision)
        for paid in counting:
            _set_undone(table_id, paid, undone=True)


def settle_double(access: Access, payment_id: str, *, twice: bool) -> None:
    """Say of a payment that was marked on two copies whether its second mark counts too."""
    with writing(access) as write:
        paid = _payment(access.table_id, payment_id)
        if not paid.double_of:
            write.repeated = True
        elif twice:
            _set_undone(access.table_id, paid, undone=False)
        else:
            payments.set_undone(access.table_id, payment_id, True, None)


def _payment(table_id: int, payment_id: str) -> Paid:
    if paid := payments.find_payment(table_id, payment_id):
        return paid
    raise Missing("no_payment")


def _check_unchanged(table_id: int, seen: list[Paid], revision: int | None) -> None:
    changed = [] if revision is None else payments.changed_payments(table_id, revision)
    if any(paid in changed for paid in seen):
        raise Stale("payment_changed")


def _set_undone(table_id: int, paid: Paid, *, undone: bool) -> None:
    token = (
        _line_paid(table_id, paid)
        if undone
        else _line_for(table_id, paid.payer_id, paid.payee_id, paid.amount)
    )
    payments.set_undone(table_id, paid.id, undone, token)
    _update_plan(table_id, paid, token, undone=undone)


def _terms(paid: Paid) -> tuple[int, int, int]:
    return paid.payer_id, paid.payee_id, paid.amount


def _check_still_owed(table_id: int, paid: Paid, seen: SeenDebt) -> None:
    """Refuse a payment whose debt has gone, or may have been marked paid on another phone.

    It does not go by the plan's line alone, since any game that ends can change who pays whom.
    """
    payer_id, payee_id = between = _wallets_of(table_id, paid.payer_id, paid.payee_id)
    if seen.revision is None:
        owed = _line_for(table_id, payer_id, payee_id, seen.owed) is not None
    else:
        balances = pooled(payments.balances(table_id), wallets.holders(table_id))
        owed = min(-balances[payer_id], balances[payee_id]) >= seen.owed and not any(
            _wallets_of(table_id, one.payer_id, one.payee_id) == between
            for one in payments.changed_payments(table_id, seen.revision)
            if not one.undone
        )
    if not owed:
        raise Stale("debt_changed")


def _check_not_overpaid(access: Access, paid: Paid, seen: SeenDebt | None = None) -> None:
    """Refuse a payment that is more than its debt, which is most likely a slip: 150 for 1.50."""
    table_id = access.table_id
    names, balances = Roster(table_id).names, payments.balances(table_id)
    payer_id, payee_id = _wallets_of(table_id, paid.payer_id, paid.payee_id)
    if seen:
        owed = seen.owed
    elif payer_id == payee_id:
        owed = -balances[paid.payer_id]
    else:
        owed = -pooled(balances, wallets.holders(table_id))[payer_id]
    if paid.amount > owed:
        raise Refusal(
            "overpaid",
            field="sure",
            payer=names[paid.payer_id],
            payee=names[paid.payee_id] if seen else "",
            amount=paid.amount,
            owed=owed,
            currency=access.currency,
        )


def _line_for(table_id: int, payer_id: int, payee_id: int, amount: int) -> str | None:
    between = _wallets_of(table_id, payer_id, payee_id)
    for line in plans.plan(table_id):
        if (line.payer_id, line.payee_id) == between and amount <= line.owed:
            return line.token
    return None


def _line_paid(table_id: int, paid: Paid) -> str | None:
    """Find the line that a payment counts towards, unless its payer or payee changed wallets."""
    between = _wallets_of(table_id, paid.payer_id, paid.payee_id)
    lines = (one for one in plans.plan(table_id) if (one.payer_id, one.payee_id) != between)
    return None if paid.line_token in {line.token for line in lines} else paid.line_token


def _wallets_of(table_id: int, payer_id: int, payee_id: int) -> tuple[int, int]:
    holders = wallets.holders(table_id)
    return holders.get(payer_id, payer_id), holders.get(payee_id, payee_id)


def _update_plan(table_id: int, paid: Paid, token: str | None, *, undone: bool) -> None:
    """Update the plan: only its own line for a payment on it, and all of it for any other."""
    payer_id, payee_id = _wallets_of(table_id, paid.payer_id, paid.payee_id)
    if payer_id == payee_id:
        # What moves inside a wallet leaves its sum as it was.
        return
    if not plans.adjust_line(table_id, token, paid.amount if undone else -paid.amount):
        (plans.replan_without if undone else plans.replan_for)(table_id, paid.id)
