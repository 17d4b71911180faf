"""Reads the choices, dates and numbers in an address. One that is empty counts as not given."""

from collections.abc import Collection
from datetime import date
from typing import TypeVar, get_args

from flask import request

from scorekeeper.actions.result_imports import Answers
from scorekeeper.engine.rules.presets import DEFAULT_GAME, PRESETS
from scorekeeper.formats.spreadsheets.dates import Order
from scorekeeper.formats.spreadsheets.reading import Numbers
from scorekeeper.refusal import Refusal

T = TypeVar("T", bound=str)


def choice(name: str, choices: Collection[T]) -> T | None:
    given = request.args.get(name, "")
    found = next((one for one in choices if one == given), None)
    if given and found is None:
        raise Refusal(
            "parameter_not_a_choice", field=name, name=name, given=given, choices=tuple(choices)
        )
    return found


def days() -> tuple[date | None, date | None]:
    """Read `from` and `to`."""
    first, last = _day("from"), _day("to")
    if first and last and last < first:
        raise Refusal("period_backwards", field="to")
    return first, last


def answers(usual_game: str = DEFAULT_GAME) -> Answers:
    """Read what is said of a spreadsheet."""
    return Answers(
        choice("game", PRESETS) or usual_game,
        choice("numbers", get_args(Numbers)),
        choice("dates", get_args(Order)),
    )


def _day(name: str) -> date | None:
    given = request.args.get(name, "")
    try:
        return date.fromisoformat(given) if given else None
    except ValueError:
        reason = Refusal("not_a_date", given=given)
        raise Refusal("in_parameter", field=name, name=name, reason=reason) from None
