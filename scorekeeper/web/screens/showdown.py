"""The showdown: a round told by each player's total or cards."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.cards.deck import HAND_SIZE, ranks_in
from scorekeeper.cards.odds import possible_totals
from scorekeeper.cards.ranking import Worth
from scorekeeper.cards.spelling import read_cards
from scorekeeper.cards.working import headline, total_text
from scorekeeper.refusal import Refusal
from scorekeeper.rules.entries import Round
from scorekeeper.rules.showing import rank_hands
from scorekeeper.store.log import StoredGame
from scorekeeper.web.board_view import game_context, news_of, tried
from scorekeeper.web.context import GAME, narrator_of, stored_game
from scorekeeper.web.forms import go_to
from scorekeeper.web.guards import keeper_only
from scorekeeper.web.round_form import HAND, Taps, carried, knock_mark, read_round, typed_hands

blueprint = Blueprint("showdown", __name__, url_prefix=f"{GAME}/hands")


@blueprint.get("")
@keeper_only
def show() -> ResponseReturnValue:
    stored = stored_game()
    if stored.game.state.finished or stored.discarded:
        return go_to(url_for("board.show"))
    return render_showdown(stored, carried(request.args, stored.game.state))


@blueprint.post("/preview")
def preview() -> str:
    stored = stored_game()
    return render_template(
        "showdown/preview.html", state=stored.game.state, **_outlook(stored, request.form)
    )


def render_showdown(stored: StoredGame, taps: Taps, refusal: Refusal | None = None) -> str:
    rules = stored.game.rules
    outlook = _outlook(stored, taps)
    if refusal:
        outlook["fault"] = refusal.reason if typed_hands(taps) else "Enter each hand first."
    return render_template(
        "showdown.html",
        **game_context(stored),
        **outlook,
        taps=taps,
        news=news_of(stored, narrator_of(stored)),
        knock=knock_mark(stored.game.setup),
        totals=[total_text(total) for total in reversed(possible_totals(rules.hand_ranking))],
        ranks=ranks_in(rules.deck),
    )


def _outlook(stored: StoredGame, taps: Taps) -> dict[str, Any]:
    """The whole hands so far, ranked, and once all are in, what they would do."""
    state, rules = stored.game.state, stored.game.rules
    taps = taps.copy()
    for name, typed in typed_hands(taps).items():
        with suppress(Refusal):
            if len(read_cards(typed)) < HAND_SIZE:
                del taps[HAND + name]
    missing = set(state.still_in) - set(taps.getlist("away")) - set(typed_hands(taps))
    worths: dict[str, Worth] = {}
    told, fault, moved = None, "", {}
    try:
        entry = read_round(taps)
        assert isinstance(entry, Round)
        worths = rank_hands(entry.hands or {}, rules)
        if not missing:
            step = tried(stored, taps)
            told = narrator_of(stored).tell(step)
            moved = {
                name: f"{'+' if by > 0 else '−'}{narrator_of(stored).units(abs(by))}"
                for name, score in step.after.score.items()
                if (by := score - state.score[name])
            }
    except Refusal as refusal:
        fault = refusal.reason
    places = {
        name: (
            1 + sum(other.strength > worth.strength for other in worths.values()),
            headline(worth),
        )
        for name, worth in worths.items()
    }
    return {"places": places, "moved": moved, "told": told, "fault": fault, "missing": len(missing)}
