"""`scorekeeper hand`."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

import click

from scorekeeper.cli import options
from scorekeeper.engine.advice.knock import Advice, Adviser
from scorekeeper.engine.advice.odds_file import MOST_TURNS
from scorekeeper.engine.cards.deck import Cards, check_dealt
from scorekeeper.engine.cards.ranking import Worth, rank_hand
from scorekeeper.engine.cards.swaps import best_swap
from scorekeeper.engine.rules.presets import DEFAULT_GAME, PRESETS, preset_for
from scorekeeper.engine.rules.settings import Rules, overridden
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.formats.table_file import MOST_PLAYERS
from scorekeeper.formats.typed_rules import read_overrides
from scorekeeper.refusal import Refusal
from scorekeeper.wording.advice import NO_KNOCK, verdict
from scorekeeper.wording.cards import card_reader, faces, with_pack_of
from scorekeeper.wording.hand_notes import remarks
from scorekeeper.wording.hands import headline, how_it_counts, swap_advice
from scorekeeper.wording.languages import LANGUAGES, SOURCE_LANGUAGE, read_by, reader, reader_of
from scorekeeper.wording.phrases import _
from scorekeeper.wording.refusals import sentence


class _Asked(NamedTuple):
    game: str
    rules: Rules
    # None in a game without a knock, or if nobody asked whether to.
    adviser: Adviser | None
    turns: int | None


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--game", metavar="KEY", default=DEFAULT_GAME, help=f"One of {', '.join(PRESETS)}.")
@click.option(
    "--rule", metavar="NAME=VALUE", multiple=True, help="Change a setting. May be repeated."
)
@click.option("--widow", metavar="CARDS", help="Also give the best swap with these cards.")
@click.option(
    "--players",
    metavar="N",
    type=click.IntRange(2, MOST_PLAYERS),
    help="With --turns, also say whether to knock. You are one of them.",
)
@click.option(
    "--turns", metavar="T", type=click.IntRange(0, MOST_TURNS), help="How many the others have had."
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default=SOURCE_LANGUAGE,
    help="The language of the cards typed, and of the answer. JSON spells cards in English.",
)
@options.as_json
def hand(
    cards: tuple[str, ...],
    game: str,
    rule: tuple[str, ...],
    widow: str | None,
    players: int | None,
    turns: int | None,
    lang: str,
    as_json: bool,
) -> int:
    """Score a hand, such as AH QH 10S. With -, score one hand a line from standard input."""
    with read_by(with_pack_of(game, reader_of(lang)) if game in PRESETS else reader_of(lang)):
        try:
            preset = preset_for(game)
            rules = overridden(preset.rules, read_overrides(list(rule)))
            if (players is None) != (turns is None):
                raise Refusal("players_without_turns")
            adviser = Adviser(preset, rules, players) if players and preset.has_knock else None
            return _score_each(cards, widow, _Asked(game, rules, adviser, turns), as_json)
        except Refusal as refusal:
            click.echo(sentence(refusal), err=True)
            return 1


def _score_each(cards: tuple[str, ...], widow: str | None, asked: _Asked, as_json: bool) -> int:
    piped, typing = cards == ("-",), card_reader(reader().language)
    hands: Iterable[str] = _lines() if piped else [" ".join(cards)]
    failed = False
    for number, typed in enumerate(hands, 1):
        if piped and not typed.strip():
            continue
        try:
            own, seen = typing.read_hand(typed), () if widow is None else typing.read_widow(widow)
            check_dealt(own + seen, asked.rules.deck)
        except Refusal as refusal:
            if not (piped or as_json):
                raise
            failed, why = True, sentence(refusal)
            numbered = _("Line {number}: {reason}", number=str(number), reason=why)
            print(json.dumps({"error": why}) if as_json else numbered)
        else:
            print(
                json.dumps(_data(own, seen, asked)) if as_json else _words(own, seen, asked, piped)
            )
    return int(failed)


def _lines() -> Iterator[str]:
    """Read standard input as text. Windows pipes UTF-16, and editors add a byte-order mark."""
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    encoding = json.detect_encoding(stream.peek(4)[:4])
    return io.TextIOWrapper(stream, encoding, errors="replace")


def _data(own: Cards, widow: Cards, asked: _Asked) -> dict[str, Any]:
    _game, rules, adviser, turns = asked
    data = _scored(own, rank_hand(own, rules.hand_ranking))
    if widow:
        swap = best_swap(own, widow, rules.exchange, rules.hand_ranking)
        data["best"] = _scored(swap.hand, swap.worth)
    if turns is not None:
        data["knock"] = adviser and _knock(adviser.advise(own, turns, widow))
    return data


def _knock(advice: Advice) -> dict[str, Any]:
    return {
        "lowest": round(advice.lowest, 3),
        "highest": round(advice.highest, 3),
        "advice": "knock" if advice.knock else "wait",
    }


def _scored(own: Cards, worth: Worth) -> dict[str, Any]:
    return {
        "cards": [card.code for card in own],
        "value": worth.value,
        "category": worth.category,
        "strength": worth.strength,
    }


def _words(own: Cards, widow: Cards, asked: _Asked, one_line: bool) -> str:
    game, rules, adviser, turns = asked
    ranking = rules.hand_ranking
    worth = rank_hand(own, ranking)
    lines = [f"{faces(own)}: {headline(worth)}.", f"{how_it_counts(own, worth, game)}."]
    if not one_line:
        lines += remarks(own, worth, ranking)
    if widow:
        lines.append(swap_advice(best_swap(own, widow, rules.exchange, ranking)))
    if turns is not None and adviser:
        lines.append(verdict(adviser.advise(own, turns, widow), scoring_of(rules), turns))
    elif turns is not None:
        lines.append(NO_KNOCK())
    return (" " if one_line else "\n").join(lines)
