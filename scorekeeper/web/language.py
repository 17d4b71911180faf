"""Who is reading: the language that this phone asks for, and the choices made on it."""

import re
from contextlib import ExitStack
from functools import lru_cache
from urllib.parse import urlencode

from babel.core import get_global
from babel.numbers import get_territory_currencies
from flask import Flask, Response, g, redirect, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header
from werkzeug.wrappers import Response as Reply

from scorekeeper.formats.currencies import CURRENCIES, DEFAULT_CURRENCY
from scorekeeper.web.shared import cookies
from scorekeeper.web.shared.context import for_a_program, own_path
from scorekeeper.wording.cards import GERMAN
from scorekeeper.wording.languages import (
    LANGUAGES,
    SOURCE_LANGUAGE,
    Reader,
    read_by,
    reader,
    reader_of,
)

# Any page's address may carry these. Each is remembered in a cookie.
_SWITCHES = {"lang", "suits", "text"}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_]([a-z]{2}))?(?:[-_].*)?")
_LONGEST_HEADER = 200


def install(app: Flask) -> None:
    app.before_request(_choose_reader)
    app.after_request(_add_language_headers)
    app.teardown_request(_forget_reader)


def reader_for(header: str, chosen: str = "", suits: str = "") -> Reader:
    """Work out the reader from Accept-Language, unless a language has been chosen."""
    found = _reader_for(header[:_LONGEST_HEADER], chosen if chosen in LANGUAGES else "")
    return found._replace(german_suits=found.language == GERMAN and suits == "german")


def local_currency() -> str:
    """Return the currency of the phone's region, whichever language it reads in."""
    tags = _tags(_header()[:_LONGEST_HEADER])
    for language, _ in tags[:1]:
        named = [region for other, region in tags if other == language and region]
        likely = get_global("likely_subtags").get(language, "").rpartition("_")[2]
        for currency in get_territory_currencies([*named, likely][0]):
            if currency in CURRENCIES:
                return currency
    return DEFAULT_CURRENCY


def _header() -> str:
    return request.headers.get("Accept-Language", "")


def _tags(header: str) -> list[tuple[str, str]]:
    """List each language with its region, if it has one, most wanted first."""
    accepted = parse_accept_header(header.lower(), LanguageAccept)
    found = (_TAG.fullmatch(tag) for tag, quality in accepted if quality)
    return [(tag[1], (tag[2] or "").upper()) for tag in found if tag]


@lru_cache(maxsize=256)
def _reader_for(header: str, chosen: str) -> Reader:
    tags = _tags(header)
    language = chosen or next((one for one, _ in tags if one in LANGUAGES), SOURCE_LANGUAGE)
    return reader_of(language, [region for one, region in tags if one == language and region])


def _choose_reader() -> Reply | None:
    if for_a_program():
        # Not the cookie: a script must not change its language because a person did.
        someone = reader_for(_header(), request.args.get("lang", ""))
    else:
        someone = reader_for(
            _header(), *(request.cookies.get(n, "") for n in ("language", "suits"))
        )
    g.reading = ExitStack()
    g.reading.enter_context(read_by(someone))
    switching = request.method == "GET" and request.endpoint and _SWITCHES & request.args.keys()
    return _switch() if switching and not for_a_program() else None


def _switch() -> Reply:
    """Remember the choice, and redirect to the page without it, so that Back does not repeat it."""
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] not in _SWITCHES])
    response = redirect(f"{own_path()}?{query}" if query else own_path(), 303)
    if (language := request.args.get("lang")) in LANGUAGES:
        cookies.remember(response, "language", language)
    if (suits := request.args.get("suits")) in ("german", "french"):
        cookies.remember(response, "suits", suits)
    if (size := request.args.get("text")) in ("large", "usual"):
        cookies.remember(response, "text", size)
    return response


def _add_language_headers(response: Response) -> Response:
    if response.mimetype in ("text/html", "application/json"):
        response.headers["Content-Language"] = reader().language
        response.vary.add("Accept-Language")
    return response


def _forget_reader(_error: BaseException | None) -> None:
    if "reading" in g:
        g.pop("reading").close()
