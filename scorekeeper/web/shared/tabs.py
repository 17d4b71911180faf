"""The five tabs at the foot of a table's pages."""

import re
from dataclasses import replace
from typing import NamedTuple

from flask import request, url_for

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.scores import STILL_IN, Status
from scorekeeper.formats.checking import ID_PATTERN
from scorekeeper.store.games import listings
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.tournaments import current_game
from scorekeeper.web.shared import cookies
from scorekeeper.web.shared.context import access
from scorekeeper.web.shared.hand_address import HandAddress, address_of_rules
from scorekeeper.wording.phrases import pgettext

_ICONS = {
    "game": "spade",
    "sheet": "notebook-text",
    "hand": "calculator",
    "money": "coins",
    "table": "users",
}


class Tab(NamedTuple):
    name: str
    label: str
    url: str

    @property
    def icon(self) -> str:
        return _ICONS[self.name]


def game_tabs(stored: StoredGame) -> list[Tab]:
    game = stored.game
    away = stored.history.sitting_out(game.state)
    statuses = [status for seat, status in game.state.status.items() if seat not in away]
    return _tabs_at(stored.id, game.setup.game, game.rules, statuses)


def table_tabs() -> list[Tab]:
    """Give the tabs of a table's page, for the game that the reader came from or the newest."""
    table_id, came_from = access().table_id, request.args.get("from", "")
    if group := access().group:
        came_from = current_game(*group) or ""
    game = (
        listings.game_listing(table_id, came_from) if re.fullmatch(ID_PATTERN, came_from) else None
    )
    if game is None or game.finished or game.discarded:
        game = listings.newest_game(table_id)
    if game:
        statuses = [seat.status for seat in game.summary.seats]
        return _tabs_at(game.id, game.preset, game.summary.rules, statuses)
    hand = HandAddress(back=cookies.tag_of(access().key), advice=access().advice)
    return _tabs(access().key, None, hand.url)


def tabs_back(back: str, hand_url: str) -> list[Tab] | None:
    """Give the calculator's tabs. Its address has no key, so that comes from the cookies."""
    tag, _, game_id = back.partition(".")
    key = cookies.table_keys().get(tag)
    if key is None:
        return None
    return _tabs(key, game_id if re.fullmatch(ID_PATTERN, game_id) else None, hand_url)


def _tabs(key: str, game_id: str | None, hand_url: str) -> list[Tab]:
    came_from = f"?from={game_id}" if game_id else ""
    always = [
        Tab("hand", pgettext("a tab", "Hand"), hand_url),
        Tab("money", pgettext("a tab", "Money"), url_for("money.show", key=key) + came_from),
        Tab("table", pgettext("a tab", "Table"), url_for("table.show", key=key) + came_from),
    ]
    if game_id is None:
        return always
    return [
        Tab("game", pgettext("a tab", "Game"), url_for("board.show", key=key, game_id=game_id)),
        Tab("sheet", pgettext("a tab", "Sheet"), url_for("sheet.show", key=key, game_id=game_id)),
        *always,
    ]


def _tabs_at(game_id: str, preset: str, rules: Rules, statuses: list[Status]) -> list[Tab]:
    table, playing = access(), sum(status in STILL_IN for status in statuses)
    # With one left the game is over, and the next is likely to seat them all.
    players = playing if playing > 1 else len(statuses)
    address = replace(
        address_of_rules(preset, rules),
        back=f"{cookies.tag_of(table.key)}.{game_id}",
        players=players,
        currency=table.currency if scoring_of(rules).for_money else "",
        county_word=table.county_word,
        advice=table.advice,
    )
    return _tabs(table.key, game_id, address.url)
