"""Shows what a correction would change, before it is saved."""

from typing import NamedTuple

from flask import render_template
from msgspec.structs import replace

from scorekeeper.actions.games import spelled
from scorekeeper.phrases import isolated
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.rules.changes import Amendment, Resetup
from scorekeeper.rules.entries import Entry
from scorekeeper.rules.payout import payouts
from scorekeeper.rules.replay import Game
from scorekeeper.rules.rules_card import changed_lines
from scorekeeper.store.log import StoredGame, as_json
from scorekeeper.web.board_view import counts_money, game_context
from scorekeeper.web.context import narrator_for, narrator_of
from scorekeeper.web.templating import money


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def check_unshifted(stored: StoredGame, version: int) -> None:
    """Play may go on during a correction, but any other change could move the entry under it."""
    if not all(isinstance(change, Entry) for change in stored.changes[max(version, 0) :]):
        raise Stale(
            "Another phone has corrected this game since you began, so this was not saved. "
            "Check the sheet, and start again."
        )


def render_review(stored: StoredGame, proposed: Amendment, *, again: bool = False) -> str:
    """Refuses a change that is impossible in itself; one that breaks later entries is shown."""
    change, conflict, dropped = spelled(stored, proposed), "", []
    history, before, narrator = stored.history_with(change), stored.game, narrator_of(stored)
    try:
        after = history.replayed()
    except Refusal as refusal:
        if refusal.entry is None or history.log[refusal.entry - 1] is getattr(
            change, "entry", None
        ):
            raise
        later = {id(entry) for entry in history.log[refusal.entry - 1 :]}
        dropped = [step for step in before.steps if id(step.entry) in later]
        change, conflict = replace(change, drop_from=refusal.entry), refusal.reason
        after = stored.history_with(change).replayed()
    new_narrator = narrator_for(after.setup.game, after.rules)
    was: list[str] = []
    now: list[str] = []
    if isinstance(change, Resetup):
        was, now = changed_lines(before.setup, narrator, after.setup, new_narrator)
    else:
        if change.kind == "correct":
            was = [narrator.tell(before.steps[change.index - 1]).text]
        if change.entry is not None:
            now = [new_narrator.tell(after.steps[change.index - 1]).text]
    return render_template(
        "review.html",
        **game_context(stored),
        change=as_json(change),
        again=again,
        was=was,
        now=now,
        conflict=conflict,
        dropped=dropped,
        differences=_differences(before, after),
        counted=counts_money(before),
        reopens=before.state.finished and not after.state.finished,
    )


def _differences(before: Game, after: Game) -> list[Difference]:
    old, new = _facts(before), _facts(after)
    return [
        Difference(key[1], old.get(key, "–"), new.get(key, "–"))
        for key in old | new
        if old.get(key) != new.get(key)
    ]


def _facts(game: Game) -> dict[tuple[str, str], str]:
    state, narrator = game.state, narrator_for(game.setup.game, game.rules)
    facts = {}
    for name, payout in payouts(state, game.rules).items():
        words = {"in": narrator.units(payout.held), "county": narrator.county}
        net = f", {money(payout.net, signed=True)}" if state.finished and payout.net else ""
        facts["player", name] = words.get(state.status[name], state.status[name]) + net
    facts["game", "The pot"] = f"{state.pot:,}"
    if state.ante:
        facts["game", "The ante"] = f"{state.ante:,}"
    facts["game", "Next"] = (
        narrator.victory(state).removesuffix(".")
        if state.finished
        else f"{isolated(state.dealer or '')} deals"
    )
    return facts
