"""Lays out a line chart, for a template to draw as SVG. Lines are labelled at their ends."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.wording.phrases import _

WIDTH = 340
_RIGHT, _TOP, _BELOW = 234, 12, 26
_LABEL_HEIGHT = 15
_LABEL_WIDTH = 10
_MOST_POINTS = 80


class Line(NamedTuple):
    name: str
    colour: int
    final: str
    label: str
    points: str
    end_x: float
    end_y: float
    label_y: float


class Chart(NamedTuple):
    title: str
    description: str
    height: int
    left: float
    right: float
    lines: list[Line]
    # Position and text.
    levels: list[tuple[float, str]]
    ends: tuple[str, str]
    width: int = WIDTH


def line_chart(
    title: str,
    series: Mapping[str, Sequence[int | None]],
    written: Callable[[int], str],
    ends: tuple[str, str],
    colours: Mapping[str, int],
) -> Chart:
    """Lay out a line for each name, in its colour.

    Every series has the same length; None is for before a player came.
    """
    known = {name: [v for v in values if v is not None] for name, values in series.items()}
    levels = _levels(min(0, *map(min, known.values())), max(0, *map(max, known.values())))
    left = 12 + 7 * max(len(written(level)) for level in levels)
    tall = max(180, _LABEL_HEIGHT * len(series))
    last = len(next(iter(series.values()))) - 1
    places = sorted({round(n * last / _MOST_POINTS) for n in range(_MOST_POINTS + 1)})

    def y_of(value: int) -> float:
        return _TOP + tall * (levels[-1] - value) / (levels[-1] - levels[0])

    drawn, coarse = {}, levels[-1] - levels[0] <= 10
    for order, (name, values) in enumerate(series.items()):
        # On a scale as coarse as lives, equal lines are common, and would hide each other.
        nudge = (order - (len(series) - 1) / 2) * min(2, 12 / len(series)) * coarse
        drawn[name] = [
            (round(left + (_RIGHT - left) * place / max(last, 1), 1), round(y_of(value) + nudge, 1))
            for place in places
            if (value := values[place]) is not None
        ]
    labels = _spread({name: points[-1][1] for name, points in drawn.items()}, _TOP + tall)
    lines = [
        Line(
            name,
            colours[name],
            written(known[name][-1]),
            _label(name, series),
            " ".join(f"{x},{y}" for x, y in points),
            *points[-1],
            labels[name],
        )
        for name, points in drawn.items()
    ]
    finals = ", ".join(f"{name} {written(values[-1])}" for name, values in known.items())
    marks = [(round(y_of(level), 1), written(level)) for level in levels]
    return Chart(
        title,
        _("{title}. Now: {values}.", title=title, values=finals),
        _TOP + tall + _BELOW,
        left,
        _RIGHT,
        lines,
        marks,
        ends,
    )


def _levels(low: int, high: int) -> list[int]:
    """Choose round numbers that span the values in about four steps."""
    rough = max((high - low) / 4, 1)
    unit = 10 ** math.floor(math.log10(rough))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough)
    return list(range(low // step * step, max(high, low + 1) + step, step))


def _spread(wanted: dict[str, float], bottom: float) -> dict[str, float]:
    """Move labels apart, keeping their order and staying inside the chart."""
    heights, above = {}, -math.inf
    for rank, name in enumerate(sorted(wanted, key=wanted.__getitem__)):
        room_below = bottom - _LABEL_HEIGHT * (len(wanted) - 1 - rank)
        heights[name] = above = round(min(max(wanted[name], above + _LABEL_HEIGHT), room_below), 1)
    return heights


def _label(name: str, among: Iterable[str]) -> str:
    """Shorten a name, to initials and its last word if it would look like another."""
    if all(_short(other) != _short(name) for other in among if other != name):
        return _short(name)
    *first, last = name.split()
    return _short(" ".join([*(f"{word[0]}." for word in first), last]))


def _short(name: str) -> str:
    """Shorten a name, but keep its last letter, which may tell two Alexanders apart."""
    if sum(map(_width, name)) <= _LABEL_WIDTH:
        return name
    head = name
    while sum(map(_width, f"{head}…{name[-1]}")) > _LABEL_WIDTH:
        head = head[:-1]
    return f"{head.rstrip()}…{name[-1]}"


def _width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if letter == ".":
        return 0.6
    if letter in "WMwm…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.8
    return 1 if letter.islower() or letter.isspace() else 1.25
