"""What every template can use."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from gettext import NullTranslations
from typing import Any

from flask import Flask, g
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from scorekeeper.clock import local
from scorekeeper.engine.cards.deck import codes
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.web.script_words import script_words
from scorekeeper.web.shared.cardpad import cardpad
from scorekeeper.web.shared.context import by_script, money, own_path, table_time
from scorekeeper.web.shared.names import told_apart
from scorekeeper.wording import phrases, stakes
from scorekeeper.wording.amounts import plain_amount
from scorekeeper.wording.cards import GERMAN, example_hand, pack_shown
from scorekeeper.wording.county import ON_THE_COUNTY
from scorekeeper.wording.dates import day_text, time_text
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.languages import LANGUAGES, Reader, catalogue, own_name, reader
from scorekeeper.wording.phrases import Plural
from scorekeeper.wording.refusals import reason, sentence


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Not Jinja's ChainMap, which is slow to copy for every include. All are set at start.
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    # Every template is kept, in a plain dict: Jinja's own cache takes a lock for each include.
    app.jinja_options = {"cache_size": -1}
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
        new_token=lambda: secrets.token_urlsafe(16),
        own_path=own_path,
        pack_shown=pack_shown,
        percent=phrases.percent,
        reader=reader,
        scoring_of=scoring_of,
        script_words=script_words,
        stakes=stakes,
    )
    env.filters.update(
        bdi=Markup("<bdi>{}</bdi>").format,
        bold=Markup("<b>{}</b>").format,
        capitalised=phrases.capitalised,
        clock=lambda at: time_text(table_time(at)),
        codes=codes,
        counted_in_bold=lambda count, units: _remembered(_counted_in_bold, count, units),
        day=lambda at, table=None: day_text(local(at, (table or g.access).time_zone)),
        figure=phrases.figure,
        in_quotes=phrases.in_quotes,
        listed=phrases.listed,
        money=money,
        named=lambda player_ids, names: [names.get(one, "?") for one in player_ids],
        ordinal=phrases.ordinal,
        own_name=own_name,
        paired=lambda values, name: [(name, value) for value in values],
        plain_amount=lambda cents, currency="": plain_amount(cents, currency or g.access.currency),
        reason=reason,
        remembered=_remembered,
        remembered_for_each=_remembered_for_each,
        sentence=sentence,
        signed=phrases.signed,
        told_apart=told_apart,
        tuple=tuple,
    )
    app.context_processor(_for_every_page)


def _for_every_page() -> dict[str, Any]:
    return {"table": g.get("access"), "by_script": by_script(), "tabs": None, "refusal": None}


def _remembered(draw: Callable[..., str], *given: Hashable) -> str:
    """For a macro that many pages repeat, and that goes only by what it is given and the reader."""
    return _drawn(draw, reader(), *given)


def _remembered_for_each(draw: Macro, each: Iterable[Hashable], *given: Hashable) -> Markup:
    someone = reader()
    return Markup("".join([_drawn(draw, someone, one, *given) for one in each]))


@lru_cache(maxsize=2048, typed=True)
def _drawn(draw: Callable[..., str], _reader: Reader, *given: Hashable) -> str:
    return draw(*given)


def _filled(message: str, facts: Mapping[str, Any]) -> str:
    """A message is only ever text. A fact may be markup, such as a name in bold."""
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
    words = catalogue(reader().language)
    return _filled(words.gettext(message), facts) if facts else _escaped(words, "", message)


def _pgettext(context: str, message: str, /, **facts: Any) -> str:
    if facts:
        return phrases.pgettext(context, message, **facts)
    return _escaped(catalogue(reader().language), context, message)


@lru_cache(maxsize=4096)
def _escaped(words: NullTranslations, context: str, message: str) -> Markup:
    return escape(words.pgettext(context, message) if context else words.gettext(message))


def _ngettext(one: str, many: str, count: int, /, **facts: Any) -> str:
    message = catalogue(reader().language).ngettext(one, many, count)
    return _filled(message, {"count": count} | facts)


def _counted_in_bold(count: int, units: Plural) -> str:
    bold = Markup("<b>{}</b>").format(phrases.figure(count))
    return _ngettext(units.one, units.many, count, count=bold)


TRANSLATING = {"_": _gettext, "ngettext": _ngettext, "pgettext": _pgettext}
