"""Shows what a correction would change, before it is saved."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from flask import render_template, request
from msgspec.structs import replace

from scorekeeper.engine.game.absences import absences
from scorekeeper.engine.game.changes import Amendment, Correct, Resetup
from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.history import fold
from scorekeeper.engine.game.places import places
from scorekeeper.engine.game.replay import Game
from scorekeeper.engine.money.payouts import debts, payouts
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.items import as_json
from scorekeeper.web.shared.context import money, narrator_for
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.wording.corrections import was_and_now
from scorekeeper.wording.phrases import _, figure, isolated, listed, ordinal
from scorekeeper.wording.refusals import reason


class Cell(NamedTuple):
    text: str = "–"
    amount: str = ""


class Difference(NamedTuple):
    what: str
    before: Cell
    after: Cell


def check_unshifted(stored: StoredGame, version: int, index: int = 0) -> None:
    """Refuse a correction if the game up to its entry has changed. Play may have gone on."""
    changes, now = stored.changes_at(version), stored.history
    seen = None if changes is None else fold(stored.first_setup, changes)
    if not seen or (seen.setup, seen.log[:index]) != (now.setup, now.log[:index]):
        raise Stale("correction_overtaken")


def render_review(stored: StoredGame, by_name: Amendment, *, again: bool = False) -> str:
    """Show what a correction would change or break. One impossible in itself is refused."""
    asked, before = stored.seating.seated(by_name), stored.game
    change, after, conflict = _made_to_fit(stored, asked)
    # The same correction with nobody sitting out, if that comes to something else.
    instead = None
    if sit_out := absences(before, asked, stored.history.after([asked])):
        sat_out = _made_to_fit(stored, replace(asked, sit_out=sit_out))
        if (sat_out[0].drop_from, sat_out[1].state) != (change.drop_from, after.state):
            instead, (change, after, conflict) = change, sat_out
    return render_template(
        "shared/review.html",
        **game_page(stored),
        change=as_json(stored.seating.named(change)),
        instead=instead and as_json(stored.seating.named(instead)),
        instead_drops=instead and instead.drop_from not in (None, change.drop_from),
        loses_hands=_loses_hands(change, before),
        again=again,
        typed=[] if again else [p for p in request.form.items(multi=True) if p[0] != "remove"],
        correction=was_and_now(change, before, after, partial(narrator_for, names=stored.names)),
        conflict=conflict,
        differences=_differences(before, after, stored.names),
        debts_before=debts(before),
        debts_after=debts(after),
        reopens=before.state.finished and not after.state.finished,
    )


def _made_to_fit(stored: StoredGame, change: Amendment) -> tuple[Amendment, Game, str]:
    """Have a change drop the first entry that it makes impossible and all after, and say why."""
    try:
        return change, stored.with_change(change)[1], ""
    except Refusal as refusal:
        own = None if isinstance(change, Resetup) or change.entry is None else change.index
        if refusal.entry in (None, own):
            raise
        change = replace(change, drop_from=refusal.entry)
        return change, stored.with_change(change)[1], reason(refusal)


def _loses_hands(change: Amendment, before: Game) -> bool:
    if not (isinstance(change, Correct) and isinstance(change.entry, Round)):
        return False
    return bool(getattr(before.steps[change.index - 1].entry, "hands", None)) > bool(
        change.entry.hands
    )


def _differences(before: Game, after: Game, names: Mapping[Seat, str]) -> list[Difference]:
    return [
        Difference(what, old.get(what, Cell()), new.get(what, Cell()))
        for old, new in (
            (facts(before, names), facts(after, names)) for facts in (_players, _table)
        )
        for what in old | new
        if old.get(what) != new.get(what)
    ]


def _players(game: Game, names: Mapping[Seat, str]) -> dict[str, Cell]:
    state, narrator = game.state, narrator_for(game.setup, names)
    facts = {}
    for seat, payout in payouts(state, game.scoring).items():
        net = money(payout.net, with_plus=True) if state.finished and payout.net else ""
        paid = _("{amount} cash", amount=net) if net and game.setup.cash else net
        facts[names[seat]] = Cell(narrator.standing(state, seat), paid)
    return facts


def _table(game: Game, names: Mapping[Seat, str]) -> dict[str, Cell]:
    state, stake = game.state, game.scoring.stake
    bets = [
        _("{amount} on {player}", amount=money(b.amount), player=names[b.on]) for b in state.bets
    ]
    facts = {
        _("Seats"): listed(names[seat] for seat in state.status),
        _("Pot"): figure(state.pot) + (f" ({money(state.pot * stake)})" if stake else ""),
        _("Winner"): listed(names[seat] for seat in state.winners) or "–",
        _("Dealer"): isolated(names[state.dealer]) if state.dealer else "–",
        _("Side bets"): ", ".join(bets) or "–",
    }
    facts |= {_("Ante"): figure(state.ante)} if state.ante else {}
    if len(finish := places(game)) > 2:
        in_order = sorted(finish.items(), key=lambda one: one[1])
        facts[_("Places")] = ", ".join(
            f"{ordinal(n)}\u00a0{isolated(names[s])}" for s, n in in_order
        )
    if pool := game.rules.buy_in * len(state.status):
        facts[_("Prize pool")] = money(pool)
    if last := state.last_round(game.rules):
        facts[_("Last round")] = figure(last)
    return {what: Cell(text) for what, text in facts.items()}
