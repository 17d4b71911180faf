"""The keys with which the calculator and the showdown take cards."""

from flask import render_template
from markupsafe import Markup

from scorekeeper.engine.cards.deck import RANK_CODES, SUITS, pack, packs_in
from scorekeeper.wording.cards import pack_shown


def cardpad(deck: int) -> Markup:
    shown = pack_shown()
    return Markup(
        render_template(
            "shared/cardpad.html",
            pack=shown,
            packs=packs_in(deck),
            letters={code: shown.letters[rank] for rank, code in RANK_CODES.items()},
            suits={suit: [card for card in pack(deck) if card.suit == suit] for suit in SUITS},
        )
    )
