"""A rules card for each game, and for one game as its table set it up."""

from flask import Blueprint, render_template

from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.rules_card import rules_card
from scorekeeper.web.board_view import game_context
from scorekeeper.web.context import GAME, narrator_for, stored_game
from scorekeeper.web.screens.setup import KIND

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> str:
    return render_template("rules_index.html")


@blueprint.get(f"/rules/{KIND}")
def standard(kind: str) -> str:
    preset = PRESETS[kind]
    card = rules_card(preset, narrator_for(kind, preset.rules))
    return render_template("rules_card.html", preset=preset, card=card, stored=None)


@blueprint.get(f"{GAME}/rules")
def of_game() -> str:
    context = game_context(stored_game())
    return render_template(
        "rules_card.html", **context, card=rules_card(context["preset"], context["narrator"])
    )
