"""Where a table holds amounts, to which another currency would give another meaning."""

from sqlalchemy import select

from scorekeeper.copies.merge import GAME, PAYMENT, TOURNAMENT, Key
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Game, Payment, Tournament


def items_with_amounts(table_id: int, *, taken_back: bool = False) -> set[Key]:
    """Find the items with amounts that count, or those that are thrown away or undone."""
    games = select(Game.origin).where(Game.table_id == table_id, Game.discarded == taken_back)
    paid = select(Payment.key).where(Payment.table_id == table_id, Payment.undone == taken_back)
    for_money = {Key(GAME, one) for one in run(games.where(Game.for_money)).scalars()}
    if not taken_back:
        fees = select(Tournament.public_id).where(Tournament.table_id == table_id)
        for_money |= {
            Key(TOURNAMENT, one) for one in run(fees.where(Tournament.for_money)).scalars()
        }
    return for_money | {Key(PAYMENT, one) for one in run(paid).scalars()}
