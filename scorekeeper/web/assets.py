"""Styles and scripts: a file per component, joined at start and cached for good by their hash."""

import hashlib
from functools import cache

from flask import Flask, Response
from rcssmin import cssmin
from rjsmin import jsmin

from scorekeeper.config import ASSETS
from scorekeeper.web.modules import joined_modules

_STATIC = ASSETS / "static"
_MIMETYPES = {"css": "text/css", "js": "text/javascript"}
_ANY_BOARD = (
    "shared/base", "shared/buttons", "shared/fields", "shared/lists", "shared/page",
    "shared/players", "shared/print", "shared/suits", "game/said", "game/seats", "game/board/*",
)  # fmt: skip
# By bundle, whose script is static/NAME.js. Later styles may override earlier ones.
_STYLES = {
    "main": (
        "shared/*", "home/*", "television/*", "setup/*", "game/*", "calculator/*", "money/*",
        "table/*", "rules/*", "sync/*", "results/*", "standings/*", "spreadsheets/*",
        "tournament/*", "large-text",
    ),
    "board": (*_ANY_BOARD, "money/picture", "sync/*", "large-text"),
    "television": (
        *_ANY_BOARD, "game/television/*", "standings/television", "tournament/television",
        "large-text",
    ),
}  # fmt: skip


def install(app: Flask, generated_css: str) -> None:
    bodies = {(name, "js"): _scripts(name) for name in _STYLES}
    for name in _STYLES:
        bodies[name, "css"] = _styles(name, generated_css if name == "main" else "")
    digests = {key: hashlib.sha256(body).hexdigest()[:12] for key, body in bodies.items()}

    def bundle(name: str, digest: str, ending: str) -> Response:
        # A page from before an upgrade still gets styles, but must not cache them under that name.
        current = digest == digests[name, ending]
        keep = "public, max-age=31536000, immutable" if current else "no-store"
        headers = {"Cache-Control": keep}
        return Response(bodies[name, ending], mimetype=_MIMETYPES[ending], headers=headers)

    names = ", ".join(_STYLES)
    app.add_url_rule(f"/bundle/<any({names}):name>/<digest>.<any(css, js):ending>", None, bundle)
    app.jinja_env.globals["digests"] = digests


@cache
def _styles(name: str, generated: str = "") -> bytes:
    files = [file for pattern in _STYLES[name] for file in sorted(_STATIC.glob(f"{pattern}.css"))]
    sources = [*(file.read_text(encoding="utf-8") for file in files), generated]
    return str(cssmin("\n".join(sources))).encode()


@cache
def _scripts(name: str) -> bytes:
    return str(jsmin(joined_modules(_STATIC / f"{name}.js"))).encode()
