"""The sheet: a game round by round."""

from itertools import islice

from flask import Blueprint, render_template

from scorekeeper.rules.amendments import accounts
from scorekeeper.rules.narration import UNITS
from scorekeeper.rules.payout import payouts
from scorekeeper.rules.replay import Game
from scorekeeper.web.board_view import game_context
from scorekeeper.web.charts import Chart, line_chart
from scorekeeper.web.context import GAME, narrator_of, stored_game

blueprint = Blueprint("sheet", __name__, url_prefix=GAME)
_MOST_CORRECTIONS = 10


@blueprint.get("/sheet")
def show() -> str:
    stored = stored_game()
    game = stored.game
    return render_template(
        "sheet.html",
        **game_context(stored),
        game=game,
        unit=UNITS[game.rules.scoring][1],
        paid=payouts(game.state, game.rules),
        chart=_chart(game) if game.state.rounds else None,
        corrections=list(
            islice(
                accounts(stored.first_setup, stored.history.made, narrator_of(stored)),
                _MOST_CORRECTIONS,
            )
        ),
        most_corrections=_MOST_CORRECTIONS,
    )


def _chart(game: Game) -> Chart:
    states = [*(step.before for step in game.steps if step.outcome), game.state]
    # Less what was bought, or a rebuy would look like a win.
    for_pot = game.rules.scoring == "pot"
    series = {
        name: [
            state.score[name] - for_pot * state.bought[name] if name in state.score else None
            for state in states
        ]
        for name in game.state.score
    }
    title = "Chips won and lost" if for_pot else f"{game.rules.scoring.title()}, round by round"
    return line_chart(title, series, "{:,}".format, ("Start", f"Round {game.state.rounds}"))
