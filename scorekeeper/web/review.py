"""Shows what a correction would change, before it is saved."""

from typing import NamedTuple

from flask import render_template, request
from msgspec.structs import replace

from scorekeeper.actions.games import spelled
from scorekeeper.phrases import isolated, listed
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.rules.amendments import account_of
from scorekeeper.rules.changes import Amendment, Resetup
from scorekeeper.rules.history import fold
from scorekeeper.rules.payout import debts, payouts
from scorekeeper.rules.replay import Game
from scorekeeper.store.log import StoredGame, as_json
from scorekeeper.web.board_view import game_context
from scorekeeper.web.context import narrator_for, narrator_of
from scorekeeper.web.templating import money


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def check_unshifted(stored: StoredGame, version: int, index: int = 0) -> None:
    """Play may go on during a correction, so long as the game up to that entry stays the same."""
    seen, now = fold(stored.first_setup, stored.changes[: max(version, 0)]), stored.history
    if (seen.setup, seen.log[:index]) != (now.setup, now.log[:index]):
        raise Stale(
            "That part of the game has changed since you began, so this was not saved. "
            "Check the sheet, and start again."
        )


def render_review(stored: StoredGame, proposed: Amendment, *, again: bool = False) -> str:
    """Refuses a change that is impossible in itself; one that breaks later entries is shown."""
    change, conflict, before = spelled(stored, proposed), "", stored.game
    try:
        after = stored.history_with(change).replayed()
    except Refusal as refusal:
        own = None if isinstance(change, Resetup) or change.entry is None else change.index
        if refusal.entry in (None, own):
            raise
        change, conflict = replace(change, drop_from=refusal.entry), refusal.reason
        after = stored.history_with(change).replayed()
    return render_template(
        "review.html",
        **game_context(stored),
        change=as_json(change),
        again=again,
        typed=[] if again else [p for p in request.form.items(multi=True) if p[0] != "remove"],
        account=account_of(change, before, after, narrator_of(stored)),
        conflict=conflict,
        differences=_differences(before, after),
        debts_before=debts(before),
        debts_after=debts(after),
        reopens=before.state.finished and not after.state.finished,
    )


def _differences(before: Game, after: Game) -> list[Difference]:
    return [
        Difference(what, old.get(what, "–"), new.get(what, "–"))
        for old, new in ((facts(before), facts(after)) for facts in (_players, _table))
        for what in old | new
        if old.get(what) != new.get(what)
    ]


def _players(game: Game) -> dict[str, str]:
    state, narrator = game.state, narrator_for(game.setup.game, game.rules)
    facts = {}
    for name, payout in payouts(state, game.rules).items():
        words = {"in": narrator.units(payout.held), "county": narrator.county}
        facts[name] = words.get(state.status[name], state.status[name])
        if state.finished and payout.net:
            facts[name] += f", {money(payout.net, signed=True)}{' cash' if game.setup.cash else ''}"
    return facts


def _table(game: Game) -> dict[str, str]:
    state, stake = game.state, game.rules.stake
    facts = {
        "Seats": listed(state.status),
        "Pot": f"{state.pot:,}" + (f" ({money(state.pot * stake)})" if stake else ""),
        "Winner": listed(state.winners) if state.finished else "–",
        "Dealer": isolated(state.dealer or "–"),
        "Side bets": ", ".join(f"{money(b.amount)} on {isolated(b.on)}" for b in state.bets) or "–",
    }
    return facts | ({"Ante": f"{state.ante:,}"} if state.ante else {})
