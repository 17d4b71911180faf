"""A table on a television: every game that is on, with nothing to press."""

from flask import Blueprint, render_template, request

from scorekeeper.clock import now
from scorekeeper.store.games import listings
from scorekeeper.store.games.evening import Evening, GameOn
from scorekeeper.store.games.log import load_game
from scorekeeper.web.game.board_view import seats_view
from scorekeeper.web.shared.context import TABLE, access

blueprint = Blueprint("television", __name__, url_prefix=TABLE)
_RESULT_SECONDS = 5 * 60
_MOST_LOOKED_AT = 12


@blueprint.get("/tv")
def show() -> str:
    table_id = access().table_id
    on = [] if "standings" in request.args else _to_show(table_id)
    boards = [seats_view(load_game(table_id, game.id)) | {"number": number} for game, number in on]
    return render_template("game/television.html", boards=boards)


def _to_show(table_id: int) -> list[GameOn]:
    """List the games for a television, oldest first.

    A result stays up for a while, unless its players have begun another game. With no game to
    show, the television has the standings.
    """
    evening = Evening(table_id)
    latest = listings.latest_games(table_id, _MOST_LOOKED_AT)
    just_over = [
        GameOn(game, 0)
        for game in latest
        if game.finished
        and game.played_until >= now() - _RESULT_SECONDS
        and not evening.successor(game.id, {seat.player_id for seat in game.summary.seats})
    ]
    age = {game.id: place for place, game in enumerate(latest)}
    return sorted(
        evening.games_on + just_over, key=lambda one: -age.get(one.listing.id, _MOST_LOOKED_AT)
    )
