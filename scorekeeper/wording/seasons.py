"""Seasons, nights and points, as the standings write them."""

from datetime import date
from functools import lru_cache

from babel.dates import format_interval, format_skeleton, get_month_names
from babel.numbers import format_decimal

from scorekeeper.wording.languages import locale_named, reader
from scorekeeper.wording.phrases import _


def season_name(first: date) -> str:
    """Name the season that starts on this day."""
    years = str(first.year) if first.month == 1 else f"{first.year}/{(first.year + 1) % 100:02}"
    return _("Season {years}", years=years)


def days_text(first: date, last: date) -> str:
    return format_interval(first, last, "yMMMd", locale=locale_named(reader().locale))


def day_and_month(day: date) -> tuple[str, str]:
    """Write a date in two short parts, for the head of a narrow column."""
    return str(day.day), format_skeleton("MMM", day, locale=locale_named(reader().locale))


def month_names() -> dict[int, str]:
    return dict(
        sorted(get_month_names("wide", "stand-alone", locale_named(reader().locale)).items())
    )


def points_text(points: float) -> str:
    return _points(points, reader().locale)


@lru_cache(maxsize=1024)
def _points(points: float, locale: str) -> str:
    return format_decimal(points, locale=locale_named(locale))
