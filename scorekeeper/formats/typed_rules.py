"""Settings as NAME=VALUE, for `hand --rule` and the calculator's address. Public."""

import json
import re
from typing import Any

import msgspec

from scorekeeper.engine.rules.declaring import Percentages
from scorekeeper.engine.rules.settings import DEFAULTS, SETTINGS
from scorekeeper.refusal import Refusal

_MAY_BE_NULL = {name for name, default in DEFAULTS.items() if default is None}


def read_overrides(typed: list[str]) -> dict[str, Any]:
    """Read settings typed as lives=2, or as points.highest=4 for one of a group."""
    overrides: dict[str, Any] = {}
    for pair in typed:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise Refusal("rule_without_value", given=pair)
        try:
            value = msgspec.json.decode(text.lower().replace("½", ".5").encode(errors="replace"))
        except (msgspec.DecodeError, RecursionError):
            value = text
        name = name.replace("-", "_")
        if isinstance(SETTINGS.get(name), Percentages):
            value = read_percentages(text, name)
        elif text.lower() == "none" and name in _MAY_BE_NULL:
            value = None
        name, dot, member = name.partition(".")
        if dot:
            earlier = overrides.get(name)
            value = (earlier if isinstance(earlier, dict) else {}) | {member: value}
        overrides[name] = value
    return overrides


def read_percentages(text: str, name: str = "prizes") -> list[int]:
    """Read "50, 30, 20", "50% / 30% / 20%" or "[50,30,20]", or refuse it in the typist's terms."""
    setting = SETTINGS[name]
    assert isinstance(setting, Percentages)
    # A comma with no space after it may part two numbers, or be a decimal comma.
    pieces = [one.strip(",") for one in re.findall(r"[^\s;/:%+\[\]]+", text) if one.strip(",")]
    parts = [part for piece in pieces for part in piece.split(",") if part]
    whole = all(part.isdecimal() and len(part) < 9 for part in parts)
    shares = [int(part) for part in parts] if whole else []
    for piece in pieces if sum(shares) != 100 or 0 in shares else ():
        if re.fullmatch(r"\d+(\.\d+|,\d)" if len(pieces) == 1 else r"\d+[.,]\d+", piece):
            raise Refusal("prize_not_whole", field=name, given=piece)
    if not 1 <= len(shares) <= setting.most:
        raise Refusal("not_prizes", field=name, given=text, most=setting.most)
    if 0 in shares:
        raise Refusal("prize_of_nothing", field=name)
    if sum(shares) != 100:
        raise Refusal("prizes_not_100", field=name, total=sum(shares))
    return shares


def write_override(name: str, value: object) -> str:
    return f"{name}={value if isinstance(value, str) else json.dumps(value)}"
