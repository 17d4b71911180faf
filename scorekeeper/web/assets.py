"""Styles and scripts: a file per component, joined at start and cached for good by their hash."""

import hashlib
from pathlib import Path

from flask import Flask, Response

from scorekeeper.config import ASSETS

_STATIC = ASSETS / "static"


def install(app: Flask) -> None:
    bundles = {
        "css": ("text/css", _joined(_first("base.css", _STATIC / "css"))),
        "js": (
            "text/javascript",
            _joined([*_STATIC.glob("vendor/*.js"), *_first("page.js", _STATIC / "js")], ";\n"),
        ),
    }
    digests = {kind: hashlib.sha256(body).hexdigest()[:12] for kind, (_, body) in bundles.items()}

    def bundle(digest: str, kind: str) -> Response:
        mimetype, body = bundles[kind]
        # A page from before an upgrade still gets styles, but must not keep them under that name.
        keep = "public, max-age=31536000, immutable" if digest == digests[kind] else "no-store"
        return Response(body, mimetype=mimetype, headers={"Cache-Control": keep})

    app.add_url_rule("/bundle/<digest>.<any(css, js):kind>", view_func=bundle)
    app.jinja_env.globals["digests"] = digests


def _first(name: str, folder: Path) -> list[Path]:
    files = folder.glob(f"*{Path(name).suffix}")
    return sorted(files, key=lambda file: (file.name != name, file.name))


def _joined(files: list[Path], joint: str = "\n") -> bytes:
    return joint.encode().join(file.read_bytes() for file in files)
