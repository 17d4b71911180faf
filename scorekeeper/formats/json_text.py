"""Turns the bytes of a JSON file into data and back, and names the cause when it cannot."""

import json
import re
from functools import partial
from typing import Any, NoReturn

import msgspec

from scorekeeper.formats.spreadsheets.grids import looks_like_spreadsheet
from scorekeeper.refusal import Refusal, Unreadable

# The densest export of 50 MB comes to about 8 million, and this many take about 600 MB.
_MOST_VALUES = 9_000_000
_SPARE_COMMA = re.compile(r",\s*[\]}]")
_NEAR, _QUOTED, _SHORT = 200, 20, 20


def read_json(raw: bytes) -> object:
    """Parse JSON in UTF-8, UTF-16 or UTF-32, or refuse it with the cause and its place."""
    # Parsed, junk such as [[],[],...] is thirty times its size. An object weighs three values.
    if 3 * raw.count(b"{") + raw.count(b"[") + raw.count(b",") > _MOST_VALUES:
        raise Refusal("json_too_much")
    if looks_like_spreadsheet(raw):
        raise Unreadable("spreadsheet_for_json")
    try:
        data = json.loads(raw, object_pairs_hook=partial(_object, {}), parse_constant=_no_constant)
        # JSON lets half a character through, and no database or page can take one.
        msgspec.json.encode(data)
    except json.JSONDecodeError as error:
        raise _not_json(error) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable("not_unicode", line=line) from None
    except UnicodeEncodeError:
        raise Unreadable("json_half_character") from None
    except RecursionError:
        raise Unreadable("json_too_deep") from None
    except ValueError:
        raise Unreadable("json_number_too_long") from None
    return data


def json_file(data: dict[str, Any]) -> bytes:
    """Write JSON with a line for each item of a list: readable, yet within the size limits."""
    parts: list[bytes] = []
    for name, value in data.items():
        parts.append(b'%s "%s": ' % (b",\n" if parts else b"{\n", name.encode()))
        if isinstance(value, list) and value and isinstance(value[0], dict | msgspec.Raw):
            parts += [b"[\n  ", b",\n  ".join([msgspec.json.encode(one) for one in value]), b"\n ]"]
        else:
            parts.append(msgspec.json.encode(value))
    return b"".join([*parts, b"\n}\n"])


def _not_json(error: json.JSONDecodeError) -> Unreadable:
    text, at = error.doc, error.pos
    if not text.strip():
        return Unreadable("json_empty")
    if text.find("}", at) < 0 and text.count("{") > text.count("}"):
        return Unreadable("json_cut_short")
    # Pythons differ on whether it is the comma or the bracket that they stop at.
    for spare in _SPARE_COMMA.finditer(text, max(at - _NEAR, 0), at + _NEAR):
        if at in (spare.start(), spare.end() - 1):
            return Unreadable("json_spare_comma", line=text.count("\n", 0, spare.start()) + 1)
    # A fault at the end of a line has only what comes before it to show.
    rest = re.split("[\r\n]", text[at : at + _QUOTED])[0]
    found = rest or text[at - min(error.colno - 1, _QUOTED) : at]
    quotable = found.encode(errors="replace").decode()
    return Unreadable("not_json", line=error.lineno, column=error.colno, given=quotable)


def _object(texts: dict[str, str], pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object and refuse a repeated key. Short texts recur, so they share one copy."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Unreadable("json_repeated_key", given=name)
        short = isinstance(value, str) and len(value) < _SHORT
        fields[name] = texts.setdefault(value, value) if short else value
    return fields


def _no_constant(word: str) -> NoReturn:
    raise Unreadable("json_not_a_number", word=word)
