"""Which plan a table shows, when the latest one was made without knowing all that is owed."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scorekeeper.copies.facts import PlanLine
from scorekeeper.engine.money.plan import plan_payments


def shown_plan(latest: Sequence[PlanLine], balances: Mapping[str, int]) -> list[PlanLine]:
    """Keep who pays whom if that can still clear the balances, and otherwise plan afresh.

    `balances` has everyone who settles, with their wallet's sum.
    """
    usable = len(latest) <= len(balances) and all(
        line.payer != line.payee and {line.payer, line.payee} <= balances.keys() for line in latest
    )
    if usable and _clears(latest, balances):
        return list(latest)
    fresh = [PlanLine(*line) for line in plan_payments(balances)]
    refitted = _refitted(latest, balances) if usable else fresh
    return refitted if len(refitted) <= len(fresh) and _clears(refitted, balances) else fresh


def _clears(lines: Sequence[PlanLine], balances: Mapping[str, int]) -> bool:
    left = Counter(balances)
    for line in lines:
        left[line.payer] += line.owed
        left[line.payee] -= line.owed
    return not any(left.values())


def _refitted(lines: Sequence[PlanLine], balances: Mapping[str, int]) -> list[PlanLine]:
    """Work out the lines' amounts again, so that lines paid on two copies leave the rest alone."""
    left, waiting, owed = Counter(balances), list(lines), {}
    while waiting:
        # Whoever is on only one line must settle all of their balance through it.
        lines_of = Counter(one for line in waiting for one in (line.payer, line.payee))
        line = min(waiting, key=lambda one: min(lines_of[one.payer], lines_of[one.payee]))
        owed[line] = -left[line.payer] if lines_of[line.payer] == 1 else left[line.payee]
        left[line.payer] += owed[line]
        left[line.payee] -= owed[line]
        waiting.remove(line)
    return [replace(line, owed=owed[line]) for line in lines if owed[line] > 0]
