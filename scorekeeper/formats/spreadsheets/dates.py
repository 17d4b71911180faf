"""Dates as people write them in a spreadsheet."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import cache, lru_cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from scorekeeper.formats.game_file import FIRST_YEAR
from scorekeeper.formats.spreadsheets.grids import Cell
from scorekeeper.refusal import Refusal

Order = Literal["dmy", "mdy"]
LOCALES = ("en_GB", "en_US", "de_DE", "de_AT", "nl_NL")
_LONGEST = 60
_TIME = re.compile(
    r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(?:([ap])\.?m\.?|uhr|uur)?", re.ASCII
)
_DAY_OR_MONTH_FIRST = re.compile(r"(?<![\d/-])(\d\d?) ?[/-] ?(\d\d?) ?[/-] ?\d\d", re.ASCII)
_FILLERS = ("st", "nd", "rd", "th", "of", "the", "at", "den", "der", "um", "om", "t")
# A date in a cell that is not formatted as one is the number of days since this.
_EXCEL_EPOCH = date(1899, 12, 30)


def orders_of(cell: Cell) -> set[Order]:
    """Find the orders of day and month that could be meant. It is empty where none is needed."""
    found = isinstance(cell, str) and _DAY_OR_MONTH_FIRST.search(cell[:_LONGEST])
    if not found or int(found[1]) == int(found[2]):
        return set()
    months: dict[Order, int] = {"dmy": int(found[2]), "mdy": int(found[1])}
    return {order for order, month in months.items() if month <= 12}


def is_date(cell: Cell) -> bool:
    """Whether a cell is plainly a date, and not only a number that could stand for one."""
    if not isinstance(cell, str) or cell.isdigit():
        return isinstance(cell, date)
    return any(_from_text(cell[: _LONGEST + 1], order) for order in ("dmy", "mdy"))


def read_date(cell: Cell, order: Order) -> date:
    """Read a date, which is a `datetime` if it has a time other than midnight."""
    found = cell if isinstance(cell, date) else _from_text(str(cell)[: _LONGEST + 1], order)
    if found is None:
        raise Refusal("not_a_date", given=str(cell)) if cell else Refusal("date_missing")
    if isinstance(found, datetime) and found.time() == time():
        return found.date()
    return found


@lru_cache(maxsize=256)
def _from_text(text: str, order: Order) -> date | None:
    if len(text) > _LONGEST:
        return None
    text = unicodedata.normalize("NFKC", text).lstrip("'")
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if serial := re.fullmatch(r"([2-9][0-9]{4})(?:[.,]([0-9]+))?", text):
        minutes = round(float(f"0.{serial[2] or 0}") * 24 * 60)
        return datetime.combine(_EXCEL_EPOCH, time()) + timedelta(int(serial[1]), minutes=minutes)
    text = text.lower()
    clock = _TIME.search(text)
    try:
        day = _day(_TIME.sub(" ", text, count=1), order)
        return datetime.combine(day, _time(clock)) if clock else day
    except (ValueError, KeyError, OverflowError):
        return None


def _day(text: str, order: Order) -> date:
    numbers = re.findall(r"[0-9]+", text)
    months = [_words()[word] for word in re.findall(r"[^\W0-9]+", text)]
    if named := [month for month in months if month]:
        [month] = named
        day, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
    else:
        if numbers and len(numbers[0]) == 4:
            year, month_text, day = numbers
        # Nobody writes the month first with dots between.
        elif order == "mdy" and _DAY_OR_MONTH_FIRST.search(text):
            month_text, day, year = numbers
        else:
            day, month_text, year = numbers
        month = int(month_text)
    if len(year) == 2:
        return date(FIRST_YEAR + (int(year) - FIRST_YEAR) % 100, month, int(day))
    if len(year) != 4:
        raise ValueError(year)
    return date(int(year), month, int(day))


def _time(clock: re.Match[str]) -> time:
    hour = int(clock[1])
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "p")
    return time(hour, int(clock[2]), int(clock[3] or 0))


@cache
def _words() -> dict[str, int]:
    """List the words that a date may have: a month's with its number, and any other with 0."""
    words = dict.fromkeys(_FILLERS, 0) | {"mrz": 3, "maerz": 3, "tues": 0, "thur": 0, "thurs": 0}
    for locale in LOCALES:
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                days = get_day_names(width, context, locale).values()
                months = get_month_names(width, context, locale).items()
                words |= {name.lower().rstrip("."): 0 for name in days}
                words |= {name.lower().rstrip("."): month for month, name in months}
    return words
