"""Payments from several copies: all are kept, but one that was marked on two counts once."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from scorekeeper.copies.facts import PaymentFacts, values_of
from scorekeeper.copies.merge import Item, id_from
from scorekeeper.copies.players import Merges, Players, final_player

# Payments between the same two, of the same amount and no further apart than this, look alike.
ALIKE_SECONDS = 6 * 60 * 60
# An order below this is no stamp, but a place in a file.
_FIRST_STAMP = 10**9


class Payment(Struct, frozen=True):
    """The body of a payment, with the ids of the players whom it first named."""

    id: str
    payer: str
    payee: str
    amount: int
    at: int
    # Orders those of the same second.
    order: int = 0
    # Unlike that of any look-alike which its copy had. So look-alikes with the same number were
    # marked on copies that had not met.
    number: int = 0

    @property
    def key(self) -> str:
        """Its item's id. Two scripts may have given one `id` to different payments."""
        return id_from(self.id, self.payer, self.payee, self.amount)

    def merged(self, other: Self) -> Self:
        return min(self, other, key=lambda one: (-one.order, astuple(one)))

    def stamps(self) -> list[int]:
        return [self.order]

    def players(self) -> set[str]:
        return {self.payer, self.payee}


class ShownPayment(NamedTuple):
    """A payment as the table lists it."""

    id: str
    payment: Payment
    undone: bool
    # The look-alike that counts in its place, until a keeper says whether it was paid twice.
    double_of: str | None


def shown_payments(
    items: Mapping[str, Item], players: Players, merges: Merges
) -> dict[str, ShownPayment]:
    """Work out which payments count. They come by their keys, oldest first."""

    def alike(one: Payment, other: Payment) -> bool:
        # A merge of two who had each paid before it makes no double, whatever the amounts.
        merged = (one.players() ^ other.players()) & merges.keys()
        since = max((max(players.stamp(p, "merged"), _FIRST_STAMP) for p in merged), default=-1)
        return other.at - one.at <= ALIKE_SECONDS and max(one.order, other.order) > since

    shown: dict[str, ShownPayment] = {}
    ids: set[str] = set()
    counted: dict[object, ShownPayment] = {}
    for key in sorted(items, key=lambda key: (items[key].body.at, items[key].body.order, key)):
        payment, facts = items[key].body, values_of(items[key].facts, PaymentFacts)
        one = ShownPayment(key if payment.id in ids else payment.id, payment, facts.undone, None)
        ids.add(one.id)
        if not (facts.undone or facts.twice):
            ends = (final_player(merges, end) for end in (payment.payer, payment.payee))
            first = counted.get(look := (*ends, payment.amount, payment.number))
            if first and alike(first.payment, payment):
                one = one._replace(undone=True, double_of=first.id)
            else:
                counted[look] = one
        shown[key] = one
    return shown


def numbered(payments: Iterable[Payment], given: Mapping[str, Payment] = {}) -> list[Payment]:
    """Give an order and a number to payments that are known to be separate, but have none.

    Those that are in `given`, by key, have theirs already.
    """
    found: list[Payment] = []
    last: dict[object, Payment] = {}
    for payment in sorted(payments, key=lambda one: one.at):
        before, alike = found[-1] if found else None, last.get(_look(payment))
        order = before.order + 1 if before and before.at == payment.at else 0
        number = alike.number + 1 if alike and payment.at - alike.at <= ALIKE_SECONDS else 0
        found.append(given.get(payment.key) or replace(payment, order=order, number=number))
        last[_look(payment)] = found[-1]
    return found


def _look(payment: Payment) -> tuple[str, str, int]:
    return payment.payer, payment.payee, payment.amount
