"""Bringing in old results from a spreadsheet: choosing it, its preview, and undoing it."""

from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.actions import result_imports
from scorekeeper.actions.result_imports import Preview
from scorekeeper.formats.spreadsheets import grids
from scorekeeper.formats.spreadsheets.dates import read_date
from scorekeeper.formats.spreadsheets.reading import day_of
from scorekeeper.refusal import Refusal, TooLarge
from scorekeeper.store.games.imported import latest_imports
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.shared import parameters
from scorekeeper.web.shared.bodies import allow_body
from scorekeeper.web.shared.choosing import latest_game
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.forms import go_to
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.seasons import days_text

blueprint = Blueprint("spreadsheets", __name__, url_prefix=f"{TABLE}/spreadsheet")
# Room for the form around the largest file.
_LARGEST_FORM = grids.MOST_BYTES + 64 * 1024
_LONGEST_TO_EDIT = 200_000
_MOST_IMPORTS, _MOST_GAMES_SHOWN = 10, 100


@blueprint.route("", methods=["GET", "POST"])
@keeper_only
def choose() -> ResponseReturnValue:
    if request.method != "POST":
        return _choice_page()
    try:
        upload = result_imports.offer_spreadsheet(access(), _posted())
    except Refusal as refusal:
        return _choice_page(refusal)
    return go_to(url_for(".preview", upload=upload))


@blueprint.get("/<id:upload>")
@keeper_only
def preview(upload: str) -> ResponseReturnValue:
    raw = b""
    try:
        raw = result_imports.offered_spreadsheet(access(), upload)
        answers = parameters.answers(latest_game(access().table_id))
        found = result_imports.preview(access(), raw, answers)
        if not (found.reading.unanswered or found.reading.faults):
            found.reading.check()
    except Refusal as refusal:
        return _choice_page(refusal, raw)
    return render_template(
        "spreadsheets/preview.html",
        upload=upload,
        values={name: one for name, one in answers._asdict().items() if one},
        games={key: game.name() for key, game in GAMES.items()},
        cells=_editable(raw) if found.reading.faults else "",
        megabytes=grids.MOST_MEGABYTES,
        **_shown(found),
    )


@blueprint.post("/<id:upload>")
def add(upload: str) -> ResponseReturnValue:
    raw = result_imports.offered_spreadsheet(access(), upload)
    answers = parameters.answers(latest_game(access().table_id))
    game = request.form.get("game", answers.game)
    result_imports.import_results(access(), raw, answers._replace(game=game))
    return go_to(url_for(".added"))


@blueprint.get("/added")
@keeper_only
def added() -> ResponseReturnValue:
    if not (imports := latest_imports(access().table_id, 1)):
        return go_to(url_for(".choose"))
    return render_template("spreadsheets/added.html", latest=imports[0], tabs=table_tabs())


@blueprint.post("/undo/<int(max=9007199254740991):stamp>")
def undo(stamp: int) -> ResponseReturnValue:
    result_imports.undo_import(access(), stamp)
    return go_to(url_for(".choose", undone=1))


def _posted() -> bytes:
    """Read the file that was chosen, or else the cells that were pasted."""
    allow_body(_LARGEST_FORM)
    request.max_form_memory_size = _LARGEST_FORM
    try:
        file = request.files.get("file")
    except RequestEntityTooLarge:
        raise TooLarge("spreadsheet_too_large", megabytes=grids.MOST_MEGABYTES) from None
    raw: bytes = file.read() if file else request.form.get("cells", "").encode()
    if not raw.strip():
        raise Refusal("spreadsheet_empty")
    return raw


def _choice_page(refusal: Refusal | None = None, raw: bytes = b"") -> ResponseReturnValue:
    page = render_template(
        "spreadsheets/choose.html",
        refusal=refusal,
        cells=_editable(raw),
        megabytes=grids.MOST_MEGABYTES,
        imports=latest_imports(access().table_id, _MOST_IMPORTS),
        tabs=table_tabs(),
    )
    return page, status_of(refusal) if refusal else 200


def _editable(raw: bytes) -> str:
    """Give back text that is short enough to be mended on the page."""
    if grids.is_workbook(raw) or len(raw) > _LONGEST_TO_EDIT:
        return ""
    try:
        return grids.text_of(raw)
    except Refusal:
        return ""


def _shown(found: Preview) -> dict[str, Any]:
    days = [day_of(game.started) for game in found.games.values()]
    listed = [*zip(days, found.games.values(), strict=True)][:_MOST_GAMES_SHOWN]
    return {
        "found": found,
        "span": days_text(min(days), max(days)) if days else "",
        "listed": [(days_text(day, day), game) for day, game in listed],
        "untitled": any(not result_imports.preset_named(g.title) for g in found.games.values()),
        "meanings": _meanings(found.reading.open.get("dates", "")),
    }


def _meanings(cell: str) -> dict[str, str]:
    """Write out the two days that an ambiguous date could mean."""
    try:
        days = {"dmy": read_date(cell, "dmy"), "mdy": read_date(cell, "mdy")}
    except Refusal:
        return {}
    return {order: days_text(day_of(day), day_of(day)) for order, day in days.items()}
