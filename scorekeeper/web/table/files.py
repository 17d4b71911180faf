"""Exports and imports."""

import hashlib
import io
import math

from flask import Blueprint, Response, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.actions import exports, games, merges, result_exports, result_imports, tables
from scorekeeper.formats import game_file, table_file
from scorekeeper.formats.json_text import json_file, read_json
from scorekeeper.formats.names import file_stem
from scorekeeper.formats.spreadsheets.grids import looks_like_spreadsheet
from scorekeeper.formats.spreadsheets.layouts import read_sheets
from scorekeeper.formats.spreadsheets.results import currency_in
from scorekeeper.formats.table_file import TableFile, TableSettings
from scorekeeper.refusal import Refusal
from scorekeeper.store.access import Access, copies_of
from scorekeeper.store.rate_limits import check_new_table_rate
from scorekeeper.web.access import check_may_open_tables
from scorekeeper.web.errors import status_of
from scorekeeper.web.language import local_currency
from scorekeeper.web.shared import cookies
from scorekeeper.web.shared.context import (
    GAME,
    TABLE,
    access,
    client_address,
    config,
    stored_game,
    table_time,
)
from scorekeeper.web.shared.forms import digest, go_to, phones_zone, write_id
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.table.upload import uploaded
from scorekeeper.wording.phrases import _

blueprint = Blueprint("files", __name__)
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@blueprint.get(f"{GAME}/file")
def game() -> Response:
    stored = stored_game()
    started = table_time(stored.started_at)
    name = f"{stored.game.setup.game} {started:%Y-%m-%d}"
    return _download(json_file(exports.export_game(stored)), name, "json", "application/json")


@blueprint.get(f"{TABLE}/table.json")
def whole_table() -> ResponseReturnValue:
    body = json_file(exports.export_table(access()))
    if len(body) > table_file.MOST_BYTES and "anyway" not in request.args:
        size, most = (math.ceil(n / game_file.MEGABYTE) for n in (len(body), table_file.MOST_BYTES))
        return render_template("table/too_large.html", size=size, most=most)
    return _download(body, access().name, "json", "application/json")


@blueprint.get(f"{TABLE}/results.csv")
def results() -> Response:
    return _download(
        result_exports.export_csv(access()),
        _("{table} results", table=access().name),
        "csv",
        "text/csv",
    )


@blueprint.get(f"{TABLE}/results.xlsx")
def workbook() -> Response:
    name = _("{table} results", table=access().name)
    return _download(result_exports.export_workbook(access()), name, "xlsx", _WORKBOOK)


@blueprint.route(f"{TABLE}/files", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("table/files.html", tabs=table_tabs())
    try:
        if looks_like_spreadsheet(raw := uploaded()):
            return _to_results(access(), raw)
        data = read_json(raw)
        if table_file.is_table_file(data):
            return _preview(access(), table_file.read_table_file(data), raw)
        game_file.check_size(len(raw))
        file = game_file.read_game_file(data)
        # So that a file with no id of its own is not added again when its reply was lost.
        file = replace(file, id=file.id or _upload_id(raw))
        stored, new = games.start_game(access(), file)
        if not new:
            raise Refusal("game_known")
    except Refusal as refusal:
        page = render_template("table/files.html", tabs=table_tabs(), refusal=refusal)
        return page, status_of(refusal)
    return go_to(url_for("sheet.show", game_id=stored.id))


@blueprint.route("/import", methods=["GET", "POST"])
def import_table() -> ResponseReturnValue:
    check_may_open_tables()
    if request.method != "POST":
        return render_template("table/import.html")
    try:
        check_new_table_rate(client_address())
        if looks_like_spreadsheet(raw := uploaded()):
            return _to_results(_table_for_results(raw), raw)
        file = _as_table(read_json(raw), len(raw))
        if ours := _known_to_this_browser(file):
            return _preview(ours, file, raw)
        opened = tables.open_table(file, client_address(), _upload_id(raw))
    except Refusal as refusal:
        return render_template("table/import.html", refusal=refusal), status_of(refusal)
    return go_to(url_for("table.show", key=opened.key))


@blueprint.post(f"{TABLE}/files/<id:upload>")
def merge(upload: str) -> ResponseReturnValue:
    merges.accept_file(access(), upload)
    return go_to(url_for("table.show", merged=1))


def _known_to_this_browser(file: TableFile) -> Access | None:
    """Find a copy of the file's table whose keeper link this browser has. A file opens nothing."""
    # Not any that the host could open, since a watcher can make one with the same id.
    keys, oldest_first = set(cookies.table_keys().values()), reversed(copies_of(file.id or ""))
    return next((one for one in oldest_first if config().on_phone or one.key in keys), None)


def _preview(into: Access, file: TableFile, raw: bytes) -> str:
    gains, upload = merges.offer_file(into, file, raw)
    foreign = "" if file.id == into.public_id else file.settings.name
    return render_template(
        "table/merge.html", into=into, gains=gains, upload=upload, foreign=foreign
    )


def _to_results(into: Access, raw: bytes) -> ResponseReturnValue:
    upload = result_imports.offer_spreadsheet(into, raw)
    return go_to(url_for("spreadsheets.preview", key=into.key, upload=upload))


def _table_for_results(raw: bytes) -> Access:
    """Open a table for a spreadsheet's results, unless it is plain that it has none."""
    currency = currency_in(read_sheets(raw)[0], local_currency())
    settings = TableSettings(_("Old results"), currency, time_zone=phones_zone())
    return tables.open_table(tables.new_table(settings), client_address(), _upload_id(raw))


def _upload_id(raw: bytes) -> str:
    return digest(write_id(), hashlib.sha256(raw).hexdigest())


def _as_table(data: object, size: int) -> TableFile:
    if table_file.is_table_file(data):
        return table_file.read_table_file(data)
    game_file.check_size(size)
    settings = TableSettings(_("Imported game"), local_currency(), time_zone=phones_zone())
    return tables.new_table(settings, game_file.read_game_file(data))


def _download(body: bytes, name: str, extension: str, mimetype: str) -> Response:
    stem = file_stem(name) or "scorekeeper"
    response = send_file(
        io.BytesIO(body), mimetype, as_attachment=True, download_name=f"{stem}.{extension}"
    )
    response.headers["Cache-Control"] = "no-store"
    return response
