"""A rules card for each game, and for one game as its table set it up."""

from flask import Blueprint, render_template, request

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rules_card import rules_card
from scorekeeper.web.board_view import game_context
from scorekeeper.web.context import GAME, narrator_for, stored_game
from scorekeeper.web.hand_address import HandAddress
from scorekeeper.web.screens.setup import KIND

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules_index.html")


@blueprint.get(f"/rules/{KIND}")
def standard(kind: str) -> str:
    """From the calculator, the address carries its hand and its house rules along."""
    preset, address = PRESETS[kind], HandAddress.of(request.args)
    rules = address.rules if address.game == kind else preset.rules
    return render_template(
        "rules_card.html",
        preset=preset,
        card=rules_card(preset, narrator_for(kind, rules)),
        stored=None,
        house=rules != preset.rules,
        hand_url=address.url if "game" in request.args else None,
    )


@blueprint.get(f"{GAME}/rules")
def of_game() -> str:
    context = game_context(stored_game())
    return render_template(
        "rules_card.html",
        **context,
        hand_url=None,
        card=rules_card(context["preset"], context["narrator"]),
    )
