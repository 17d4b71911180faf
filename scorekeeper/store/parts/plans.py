"""The plan of who pays whom. It is stored, so that paying one line never reshuffles the others.

Its fact has the open lines as a keeper last left them, and its rows the lines that are shown.
"""

import secrets
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace
from sqlalchemy import bindparam, delete, insert, or_, select, update

from scorekeeper.copies import facts
from scorekeeper.copies.merge import GAME, PAYMENT, PLAN, PLAYER, TOURNAMENT
from scorekeeper.copies.plans import shown_plan
from scorekeeper.engine.money.plan import plan_payments, pooled
from scorekeeper.refusal import Refusal
from scorekeeper.store import items
from scorekeeper.store.access import full_access
from scorekeeper.store.database.connection import run
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.models import Payment, PlanLine
from scorekeeper.store.parts.part import Part
from scorekeeper.store.parts.payments import (
    Paid,
    balances,
    changed_payments,
    payments_on,
    the_payment,
)
from scorekeeper.store.parts.players import StoredPlayers
from scorekeeper.store.parts.wallets import holders

_LINES = select(PlanLine.token, PlanLine.payer_id, PlanLine.payee_id, PlanLine.owed)


class Line(Struct, frozen=True):
    token: str
    payer_id: int
    payee_id: int
    owed: int

    @property
    def pair(self) -> tuple[int, int]:
        return self.payer_id, self.payee_id


def plan(table_id: int) -> list[Line]:
    """Read the lines. Those that are paid off stay, owing 0, until the plan is next worked out."""
    rows = run(_LINES.where(PlanLine.table_id == table_id).order_by(PlanLine.id))
    return [Line(*row) for row in rows]


def paid_towards(table_id: int, lines: list[Line]) -> list[Paid]:
    """List the payments that count towards these lines, newest first."""
    paid = payments_on(table_id, [line.token for line in lines])
    return [one for one in paid if not one.undone]


def open_lines(players: StoredPlayers) -> list[facts.PlanLine]:
    """Work out the lines that are still to pay, as every copy with the same items does."""
    stored = items.facts_of(players.table_id, PLAN.kind).get(PLAN.id, {})
    return shown_plan(facts.values_of(stored, facts.PlanFacts).plan, _to_settle(players))


def replan(table_id: int) -> None:
    players = StoredPlayers(table_id)
    fresh = [facts.PlanLine(*line) for line in plan_payments(_to_settle(players))]
    _set_rows(table_id, _as_rows(players, fresh))
    _stamp(table_id)


def replan_for(table_id: int, payment_id: str) -> None:
    """Work the plan out again after a payment off it, keeping the old one for an undo."""
    old = items.as_json(plan(table_id))
    run(update(Payment).where(the_payment(table_id, payment_id)).values(replaced_plan=old))
    replan(table_id)


def replan_without(table_id: int, payment_id: str) -> None:
    """Bring back the plan from before this payment if it still clears the balances."""
    old = run(select(Payment.replaced_plan).where(the_payment(table_id, payment_id))).scalar()
    lines = msgspec.json.decode(old or "[]", type=list[Line])
    if lines and _clears(lines, table_id):
        _set_rows(table_id, lines)
        _stamp(table_id)
    else:
        replan(table_id)


def adjust_line(table_id: int, token: str | None, by: int) -> bool:
    """Add to what a line owes. Returns whether that line is still in the plan."""
    line = update(PlanLine).where(PlanLine.table_id == table_id, PlanLine.token == token)
    if found := bool(run(line.values(owed=PlanLine.owed + by)).rowcount):
        _stamp(table_id)
    return found


def _to_settle(players: StoredPlayers) -> dict[str, int]:
    """Find the sum of each wallet, or of each player who is in none."""
    owed = {players.public_id[one]: cents for one, cents in balances(players.table_id).items()}
    members = players.known.holders(players.merges)
    sums = pooled(owed, members)
    return {one: sums[one] for one in players.known.values if one not in members | players.merges}


def _clears(lines: list[Line], table_id: int) -> bool:
    players = StoredPlayers(table_id)
    left = Counter({players.row_id[one]: owed for one, owed in _to_settle(players).items()})
    for line in lines:
        if line.payer_id not in left or line.payee_id not in left:
            return False
        left[line.payer_id] += line.owed
        left[line.payee_id] -= line.owed
    return not any(left.values())


def _as_rows(players: StoredPlayers, lines: Sequence[facts.PlanLine]) -> list[Line]:
    ids = players.row_id
    return [Line(secrets.token_hex(8), ids[one.payer], ids[one.payee], one.owed) for one in lines]


def _set_rows(table_id: int, lines: list[Line]) -> None:
    run(delete(PlanLine).where(PlanLine.table_id == table_id))
    if lines:
        rows = [asdict(line) for line in lines]
        run(insert(PlanLine).values(table_id=table_id), rows)


def _stamp(table_id: int) -> None:
    """Record the rows as the plan that a keeper has last left."""
    ids, lines = StoredPlayers(table_id).public_id, [line for line in plan(table_id) if line.owed]
    made = paid_towards(table_id, lines)[::-1]
    value = [
        (ids[o.payer_id], ids[o.payee_id], o.owed, [p.id for p in made if p.line_token == o.token])
        for o in lines
    ]
    items.set_facts(table_id, PLAN, {"plan": value})


def _derive(table_id: int) -> bool:
    players, rows = StoredPlayers(table_id), plan(table_id)
    wanted, settling = open_lines(players), {players.row_id[one] for one in _to_settle(players)}
    after = _as_rows(players, wanted)
    before = [line for line in rows if {line.payer_id, line.payee_id} <= settling]
    if before == rows and _open(before) == _open(after):
        return False
    owed = {line.pair: line.owed for line in after}
    paid = {line.pair: one.payments for line, one in zip(after, wanted, strict=True)}
    in_place = [replace(line, owed=owed.get(line.pair, 0)) for line in before]
    arrived: list[str] = []
    if _open(in_place) == _open(after) and all(owed.get(o.pair, 0) <= o.owed for o in before):
        # Lines were paid on another copy. They stay in their places, as they do when paid here.
        just_now = changed_payments(table_id, full_access(table_id).revision - 1)
        after, arrived = in_place, [one.id for one in just_now if not one.line_token]
    for line in after:
        _count_towards(table_id, line, [*paid.get(line.pair, ()), *arrived])
    paid_for = {one.line_token for one in paid_towards(table_id, after)}
    _set_rows(table_id, [line for line in after if line.owed or line.token in paid_for])
    return True


def _open(lines: list[Line]) -> list[tuple[int, int, int]]:
    return [(line.payer_id, line.payee_id, line.owed) for line in lines if line.owed]


def _count_towards(table_id: int, line: Line, payment_ids: Sequence[str]) -> None:
    """Put those of these payments on the line that went between its two players' wallets."""
    if not payment_ids:
        return
    members = holders(table_id)
    theirs = update(Payment).where(
        Payment.table_id == table_id, Payment.client_id == bindparam("payment")
    )
    for column, holder_id in ((Payment.payer_id, line.payer_id), (Payment.payee_id, line.payee_id)):
        wallet = [holder_id, *(one for one in members if members[one] == holder_id)]
        theirs = theirs.where(or_(*(column == one for one in wallet)))
    run(theirs.values(line_token=line.token), [{"payment": one} for one in payment_ids])


def _check(table_id: int) -> Iterator[Refusal]:
    if not read_steadily(table_id, lambda: _clears(plan(table_id), table_id)):
        yield Refusal("plan_unclear")


PART = Part(PLAN.kind, (PlanLine,), _derive, (PLAYER, GAME, PAYMENT, TOURNAMENT), check=_check)
