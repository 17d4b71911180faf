"""Every way that a request can fail, as a sentence that says what to do."""

from flask import Flask, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException

from scorekeeper.refusal import Forbidden, Missing, Refusal, Stale, TooLarge, TooMany, Unreadable

TOO_LARGE = "That is too large: a game file is at most 2 MB, and a table export 50 MB."
_STATUS = {Unreadable: 400, Forbidden: 403, Missing: 404, Stale: 409, TooLarge: 413, TooMany: 429}
_TITLES = {403: "Not with this link", 404: "Nothing here", 500: "Our mistake", 503: "Try again"}
_SENTENCES = {
    404: "There is no page at this address. Check that the whole link was copied.",
    405: "This address does not take that kind of request. Go back and reload the page.",
    413: TOO_LARGE,
}


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(OperationalError, _database_trouble)
    # PostgreSQL raises this when it has turned read-only, as after a failover.
    app.register_error_handler(InternalError, _database_trouble)
    app.register_error_handler(PoolTimeout, _database_trouble)
    app.register_error_handler(Exception, _our_fault)


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)


def refused(refusal: Refusal) -> ResponseReturnValue:
    return _answer(status_of(refusal), str(refusal), refusal.entry)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 400
    fallback = "This request could not be understood. Go back, reload and try again."
    response = current_app.make_response(_answer(status, _SENTENCES.get(status, fallback)))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _database_trouble(error: Exception) -> ResponseReturnValue:
    cause = str(error.orig if isinstance(error, DBAPIError) else "no free connection")
    current_app.logger.error("The database failed in %s: %s", request.endpoint, cause)
    trouble = "the database cannot be reached or written to"
    if "full" in cause or "No space" in cause:
        trouble = "the server's disk is full"
    elif "lock" in cause:
        trouble = "the database is busy"
    outcome = "Not loaded" if request.method == "GET" else "Not saved"
    return _answer(503, f"{outcome}, try again: {trouble}.")


def _our_fault(error: Exception) -> ResponseReturnValue:
    # The endpoint, because the path holds a key.
    current_app.logger.error("Unexpected error in %s", request.endpoint, exc_info=error)
    return _answer(500, "Something went wrong in Scorekeeper. Reload to see where things stand.")


def _answer(status: int, sentence: str, entry: int | None = None) -> ResponseReturnValue:
    headers = {"Retry-After": "60"} if status == 429 else {}
    if request.path.startswith(("/api/", "/healthz")):
        return jsonify({"error": sentence} | ({"entry": entry} if entry else {})), status, headers
    title = _TITLES.get(status, "That did not work")
    page = render_template(
        "error.html", title=title, sentence=sentence, status=status, at_table="access" in g
    )
    return page, status, headers
