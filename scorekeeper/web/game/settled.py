"""What taking back a finished game would do to money that has already changed hands."""

from collections import Counter
from typing import Literal

from flask import render_template

from scorekeeper.engine.game.changes import Undo
from scorekeeper.engine.money.payouts import debts
from scorekeeper.engine.money.plan import plan_payments, pooled
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.parts import payments, wallets
from scorekeeper.store.roster import Roster
from scorekeeper.web.shared.context import access
from scorekeeper.web.shared.game_page import game_page


def is_paid_for(stored: StoredGame) -> bool:
    """Whether a game's winners or losers have made a payment since: payments name no game."""
    if not (owed := _debts(stored)):
        return False
    holders = wallets.holders(stored.table_id)
    paying = set(pooled(owed, holders))
    settling = paying | {member for member, holder in holders.items() if holder in paying}
    return payments.paid_since(stored.table_id, settling, stored.started_at)


def undo_unsettles(stored: StoredGame) -> bool:
    """Whether Undo would reopen a game that has been paid for."""
    if not (access().keeper and stored.history.made and is_paid_for(stored)):
        return False
    try:
        return not stored.with_change(Undo())[1].state.finished
    except Refusal:
        # The tap itself will say why.
        return False


def render_question(stored: StoredGame, doing: Literal["discard", "undo"]) -> str:
    owed, before = _debts(stored), payments.balances(stored.table_id)
    after = Counter(before)
    after.subtract(owed)
    left = pooled(after, wallets.holders(stored.table_id))
    return render_template(
        "game/settled.html",
        **game_page(stored) | {"tabs": None},
        doing=doing,
        people=Roster(stored.table_id).names,
        changes=[(one, before[one], after[one]) for one in owed],
        plan=plan_payments(dict(sorted(left.items()))),
    )


def _debts(stored: StoredGame) -> dict[int, int]:
    owed = {} if stored.discarded else debts(stored.game)
    return {stored.player_ids[seat]: cents for seat, cents in owed.items()}
