"""Styles and scripts: a file per component, joined at start and cached for good by their hash."""

import hashlib
import re

from flask import Flask, Response

from scorekeeper.config import ASSETS

_STATIC = ASSETS / "static"
_UNNEEDED = re.compile(r"^\s*(?://.*\n|/\*.*\*/\n)?", re.MULTILINE)


def install(app: Flask) -> None:
    vendored = "".join(
        f"{file.read_text(encoding='utf-8')};\n" for file in _STATIC.glob("vendor/*.js")
    )
    bundles = {
        "css": ("text/css", _joined("css", first="base").encode()),
        "js": ("text/javascript", (vendored + _joined("js", first="page")).encode()),
    }
    digests = {kind: hashlib.sha256(body).hexdigest()[:12] for kind, (_, body) in bundles.items()}

    def bundle(digest: str, kind: str) -> Response:
        mimetype, body = bundles[kind]
        # A page from before an upgrade still gets styles, but must not keep them under that name.
        keep = "public, max-age=31536000, immutable" if digest == digests[kind] else "no-store"
        return Response(body, mimetype=mimetype, headers={"Cache-Control": keep})

    app.add_url_rule("/bundle/<digest>.<any(css, js):kind>", view_func=bundle)
    app.jinja_env.globals["digests"] = digests


def _joined(folder: str, first: str) -> str:
    """Our own files, less their indentation and the comments that have a line to themselves."""
    files = sorted(
        (_STATIC / folder).glob(f"*.{folder}"), key=lambda file: (file.stem != first, file.name)
    )
    return _UNNEEDED.sub("", "\n".join(file.read_text(encoding="utf-8") for file in files))
