"""The board: a game as it stands, and the quick path for logging a round."""

from typing import Literal
from urllib.parse import urlencode

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from scorekeeper.actions import games
from scorekeeper.engine.game.changes import Away, Change, Redo, Undo
from scorekeeper.engine.game.entries import End
from scorekeeper.engine.game.telling import RESULT_LISTS
from scorekeeper.refusal import Missing, Refusal, Stale
from scorekeeper.store import listings
from scorekeeper.store.log import StoredGame
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.game.board_view import hold, render_board, successor_of
from scorekeeper.web.game.entry_form import types_offered
from scorekeeper.web.game.round_form import Taps, as_named_now, carried, read_round
from scorekeeper.web.game.settled import is_paid_for, render_question
from scorekeeper.web.game.showdown import close_hands_round, render_showdown, wants_cards
from scorekeeper.web.game.taps import after_tap, is_whole, pending
from scorekeeper.web.game.ties import tie_added
from scorekeeper.web.shared.context import GAME, access, by_script, stored_game
from scorekeeper.web.shared.forms import digest, go_to, gone_home, played_at, seen_version, write_id
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.web.shared.saving import while_replying
from scorekeeper.wording.phrases import _
from scorekeeper.wording.refusals import reason

blueprint = Blueprint("board", __name__, url_prefix=GAME)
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
        stored, evening = while_replying(
            games.recording(access(), g.game_id, write_id(), seen_version(), _posted, played_at())
        )
    except Missing:
        raise
    except Refusal as refusal:
        return _refused(refusal)
    if by_script():
        return render_board(stored, MultiDict(), evening=evening)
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
        held = hold(stored, form)
        return render_board(stored, MultiDict(), held=held), status, {"Round-Held": "yes"}
    if "showdown" in form:
        return render_showdown(stored, form, refusal), status
    problem = _("Not done: another phone changed the game first.") if stale else reason(refusal)
    knock: Taps = MultiDict(("knocker", name) for name in form.getlist("knocker"))
    return render_board(stored, knock, problem=problem), status


@blueprint.get("/more")
@keeper_only
def more() -> str:
    stored = stored_game()
    taps = carried(request.args, stored.game.state)
    return render_template(
        "game/more.html",
        **game_page(stored),
        types_offered=types_offered(stored.game.scoring),
        taps=taps,
    )


@blueprint.get("/away")
@keeper_only
def away() -> str:
    return render_template("game/away.html", **game_page(stored_game()))


@blueprint.post("/rematch")
def rematch() -> ResponseReturnValue:
    last = listings.game_listing(access().table_id, g.game_id)
    if last is None:
        raise Missing("no_game")
    if "another" in request.form:
        return go_to(url_for("setup.choose", gone=sorted(gone_home())))
    # Two phones that see the same thing and both tap Rematch get the same game.
    game_id = digest(last.id, request.form.get("seen"), sorted(gone_home()))[:12]
    try:
        games.rematch(access(), last, game_id, gone_home())
    except Refusal as refusal:
        if refusal.field != "players":
            raise
        return go_to(url_for("setup.next_game", preset=last.preset, gone=sorted(gone_home())))
    return go_to(url_for(".show", game_id=game_id))


@blueprint.post("/discard")
def discard() -> ResponseReturnValue:
    if not request.form.keys() & {"restore", "sure"} and is_paid_for(stored_game()):
        return go_to(url_for(".ask", doing="discard"))
    games.set_discarded(access(), g.game_id, "restore" not in request.form)
    return go_to(url_for(".show"))


@blueprint.get("/settled/<any(discard, undo):doing>")
@keeper_only
def ask(doing: Literal["discard", "undo"]) -> ResponseReturnValue:
    stored = stored_game()
    return render_question(stored, doing) if is_paid_for(stored) else go_to(url_for(".show"))
