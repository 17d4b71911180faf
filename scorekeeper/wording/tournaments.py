"""A tournament's stages, points and writes, in words."""

from collections.abc import Mapping
from fractions import Fraction

from babel.numbers import format_decimal

from scorekeeper.engine.tournament.entries import (
    Decided,
    Drawn,
    Enter,
    Entry,
    Paid,
    Swapped,
    Withdraw,
)
from scorekeeper.wording.languages import locale_named, reader
from scorekeeper.wording.phrases import _


def points_text(points: Fraction) -> str:
    if points.denominator == 1:
        return str(points)
    return format_decimal(float(round(points, 2)), "0.##", locale_named(reader().locale))


def stage_text(sitting: int) -> str:
    return _("Sitting {number}", number=sitting) if sitting else _("Decider")


def card_table_text(number: int) -> str:
    return _("Table {number}", number=number)


def entry_text(entry: Entry, names: Mapping[str, str]) -> str:
    """Say what an entry did. An undo or a redo is never listed."""
    match entry:
        case Enter():
            return _("{player} entered", player=names[entry.player])
        case Withdraw():
            return _("{player} withdrew", player=names[entry.player])
        case Paid(paid=True):
            return _("{player} paid the fee", player=names[entry.player])
        case Paid():
            return _("{player} has not paid the fee", player=names[entry.player])
        case Drawn():
            return _("Sitting {number} drawn", number=entry.sitting)
        case Swapped():
            return _("{players} swapped seats", players=[names[one] for one in entry.players])
        case Decided():
            return _("A decider for {players}", players=[names[p] for p in entry.group.players])
    return _("Settings changed")
