"""Turns the bytes of a JSON file, however an editor saved it, into data."""

import json
import re
from typing import Any, NoReturn

from scorekeeper.phrases import quoted
from scorekeeper.refusal import Unreadable

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_TOKEN = re.compile(r'[{}]|(?P<text>"(?:[^"\\]|\\.)*+"?)\s*(?P<colon>:)?')


def read_json(raw: bytes) -> object:
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Unreadable(
            f"Line {line} is not UTF-8 or UTF-16 text: save the file as UTF-8."
        ) from None
    # A DOS editor ends a file with Ctrl-Z, and saving twice can double the byte-order mark.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Unreadable("There is nothing to read: JSON was expected, but it is empty.")
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_no_constant)
        if _ESCAPED_SURROGATE.search(text):
            json.dumps(data, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(
            f"This is not JSON: {problem[0].lower()}{problem[1:]} "
            f"at line {error.lineno}, column {error.colno}."
        ) from None
    except _Repeated as repeated:
        [name] = repeated.args
        place = _line_of_repeat(text, name)
        raise Unreadable(f"This JSON gives {quoted(name)} twice in one object{place}.") from None
    except RecursionError:
        raise Unreadable("This JSON is nested too deeply to be read.") from None
    except UnicodeEncodeError:
        raise Unreadable("This JSON holds a \\u escape that is only half a character.") from None
    except ValueError:
        raise Unreadable("This JSON holds a number too long to be read.") from None
    return data


class _Repeated(Exception):
    """Carries the name that one object gives twice."""


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise _Repeated(name)
        fields[name] = value
    return fields


def _line_of_repeat(text: str, name: str) -> str:
    """The decoder does not say where it was, so walk the text again, keeping count."""
    spellings = (json.dumps(name), json.dumps(name, ensure_ascii=False))
    open_objects: list[bool] = []
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            open_objects.append(False)
        elif token[0] == "}":
            del open_objects[-1:]
        elif open_objects and token["colon"] and token["text"] in spellings:
            if open_objects[-1]:
                line = text.count("\n", 0, token.start()) + 1
                return f", at line {line}"
            open_objects[-1] = True
    return ""


def _no_constant(word: str) -> NoReturn:
    raise Unreadable(f"This is not JSON: {word} is not a number.")
