"""Days and times as the reader writes them."""

from datetime import datetime

from babel.dates import format_date, format_skeleton, format_time

from scorekeeper.wording.languages import locale_named, reader


def date_text(moment: datetime) -> str:
    return format_skeleton("yMMMd", moment, locale=locale_named(reader().locale))


def day_text(moment: datetime) -> str:
    """Write a date with its weekday."""
    return format_skeleton("yMMMEd", moment, locale=locale_named(reader().locale))


def time_text(moment: datetime) -> str:
    return format_time(moment, "short", locale=locale_named(reader().locale))


def weekday_text(moment: datetime) -> str:
    return format_date(moment, "EEEE", locale_named(reader().locale))
