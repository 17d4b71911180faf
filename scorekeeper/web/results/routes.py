"""Adding the result of a game that nobody logged, correcting one, and setting a game's date."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.actions import dating, games
from scorekeeper.clock import iso, now
from scorekeeper.engine.game.changes import Correct
from scorekeeper.engine.game.entries import Result
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.rules.presets import PRESETS, preset_for
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.formats.game_file import new_game_file
from scorekeeper.formats.names import clean_names
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.store.games import listings
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.roster import Roster
from scorekeeper.store.tournaments import place_of
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.results.form import (
    Row,
    posted_rows,
    read_date,
    read_nets,
    read_places,
    rows_of,
)
from scorekeeper.web.shared.choosing import latest_game
from scorekeeper.web.shared.context import GAME, TABLE, access, stored_game, table_time
from scorekeeper.web.shared.forms import go_to, made_at, seen_revision, seen_version, write_id
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.web.shared.review import check_unshifted, render_review
from scorekeeper.wording.games import GAMES

blueprint = Blueprint("results", __name__)


@blueprint.route(f"{TABLE}/results/new", methods=["GET", "POST"])
@keeper_only
def new() -> ResponseReturnValue:
    refusal = None
    if request.method == "POST":
        try:
            return go_to(url_for("board.show", game_id=_add()))
        except Refusal as refused:
            refusal = refused
    table_id = access().table_id
    people = [one for one in Roster(table_id).listed if not one.retired]
    last = listings.last_set_up(table_id)
    values = {
        "date": request.args.get("date") or _today(),
        "game": latest_game(table_id),
        "money": "none",
    }
    return _form(
        [Row(one.name) for one in people],
        values,
        refusal,
        colours={one.name: one.colour for one in people},
        games={preset: GAMES[preset].name() for preset in PRESETS},
        has_stakes=bool(last and scoring_of(last.summary.rules).for_money),
        with_money=True,
        today=_today(),
    )


def _add() -> str:
    table, form, rows = access(), request.form, posted_rows(request.form)
    day, places, preset = read_date(form.get("date", "")), read_places(rows), form.get("game", "")
    if unplaced := [row.name for row in rows if not row.place and (row.won or row.lost)]:
        raise Refusal("amount_without_place", field="places", player=unplaced[0])
    # With the table's own rules and stakes, which its next game then takes over as usual.
    last = listings.last_set_up(table.table_id, preset)
    rules = last.summary.rules if last else preset_for(preset).rules
    with blaming_field("places"):
        players = clean_names(name for tied in places for name in tied)
    setup = Setup(preset, rules, players, players[0], "cash" in form)
    file = new_game_file(setup, write_id()[:12])
    result = Result(places, _nets(rows, for_money=scoring_of(rules).for_money))
    started = now() if day.isoformat() == _today() else dating.moment_on(day, table.time_zone)
    file = replace(file, log=(file.seating.seated(result),), started=iso(started))
    return games.start_game(table, file)[0].id


@blueprint.route(f"{GAME}/result", methods=["GET", "POST"])
@keeper_only
def enter() -> ResponseReturnValue:
    stored, refusal = stored_game(), None
    if request.method == "POST" and "reopen" not in request.form:
        try:
            return _correct(stored) if "correcting" in request.form else _finish(stored)
        except Refusal as refused:
            stored, refusal = stored_game(), refused
    state = stored.game.state
    if state.rounds:
        raise Refusal("result_after_rounds")
    result = state.result and stored.seating.named(state.result)
    names = [stored.names[seat] for seat in state.status]
    nets = result.nets if result else None
    by_stakes = stored.game.scoring.for_money or bool(state.bets)
    return _form(
        rows_of(names, result, access().currency),
        {"money": "amounts" if nets else "stakes" if nets is None and by_stakes else "none"},
        refusal,
        **game_page(stored),
        colours={stored.names[seat]: stored.colours[seat] for seat in state.status},
        has_stakes=by_stakes,
        with_money=by_stakes or bool(result and not place_of(stored.table_id, stored.id)),
        leads_to=_leads_to(),
    )


def _result_of(stored: StoredGame) -> Result:
    rows, game = posted_rows(request.form), stored.game
    for_money = game.scoring.for_money or bool(game.state.bets)
    return Result(read_places(rows), _nets(rows, for_money=for_money))


def _finish(stored: StoredGame) -> ResponseReturnValue:
    games.record(access(), stored.id, write_id(), seen_version(), _result_of, made_at())
    return go_to(_leads_to())


def _correct(stored: StoredGame) -> ResponseReturnValue:
    index, was, result = len(stored.game.steps), stored.game.state.result, _result_of(stored)
    check_unshifted(stored, seen_version(), index + 1)
    if was is None or stored.seating.seated(result) == replace(was, note=None):
        raise Refusal("nothing_changed")
    return render_review(stored, Correct(index, replace(result, note=was.note)))


def _nets(rows: list[Row], *, for_money: bool) -> dict[str, int] | None:
    match request.form.get("money"):
        case "amounts":
            return read_nets(rows, access().currency)
        case "none" if for_money:
            return {}
    return None


def _leads_to() -> str:
    """Give the page of this table that sent the keeper here, or else the board."""
    asked = request.values.get("back", "")
    inside = asked.startswith(url_for("table.show")) and asked.isprintable()
    return asked if inside else url_for("board.show")


def _form(
    rows: list[Row], values: Mapping[str, str], refusal: Refusal | None, **page: Any
) -> ResponseReturnValue:
    if request.method == "POST":
        rows, values = posted_rows(request.form), request.form
    body = render_template("results/form.html", rows=rows, values=values, refusal=refusal, **page)
    return body, status_of(refusal) if refusal else 200


@blueprint.route(f"{GAME}/date", methods=["GET", "POST"])
@keeper_only
def date() -> ResponseReturnValue:
    stored, refusal = stored_game(), None
    if request.method == "POST":
        try:
            day = read_date(request.form.get("date", ""))
            dating.set_date(access(), stored.id, day, seen_revision())
            return go_to(url_for("sheet.show"))
        except Refusal as refused:
            refusal = refused
    values = request.form or {"date": table_time(stored.started_at).date().isoformat()}
    page = game_page(stored) | {"values": values, "refusal": refusal, "today": _today()}
    return render_template("results/date.html", **page), status_of(refusal) if refusal else 200


def _today() -> str:
    return table_time(now()).date().isoformat()
