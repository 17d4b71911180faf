"""What the board shows of a game."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import render_template, url_for

from scorekeeper.actions.games import spelled
from scorekeeper.phrases import isolated
from scorekeeper.refusal import Refusal
from scorekeeper.rules.changes import Amendment, Redo, Undo
from scorekeeper.rules.narration import Narrator, Told
from scorekeeper.rules.payout import debts, payouts
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.replay import Game, Step, play
from scorekeeper.store import listings
from scorekeeper.store.log import StoredGame
from scorekeeper.web.context import narrator_of
from scorekeeper.web.forms import RETRY_FIELDS
from scorekeeper.web.round_form import Taps, marks_for, read_round, said, typed_hands
from scorekeeper.web.tabs import game_tabs

REOPENED = "The game is open again, so its money is no longer counted."


class Held(NamedTuple):
    """A round that arrived too late, for the keeper to keep or discard."""

    said: str
    fields: list[tuple[str, str]]
    would: Told | None
    why_not: str
    edit_url: str


def render_board(
    stored: StoredGame, taps: Taps, *, problem: str = "", held: Held | None = None
) -> str:
    game, narrator = stored.game, narrator_of(stored)
    state, newest = game.state, listings.newest_game(stored.table_id)
    return render_template(
        "board.html",
        **game_context(stored),
        marks=marks_for(game.setup),
        taps=taps,
        news=news_of(stored, narrator),
        problem=problem,
        held=held,
        gone_in=_gone_in(game),
        just_out=game.steps[-1].now("out") if game.steps else [],
        paid=payouts(state, game.rules) if state.finished else {},
        newest=newest,
        onward=newest if newest and comes_after(newest, stored) and not newest.finished else None,
    )


def comes_after(newest: listings.Listed, stored: StoredGame) -> bool:
    return newest.id != stored.id and (stored.discarded or newest.started_at >= stored.started_at)


def game_context(stored: StoredGame) -> dict[str, Any]:
    """What every page about one game is given."""
    game = stored.game
    return {
        "stored": stored,
        "state": game.state,
        "rules": game.rules,
        "preset": PRESETS[game.setup.game],
        "narrator": narrator_of(stored),
        "tabs": game_tabs(stored),
    }


def tried(stored: StoredGame, taps: Taps) -> Step:
    """What these taps would do as the next round."""
    return play(stored.game.state, stored.game.rules, spelled(stored, read_round(taps)))


def hold(stored: StoredGame, taps: Taps) -> Held:
    would, why_not = None, "This game was thrown away." if stored.discarded else ""
    if not why_not:
        try:
            would = narrator_of(stored).tell(tried(stored, taps))
        except Refusal as refusal:
            why_not = refusal.reason
    fields = [pair for pair in taps.items(multi=True) if pair[0] not in RETRY_FIELDS]
    kept = [pair for pair in fields if pair[0] not in ("token", "round")]
    page = url_for("showdown.show" if typed_hands(taps) else "board.show")
    edit_url = (
        f"{page}?{urlencode([('round', stored.game.state.rounds + 1), ('release', 1), *kept])}"
    )
    return Held(said(taps, stored.game.setup), fields, would, why_not, edit_url)


def news_of(stored: StoredGame, narrator: Narrator) -> Told:
    history, game = stored.history, stored.game
    if isinstance(history.latest, Undo):
        try:
            undone = stored.history_with(Redo()).replayed()
        except Refusal:
            return Told("Undone.")
        warning = REOPENED if debts(undone) and not game.state.finished else ""
        if isinstance(history.undone[-1], Amendment):
            return Told("Undone: the last correction.", warning)
        return Told(f"Undone: {narrator.tell(undone.steps[-1]).text}", warning)
    if history.made and isinstance(history.made[-1], Amendment):
        return Told("The game was corrected.", "The sheet marks what changed.")
    if game.steps:
        return narrator.tell(game.steps[-1])
    return Told(f"{isolated(game.setup.dealer)} deals first.")


def _gone_in(game: Game) -> dict[str, int]:
    """The round in which, or after which, each player who is out went out."""
    gone = {name for name, status in game.state.status.items() if status == "out"}
    rounds = {}
    for step in reversed(game.steps):
        if not gone:
            break
        for name in [name for name in gone if step.before.status[name] != "out"]:
            rounds[name] = step.after.rounds
            gone.remove(name)
    return rounds
