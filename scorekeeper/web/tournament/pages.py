"""What every page of a tournament shares."""

from typing import Any

from flask import g, render_template
from flask.typing import ResponseReturnValue

from scorekeeper.refusal import Refusal
from scorekeeper.store.tournaments import load_tournament
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.tournament.view import TournamentView

TOURNAMENT = f"{TABLE}/tournaments/<id:tournament_id>"


def viewed() -> TournamentView:
    return TournamentView(load_tournament(access().table_id, g.tournament_id))


def render(
    page: str, cup: TournamentView, refusal: Refusal | None = None, **more: Any
) -> ResponseReturnValue:
    given = {"cup": cup, "refusal": refusal, "tabs": table_tabs()} | more
    return render_template(f"tournament/{page}.html", **given), status_of(
        refusal
    ) if refusal else 200
