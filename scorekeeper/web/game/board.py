"""The board: a game as it stands, and the quick path for logging a round."""

from collections.abc import Sequence
from urllib.parse import urlencode

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.actions import games, players, rematches
from scorekeeper.engine.game.changes import Away, Change, Redo, Undo
from scorekeeper.engine.game.entries import End
from scorekeeper.engine.game.telling import RESULT_LISTS
from scorekeeper.refusal import Missing, Refusal, Stale
from scorekeeper.store.games import listings
from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.game.board_view import late_round, render_board, successor_of
from scorekeeper.web.game.entry_form import types_offered
from scorekeeper.web.game.round_form import Taps, as_named_now, carried, read_round
from scorekeeper.web.game.settled import is_paid_for, render_question
from scorekeeper.web.game.showdown import close_hands_round, render_showdown, wants_cards
from scorekeeper.web.game.taps import after_tap, is_whole, pending, still_possible
from scorekeeper.web.game.ties import tie_added
from scorekeeper.web.shared.context import GAME, access, by_script, stored_game
from scorekeeper.web.shared.forms import (
    go_to,
    made_at,
    seen_revision,
    seen_version,
    write_id,
)
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.wording.phrases import Phrase
from scorekeeper.wording.refusals import reason

blueprint = Blueprint("board", __name__, url_prefix=GAME)
_STALE = Phrase("Another phone changed the game first, so this was not saved.")
_BUTTONS: dict[str, Change] = {"undo": Undo(), "redo": Redo(), "end": End()}


@blueprint.get("")
def show() -> ResponseReturnValue:
    stored = stored_game()
    state, seen = stored.game.state, request.headers.get("Seen-Newest")
    # A keeper stays with an unfinished game, or their next taps would land in another.
    if seen is not None and (state.finished or stored.discarded or not access().keeper):
        # Only a game begun since the page was drawn, so that old boards can be read in peace.
        newest = listings.newest_game(stored.table_id)
        if newest and newest.id != seen and successor_of(stored) == newest:
            return go_to(url_for(".show", game_id=newest.id))
    return render_board(stored, carried(request.args, state))


@blueprint.post("")
def write() -> ResponseReturnValue:
    if "tap" in request.form:
        stored = stored_game()
        taps = _taps(stored)
        if not is_whole(taps, stored):
            query = urlencode([("round", stored.game.state.rounds + 1), *pending(taps)])
            return go_to(f"{url_for('.show')}?{query}")
    # A script has had its preview, and a round that waited offline must not be sent back.
    if "showdown" in request.form and not (by_script() or "asked_for_cards" in request.form):
        stored = stored_game()
        current = access().keeper and seen_version() == stored.version
        if current and wants_cards(stored, _taps(stored)):
            return render_showdown(stored, _taps(stored))
    try:
        stored = games.record(access(), g.game_id, write_id(), seen_version(), _posted, made_at())
    except Missing:
        raise
    except Refusal as refusal:
        return _refused(refusal)
    if by_script():
        return render_board(stored, MultiDict())
    return go_to(url_for(".show"))


def _taps(stored: StoredGame) -> Taps:
    form = as_named_now(request.form, stored)
    tap = form.pop("tap", "")
    return after_tap(form, tap) if tap else form


def _posted(stored: StoredGame) -> Change:
    form = _taps(stored)
    if "tied" in form:
        return tie_added(stored, form["tied"])
    if form.get("do") == "away" or "deal_in" in form:
        return Away(tuple(name for name in form.getlist("away") if name != form.get("deal_in")))
    if form.get("do") not in _BUTTONS:
        return close_hands_round(stored, form) if "close" in form else read_round(form)
    if form.keys() & set(RESULT_LISTS):
        raise Refusal("round_unsaved")
    return _BUTTONS[form["do"]]


def _refused(refusal: Refusal) -> ResponseReturnValue:
    stored, status = stored_game(), status_of(refusal)
    form, stale = _taps(stored), isinstance(refusal, Stale)
    is_round = not form.keys() & {"do", "tied", "deal_in"}
    if is_round and (stale or "waited" in form):
        late = late_round(stored, form)
        return render_board(stored, MultiDict(), late=late), status, {"Late-Round": "yes"}
    if "showdown" in form:
        return render_showdown(stored, form, refusal), status
    problem = _STALE() if stale else reason(refusal)
    if form.get("do") == "away" and not (stored.game.state.finished or stored.discarded):
        return _render_away(stored, form.getlist("away"), problem), status
    knock: Taps = MultiDict(("knocker", name) for name in form.getlist("knocker"))
    return render_board(stored, knock, problem=problem), status


@blueprint.get("/more")
@keeper_only
def more() -> str:
    stored = stored_game()
    taps = still_possible(carried(request.args, stored.game.state), stored)
    return render_template(
        "game/more.html",
        **game_page(stored),
        types_offered=types_offered(stored.game.scoring),
        taps=taps,
    )


@blueprint.get("/away")
@keeper_only
def away() -> str:
    return _render_away(stored_game())


def _render_away(stored: StoredGame, asked: Sequence[str] = (), problem: str = "") -> str:
    page = game_page(stored)
    ticked = {*asked, *(stored.names[seat] for seat in page["away"])}
    return render_template("game/away.html", **page, ticked=ticked, problem=problem)


@blueprint.post("/going")
def going_home() -> ResponseReturnValue:
    if listings.game_listing(access().table_id, g.game_id) is None:
        raise Missing("no_game")
    for field, gone in (("gone", True), ("staying", False)):
        for player_id in request.form.getlist(field, type=int):
            players.set_gone_home(access(), player_id, gone)
    return go_to(url_for(".show"))


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    last = listings.game_listing(access().table_id, g.game_id)
    if last is None:
        raise Missing("no_game")
    seen = seen_revision()
    try:
        game_id = rematches.rematch(access(), last, access().revision if seen is None else seen)
    except Refusal as refusal:
        if refusal.field != "players":
            raise
        return go_to(url_for("setup.next_game", preset=last.preset))
    return go_to(url_for(".show", game_id=game_id))


@blueprint.post("/discard")
def discard() -> ResponseReturnValue:
    if not request.form.keys() & {"restore", "sure"} and is_paid_for(stored_game()):
        return render_question(stored_game(), "discard"), 422
    games.set_discarded(access(), g.game_id, "restore" not in request.form, seen_revision())
    return go_to(url_for(".show"))


@blueprint.get("/settled/undo")
@keeper_only
def ask_about_undo() -> ResponseReturnValue:
    stored = stored_game()
    return render_question(stored, "undo") if is_paid_for(stored) else go_to(url_for(".show"))
