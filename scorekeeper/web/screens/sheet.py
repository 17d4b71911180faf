"""The sheet: a game round by round."""

from flask import Blueprint, render_template

from scorekeeper.phrases import counted
from scorekeeper.rules.changes import Resetup
from scorekeeper.rules.history import Amended
from scorekeeper.rules.narration import UNITS
from scorekeeper.rules.payout import payouts
from scorekeeper.rules.replay import Game
from scorekeeper.web.board_view import game_context
from scorekeeper.web.charts import Chart, line_chart
from scorekeeper.web.context import GAME, stored_game

blueprint = Blueprint("sheet", __name__, url_prefix=GAME)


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
        corrections=[_correction(amended) for amended in stored.history.amended],
    )


def _chart(game: Game) -> Chart:
    states = [*(step.before for step in game.steps if step.outcome), game.state]
    return line_chart(
        f"{UNITS[game.rules.scoring][1].title()}, round by round",
        {name: [state.score.get(name) for state in states] for name in game.state.score},
        "{:,}".format,
        ("Start", f"Round {game.state.rounds}"),
    )


def _correction(amended: Amended) -> str:
    change = amended.change
    if isinstance(change, Resetup):
        line = "The set-up was corrected."
    else:
        kind = getattr(change.entry or amended.was, "kind", "")
        what = {"round": "A round", "end": "The early end"}.get(kind, f"A “{kind}” entry")
        done = "removed" if change.entry is None else "changed" if amended.was else "added"
        line = f"{what} was {done}, at line {change.index} of the sheet as it then stood."
    if amended.dropped:
        line += f" {counted(amended.dropped, 'later entry', 'later entries')} had to go with that."
    return line
