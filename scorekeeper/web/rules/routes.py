"""A rules card and a first-timer's page for each game, and for one game as its table set it up."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request, url_for

from scorekeeper.engine.game.examples import SEATS
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.formats.currencies import DEFAULT_CURRENCY
from scorekeeper.web.shared.context import GAME, PRESET, narrator_for, stored_game
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.web.shared.hand_address import HandAddress
from scorekeeper.web.shared.suits import show_suits_of
from scorekeeper.wording.amounts import amount_text
from scorekeeper.wording.examples import example_names, worked_examples
from scorekeeper.wording.first_time import lessons
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.narrator import Narrator
from scorekeeper.wording.rules_card import rules_card

blueprint = Blueprint("rules", __name__)


@dataclass
class _Subject:
    """The game that a page explains."""

    narrator: Narrator
    seats: int
    page: dict[str, Any]

    def card(self) -> str:
        card, examples = rules_card(self.narrator), worked_examples(self.narrator, self.seats)
        return render_template("rules/card.html", **self.page, card=card, examples=examples)

    def first_time(self) -> str:
        taught = lessons(self.narrator, self.seats)
        return render_template("rules/first_time.html", **self.page, lessons=taught)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules/index.html")


@blueprint.get(f"/rules/{PRESET}")
def standard(preset: str) -> str:
    return _in_the_address(preset).card()


@blueprint.get(f"/rules/{PRESET}/first-time")
def first_time(preset: str) -> str:
    return _in_the_address(preset).first_time()


@blueprint.get(f"{GAME}/rules")
def of_game() -> str:
    return _at_the_table().card()


@blueprint.get(f"{GAME}/rules/first-time")
def first_time_of_game() -> str:
    return _at_the_table().first_time()


def _in_the_address(preset: str) -> _Subject:
    """Take the game from the address, with the hand and house rules that the calculator adds."""
    usual, address = PRESETS[preset].rules, HandAddress.of(request.args)
    rules = address.rules if address.game == preset else usual
    show_suits_of(preset)
    money = partial(amount_text, currency=address.currency or DEFAULT_CURRENCY)
    query = f"?{address.query}" if "game" in request.args else ""
    return _Subject(
        Narrator(preset, rules, example_names(), money, address.county_word),
        address.players or len(SEATS),
        {
            "preset": preset,
            "game_name": GAMES[preset].name(),
            "stored": None,
            "house": rules != usual,
            "hand_url": address.url if query else None,
            "card_url": url_for(".standard", preset=preset) + query,
            "first_time_url": url_for(".first_time", preset=preset) + query,
        },
    )


def _at_the_table() -> _Subject:
    stored = stored_game()
    query = "?hands=1" if "hands" in request.args else ""
    links = {
        "hand_url": None,
        "card_url": url_for(".of_game") + query,
        "first_time_url": url_for(".first_time_of_game") + query,
    }
    narrator = narrator_for(stored.game.setup, example_names())
    return _Subject(narrator, len(stored.game.state.status), game_page(stored) | links)
