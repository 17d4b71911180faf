"""The sheet: a game round by round."""

from functools import partial

from flask import Blueprint, render_template

from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.game.game_over import results_of
from scorekeeper.web.game.round_form import marks_for
from scorekeeper.web.game.ties import with_ties_in_their_rounds
from scorekeeper.web.shared.charts import Chart, line_chart
from scorekeeper.web.shared.context import GAME, narrator_for, stored_game
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.wording.corrections import corrections
from scorekeeper.wording.phrases import Term, _, figure, pgettext
from scorekeeper.wording.scoring import words_for

blueprint = Blueprint("sheet", __name__, url_prefix=GAME)
_MOST_CORRECTIONS = 10
_ROW_HEADS = {
    "join": Term("a row of the sheet", "Join"),
    "rebuy": Term("a row of the sheet", "Rebuy"),
    "leave": Term("a row of the sheet", "Leave"),
    "penalty": Term("a row of the sheet", "Penalty"),
}


@blueprint.get("/sheet")
def show() -> str:
    stored = stored_game()
    game, narrator = stored.game, partial(narrator_for, names=stored.names)
    history = with_ties_in_their_rounds(stored.history)
    return render_template(
        "game/sheet.html",
        **game_page(stored),
        game=game,
        row_heads=_ROW_HEADS,
        marks=marks_for(game),
        results=results_of(stored) if game.state.finished else [],
        chart=_chart(stored) if game.state.rounds else None,
        badges=history.marks,
        corrections=corrections(history, game, narrator, _MOST_CORRECTIONS),
        most_corrections=_MOST_CORRECTIONS,
    )


def _chart(stored: StoredGame) -> Chart:
    game = stored.game
    states = [*(step.before for step in game.steps if step.outcome), game.state]
    series = {
        stored.names[seat]: [
            game.scoring.standing(state, seat) if seat in state.score else None for state in states
        ]
        for seat in game.state.score
    }
    colours = {stored.names[seat]: stored.colours[seat] for seat in game.state.score}
    ends = pgettext("a row of the sheet", "Start"), _("Round {number}", number=game.state.rounds)
    return line_chart(words_for(game.scoring).chart_title(), series, figure, ends, colours=colours)
