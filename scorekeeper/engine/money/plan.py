"""Who pays whom, in as few payments as possible.

A group whose balances add up to zero can settle in one payment fewer than it has people. So the
fewest payments come from splitting everyone into as many such groups as there can be.
"""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TypeVar

P = TypeVar("P", bound=Hashable)
EXACT_UP_TO = 14


def pooled(balances: Mapping[P, int], holders: Mapping[P, P]) -> Counter[P]:
    """Add up each wallet's balances under its holder. `holders` is by member."""
    owed: Counter[P] = Counter()
    for person, balance in balances.items():
        owed[holders.get(person, person)] += balance
    return owed


def plan_payments(balances: Mapping[P, int]) -> list[tuple[P, P, int]]:
    """List payer, payee and cents to clear the balances. Whoever is above zero is owed."""
    if sum(balances.values()):
        raise ValueError("Balances must add up to zero.")
    groups, rest = _opposite_pairs(balances)
    groups += _most_groups(rest, balances) if len(rest) <= EXACT_UP_TO else [rest]
    payments = [payment for group in groups for payment in _settle(group, balances)]
    return sorted(payments, key=lambda payment: -payment[2])


def _opposite_pairs(balances: Mapping[P, int]) -> tuple[list[list[P]], list[P]]:
    """Split off pairs with opposite balances, which some best plan always settles together."""
    waiting: dict[int, list[P]] = {}
    pairs = []
    for person, balance in balances.items():
        if waiting.get(-balance):
            pairs.append([waiting[-balance].pop(0), person])
        elif balance:
            waiting.setdefault(balance, []).append(person)
    return pairs, [person for people in waiting.values() for person in people]


def _most_groups(people: list[P], balances: Mapping[P, int]) -> list[list[P]]:
    # A set of people is a bit mask. most[mask] is how many groups fit inside it.
    bits = {1 << place: person for place, person in enumerate(people)}
    sums = [0]
    for person in people:
        sums += [total + balances[person] for total in sums]
    most = [0] * len(sums)
    for mask in range(1, len(sums)):
        most[mask] = max([most[mask ^ bit] for bit in bits if mask & bit]) + (sums[mask] == 0)
    groups: list[list[P]] = []
    mask = len(sums) - 1
    while mask:
        if sums[mask] == 0:
            groups.append([])
        _, bit = max((most[mask ^ bit], bit) for bit in bits if mask & bit)
        groups[-1].append(bits[bit])
        mask ^= bit
    return groups


def _settle(group: list[P], balances: Mapping[P, int]) -> list[tuple[P, P, int]]:
    left = {person: balances[person] for person in group}
    payments = []
    while any(left.values()):
        payer = min(left, key=left.__getitem__)
        # An exact match clears two people at once; failing that, pay whoever is owed most.
        payee = max(left, key=lambda person: (left[person] == -left[payer], left[person]))
        amount = min(-left[payer], left[payee])
        payments.append((payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return payments
