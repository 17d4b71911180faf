"""`scorekeeper hand`."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any, cast

import click

from scorekeeper.cards import working
from scorekeeper.cards.deck import Cards, check_dealt, faces
from scorekeeper.cards.ranking import Worth, rank_hand
from scorekeeper.cards.spelling import read_hand, read_widow
from scorekeeper.cards.swaps import best_swap
from scorekeeper.cli import options
from scorekeeper.refusal import Refusal
from scorekeeper.rules.presets import DEFAULT_GAME, PRESETS, preset_for
from scorekeeper.rules.settings import Rules, overridden, read_overrides


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--game", metavar="KEY", default=DEFAULT_GAME, help=f"One of {', '.join(PRESETS)}.")
@click.option(
    "--rule", metavar="NAME=VALUE", multiple=True, help="Change a setting. May be repeated."
)
@click.option("--widow", metavar="CARDS", help="Also give the best swap with these cards.")
@options.as_json
def hand(
    cards: tuple[str, ...], game: str, rule: tuple[str, ...], widow: str | None, as_json: bool
) -> int:
    """Score a hand, such as AH QH 10S. With -, score one hand a line from standard input."""
    rules = overridden(preset_for(game).rules, read_overrides(list(rule)))
    piped = cards == ("-",)
    hands: Iterable[str] = _lines() if piped else [" ".join(cards)]
    failed = False
    for number, typed in enumerate(hands, 1):
        if piped and not typed.strip():
            continue
        try:
            held, table = read_hand(typed), () if widow is None else read_widow(widow)
            check_dealt(held + table, rules.deck)
        except Refusal as refusal:
            if not (piped or as_json):
                raise
            failed = True
            print(json.dumps({"error": str(refusal)}) if as_json else f"Line {number}: {refusal}")
        else:
            print(
                json.dumps(_data(held, table, rules))
                if as_json
                else _words(held, table, rules, piped)
            )
    return int(failed)


def _lines() -> Iterator[str]:
    """Windows pipes text as UTF-16, and editors add a byte-order mark."""
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    encoding = json.detect_encoding(stream.peek(4)[:4])
    return io.TextIOWrapper(stream, encoding, errors="replace")


def _data(held: Cards, widow: Cards, rules: Rules) -> dict[str, Any]:
    data = _scored(held, rank_hand(held, rules.hand_ranking))
    if widow:
        swap = best_swap(held, widow, rules.exchange, rules.hand_ranking)
        data["best"] = _scored(swap.hand, swap.worth)
    return data


def _scored(held: Cards, worth: Worth) -> dict[str, Any]:
    return {
        "cards": [card.code for card in held],
        "value": worth.value,
        "category": worth.category,
        "strength": worth.strength,
    }


def _words(held: Cards, widow: Cards, rules: Rules, one_line: bool) -> str:
    ranking = rules.hand_ranking
    worth = rank_hand(held, ranking)
    lines = [f"{faces(held)}: {working.headline(worth)}.", f"{working.working(held, worth)}."]
    if not one_line:
        lines += working.remarks(held, worth, ranking)
    if widow:
        lines.append(working.advice(best_swap(held, widow, rules.exchange, ranking)))
    return (" " if one_line else "\n").join(lines)
