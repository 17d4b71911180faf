"""Exports and imports."""

import io
import json
import re
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import exports, games, tables
from scorekeeper.ledger import table_file
from scorekeeper.ledger.table_file import About, TableFile
from scorekeeper.refusal import Refusal
from scorekeeper.rules import game_file
from scorekeeper.rules.json_text import read_json
from scorekeeper.web.context import GAME, TABLE, access, client_address, stored_game
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import digest, go_to, write_id
from scorekeeper.web.guards import check_may_open_tables
from scorekeeper.web.server import LARGEST_UPLOAD
from scorekeeper.web.tabs import table_tabs

blueprint = Blueprint("files", __name__)


@blueprint.get(f"{GAME}/file")
def game() -> Response:
    stored = stored_game()
    name = f"{stored.game.setup.game} {stored.started[:10]}"
    return _download(_json(exports.export_game(stored)), name, "json", "application/json")


@blueprint.get(f"{TABLE}/table.json")
def whole_table() -> Response:
    return _download(
        _json(exports.export_table(access())), access().name, "json", "application/json"
    )


@blueprint.get(f"{TABLE}/results.csv")
def results() -> Response:
    return _download(
        exports.export_results(access()), f"{access().name} results", "csv", "text/csv"
    )


@blueprint.route(f"{TABLE}/files", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("files.html", tabs=table_tabs())
    try:
        data, size = _upload()
        if table_file.is_table_file(data):
            raise Refusal("This is a whole table, not one game: import it from the first screen.")
        game_file.check_size(size)
        stored, new = games.start_game(access(), game_file.read_game_file(data))
        if not new:
            raise Refusal("This table already has that game, so nothing was imported.")
    except Refusal as refusal:
        page = render_template(
            "files.html", tabs=table_tabs(), refusal=Refusal(str(refusal), field="file")
        )
        return page, status_of(refusal)
    return go_to(url_for("sheet.show", game_id=stored.id))


@blueprint.route("/import", methods=["GET", "POST"])
def import_table() -> ResponseReturnValue:
    check_may_open_tables()
    if request.method != "POST":
        return render_template("import.html")
    try:
        data, size = _upload()
        opened = tables.open_table(
            _as_table(data, size), client_address(), digest(write_id(), data)
        )
    except Refusal as refusal:
        return render_template(
            "import.html", refusal=Refusal(str(refusal), field="file")
        ), status_of(refusal)
    return go_to(url_for("table.show", key=opened.key))


def _upload() -> tuple[object, int]:
    request.max_content_length = LARGEST_UPLOAD
    upload = request.files.get("file")
    if not upload:
        raise Refusal("Choose a file first.")
    raw = upload.read()
    table_file.check_size(len(raw))
    return read_json(raw), len(raw)


def _as_table(data: object, size: int) -> TableFile:
    if table_file.is_table_file(data):
        return table_file.read_table_file(data)
    game_file.check_size(size)
    return tables.new_table(About("Imported game"), game_file.read_game_file(data))


def _json(data: dict[str, Any]) -> bytes:
    """A line for each item of a list: readable, yet small enough to stay within the limits."""

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def spread(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(compact, value)) + "\n ]"
        return compact(value)

    fields = ",\n".join(f" {compact(name)}: {spread(value)}" for name, value in data.items())
    return f"{{\n{fields}\n}}\n".encode()


def _download(body: bytes, name: str, extension: str, mimetype: str) -> Response:
    stem = re.sub(r"\W+", "-", name).strip("-") or "scorekeeper"
    response = send_file(
        io.BytesIO(body), mimetype, as_attachment=True, download_name=f"{stem}.{extension}"
    )
    response.headers["Cache-Control"] = "no-store"
    return response
