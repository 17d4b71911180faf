"""Offers the phone app at /phone/, once `scorekeeper site` has built it in the data folder."""

from pathlib import Path

from flask import Flask, Response, abort, redirect, request, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

PREFIX = "/phone"
# An app of its own, since the pages' policy forbids WebAssembly.
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' data:; "
    "base-uri 'none'; frame-ancestors 'none'"
)
# Windows takes types from its registry, where .js may be plain text.
_TYPES = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}
_NEVER_CHANGED = ("code/", "pieces/", "pyodide/")
_YEAR = 365 * 24 * 60 * 60


def offer_phone_site(app: Flask, folder: Path) -> None:
    site = Flask(__name__, static_folder=None)

    @site.get("/")
    @site.get("/<path:path>")
    def file(path: str = "index.html") -> Response:
        if path == "index.html" and not (folder / path).is_file():
            abort(404, "The phone app has not been built here: run `scorekeeper site`.")
        age = _YEAR if path.startswith(_NEVER_CHANGED) else None
        mimetype = _TYPES.get(Path(path).suffix)
        response = send_from_directory(folder.resolve(), path, mimetype=mimetype, max_age=age)
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["X-Content-Type-Options"] = "nosniff"
        # Uvicorn adds its own.
        del response.headers["Date"]
        return response

    @site.errorhandler(NotFound)
    def to_the_loader(missing: NotFound) -> ResponseReturnValue:
        """Send a browser that lacks the app to its loader, which then follows the link."""
        followed = request.headers.get("Sec-Fetch-Mode") == "navigate"
        if not (followed and (folder / "index.html").is_file()):
            return missing
        return redirect(f"{request.script_root}/#{request.url.removeprefix(request.url_root)}")

    app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {PREFIX: site})  # type: ignore[method-assign]
