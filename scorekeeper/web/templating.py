"""What every template can use."""

import secrets
from typing import Any

from flask import Flask, g
from jinja2 import StrictUndefined

from scorekeeper.actions.moments import date_text, local
from scorekeeper.cards import deck
from scorekeeper.ledger.amounts import amount_text, plain_amount
from scorekeeper.phrases import capitalised, counted, isolated, listed
from scorekeeper.rules.presets import PRESETS
from scorekeeper.web.context import access, by_script


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.globals.update(
        PRESETS=PRESETS,
        RANK_SIGNS=deck.RANK_SIGNS,
        SUIT_NAMES=deck.SUIT_NAMES,
        SUIT_SIGNS=deck.SUIT_SIGNS,
        new_token=lambda: secrets.token_urlsafe(16),
    )
    env.filters.update(
        capitalised=capitalised,
        codes=deck.codes,
        counted=counted,
        named=lambda player_ids, names: [names.get(one, "someone") for one in player_ids],
        paired=lambda values, name: [(name, value) for value in values],
        isolated=isolated,
        listed=listed,
        plain_amount=plain_amount,
        money=money,
        figure=lambda number: f"{number:,}",
        day=day,
        clock=lambda at: f"{local(at):%H:%M}",
    )
    app.context_processor(_shared)


def money(cents: int, signed: bool = False) -> str:
    return amount_text(cents, access().currency, signed)


def day(at: int) -> str:
    return f"{local(at):%a} {date_text(at)}"


def _shared() -> dict[str, Any]:
    return {"table": g.get("access"), "by_script": by_script(), "tabs": None, "refusal": None}
