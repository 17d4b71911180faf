"""What every template can use."""

import secrets
from collections.abc import Mapping
from typing import Any

from flask import Flask, g
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from scorekeeper.clock import local
from scorekeeper.engine.cards.deck import codes
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.web.script_words import script_words
from scorekeeper.web.shared.cardpad import cardpad
from scorekeeper.web.shared.context import by_script, money, own_path, table_time
from scorekeeper.web.shared.cookies import large_text
from scorekeeper.web.shared.icons import icon
from scorekeeper.web.shared.names import bdi, initial, name_tag, naming, told_apart
from scorekeeper.wording import phrases, stakes
from scorekeeper.wording.amounts import plain_amount
from scorekeeper.wording.cards import GERMAN, example_hand, pack_shown
from scorekeeper.wording.county import ON_THE_COUNTY
from scorekeeper.wording.dates import day_text, time_text
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.languages import LANGUAGES, catalogue, own_name, reader
from scorekeeper.wording.phrases import Plural
from scorekeeper.wording.refusals import reason, sentence


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    env.undefined = StrictUndefined
    env.globals.update(
        TRANSLATING,
        GAMES=GAMES,
        GERMAN=GERMAN,
        LANGUAGES=LANGUAGES,
        ON_THE_COUNTY=ON_THE_COUNTY,
        average=phrases.average,
        cardpad=cardpad,
        example_hand=example_hand,
        icon=icon,
        initial=initial,
        large_text=large_text,
        new_token=lambda: secrets.token_urlsafe(16),
        own_path=own_path,
        pack_shown=pack_shown,
        percent=phrases.percent,
        name_tag=name_tag,
        reader=reader,
        scoring_of=scoring_of,
        script_words=script_words,
        stakes=stakes,
    )
    env.filters.update(
        bdi=bdi,
        bold=Markup("<b>{}</b>").format,
        capitalised=phrases.capitalised,
        clock=lambda at: time_text(table_time(at)),
        codes=codes,
        counted_in_bold=_counted_in_bold,
        day=lambda at, table=None: day_text(local(at, (table or g.access).time_zone)),
        figure=phrases.figure,
        in_quotes=phrases.in_quotes,
        listed=phrases.listed,
        money=money,
        named=lambda player_ids, names: [names.get(one, "?") for one in player_ids],
        naming=naming,
        ordinal=phrases.ordinal,
        own_name=own_name,
        paired=lambda values, name: [(name, value) for value in values],
        plain_amount=lambda cents, currency="": plain_amount(cents, currency or g.access.currency),
        reason=reason,
        sentence=sentence,
        signed=phrases.signed,
        told_apart=told_apart,
    )
    app.context_processor(_for_every_page)


def _for_every_page() -> dict[str, Any]:
    return {"table": g.get("access"), "by_script": by_script(), "tabs": None, "refusal": None}


def _filled(message: str, facts: Mapping[str, Any]) -> str:
    """Put the facts into a message. It is only ever text, but a fact may be markup."""
    if not facts:
        return message
    if not any(isinstance(fact, Markup) for fact in facts.values()):
        return phrases.fill(message, facts)
    return escape(message).format_map(
        {
            name: one if isinstance(one, Markup) else phrases.shown(one)
            for name, one in facts.items()
        }
    )


def _gettext(message: str, /, **facts: Any) -> str:
    return _filled(catalogue(reader().language).gettext(message), facts)


def _pgettext(context: str, message: str, /, **facts: Any) -> str:
    return _filled(catalogue(reader().language).pgettext(context, message), facts)


def _ngettext(one: str, many: str, count: int, /, **facts: Any) -> str:
    message = catalogue(reader().language).ngettext(one, many, count)
    return _filled(message, {"count": count} | facts)


def _counted_in_bold(count: int, units: Plural) -> str:
    bold = Markup("<b>{}</b>").format(phrases.figure(count))
    return _ngettext(units.one, units.many, count, count=bold)


TRANSLATING = {"_": _gettext, "ngettext": _ngettext, "pgettext": _pgettext}
