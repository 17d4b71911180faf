"""Every way that a request can fail, as a sentence that says what to do."""

from flask import Flask, current_app, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.exceptions import HTTPException

from scorekeeper.refusal import (
    Forbidden,
    Missing,
    NoSpace,
    Refusal,
    Stale,
    TooLarge,
    TooMany,
    Unreadable,
)
from scorekeeper.store.database.failures import Cause, cause_of, saved_so_far
from scorekeeper.web.shared.context import config, for_a_program
from scorekeeper.wording.phrases import Phrase, _
from scorekeeper.wording.refusals import sentence

TOO_LARGE = Phrase("That is too large: a game file is at most 20 MB, and a table export 50 MB.")
NOT_UNDERSTOOD = Phrase("This request could not be understood. Go back, reload and try again.")
_STATUS = {
    Unreadable: 400,
    Forbidden: 403,
    Missing: 404,
    Stale: 409,
    TooLarge: 413,
    TooMany: 429,
    NoSpace: 507,
}
_TITLES = {
    403: Phrase("Not with this link"),
    404: Phrase("Nothing here"),
    500: Phrase("Our mistake"),
    503: Phrase("Try again"),
}
_SENTENCES = {
    404: Phrase("There is no page at this address. Check that the whole link was copied."),
    405: Phrase("This address does not take that kind of request. Go back and reload the page."),
    413: TOO_LARGE,
}
_NOT_SAVED = {
    "full": Phrase("Not saved, try again: the disk is full."),
    "busy": Phrase("Not saved, try again: the database is busy."),
    "unreachable": Phrase("Not saved, try again: the database cannot be reached or written to."),
}
_NOT_LOADED = {
    "full": Phrase("Not loaded, try again: the disk is full."),
    "busy": Phrase("Not loaded, try again: the database is busy."),
    "unreachable": Phrase("Not loaded, try again: the database cannot be reached or written to."),
}
_AFTER_COMMIT = {
    "yes": Phrase("Saved, but then the database failed. Reload to see where things stand."),
    "perhaps": Phrase(
        "The database failed, and this may or may not have been saved. "
        "Reload to see where things stand."
    ),
}
_PHONE_FULL = Phrase("Not saved, try again: this phone's storage is full.")
_DAMAGED = Phrase(
    "The database is damaged, so that could not be done. "
    "The host can run “scorekeeper check” to see the way back."
)
_PHONE_DAMAGED = Phrase(
    "This phone's data is damaged, so that could not be done. Export the tables that still open."
)


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, refused)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(SQLAlchemyError, _database_failure)
    app.register_error_handler(Exception, _our_fault)


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(type(refusal), 422)


def refused(refusal: Refusal) -> ResponseReturnValue:
    return _answer(status_of(refusal), sentence(refusal), refusal.entry)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 400
    response = current_app.make_response(_answer(status, _SENTENCES.get(status, NOT_UNDERSTOOD)()))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _database_failure(error: SQLAlchemyError) -> ResponseReturnValue:
    cause = cause_of(error)
    if cause is None:
        return _our_fault(error)
    detail = getattr(error, "orig", error)
    if cause == "damaged":
        current_app.logger.error("The database is damaged (%s): run scorekeeper check.", detail)
    else:
        current_app.logger.error("The database failed in %s: %s", request.endpoint, detail)
    return _answer(503, _failure_sentence(cause)())


def _failure_sentence(cause: Cause) -> Phrase:
    reading = request.method in ("GET", "HEAD")
    if not reading and saved_so_far() != "no":
        return _AFTER_COMMIT[saved_so_far()]
    if cause == "damaged":
        return _PHONE_DAMAGED if config().on_phone else _DAMAGED
    if reading:
        return _NOT_LOADED[cause]
    return _PHONE_FULL if cause == "full" and config().on_phone else _NOT_SAVED[cause]


def _our_fault(error: Exception) -> ResponseReturnValue:
    # The endpoint, because the path holds a key.
    current_app.logger.error("Unexpected error in %s", request.endpoint, exc_info=error)
    return _answer(500, _("Something went wrong in Scorekeeper. Reload to see where things stand."))


def _answer(status: int, why: str, entry: int | None = None) -> ResponseReturnValue:
    headers = {"Retry-After": "60"} if status == 429 else {}
    if for_a_program():
        return jsonify({"error": why} | ({"entry": entry} if entry else {})), status, headers
    title = _TITLES.get(status, Phrase("That did not work"))()
    page = render_template(
        "shared/error.html", title=title, why=why, status=status, at_table="access" in g
    )
    return page, status, headers
