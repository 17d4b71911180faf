"""The forms that open a tournament, and change its settings and house rules."""

import re
from collections.abc import Mapping
from typing import Any

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import tables, tournaments
from scorekeeper.clock import local, now
from scorekeeper.engine.game.entries import MOST_CENTS
from scorekeeper.engine.rules.presets import DEFAULT_GAME, PRESETS
from scorekeeper.engine.rules.settings import MOST_SEATS, as_data
from scorekeeper.engine.tournament import settings as limits
from scorekeeper.engine.tournament.settings import Settings
from scorekeeper.formats.currencies import check_currency, currency_sign
from scorekeeper.formats.name_lists import split_names
from scorekeeper.formats.table_file import TableSettings
from scorekeeper.formats.tournaments import Draw, NewTournament, read_asked, read_new_tournament
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.store.access import Access
from scorekeeper.store.games import listings
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import check_may_open_tables, keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.language import local_currency
from scorekeeper.web.shared import house_rules
from scorekeeper.web.shared.choosing import latest_game, local_game
from scorekeeper.web.shared.context import access, client_address
from scorekeeper.web.shared.forms import (
    cents,
    changed_fields,
    digest,
    go_to,
    phones_zone,
    whole_number,
    write_id,
)
from scorekeeper.web.shared.questions import by_question
from scorekeeper.web.tournament.pages import TOURNAMENT, render, viewed
from scorekeeper.wording.amounts import currency_names, plain_amount
from scorekeeper.wording.dates import weekday_text
from scorekeeper.wording.phrases import _

blueprint = Blueprint("settings", __name__, url_prefix=TOURNAMENT)
_RANGES = {
    "size": (limits.SMALLEST_GROUP, MOST_SEATS),
    "sittings": (1, limits.MOST_SITTINGS),
    "games": (1, limits.MOST_GAMES_IN_A_SITTING),
}
_PRIZES = [f"prize-{rank}" for rank in range(1, limits.MOST_PRIZES + 1)]
_FIELDS = ("name", "game", "draw", "points", "fee", *_RANGES, *_PRIZES)
_STAKES = ("token_value", "buy_in", "prizes", "side_bets")


def new() -> ResponseReturnValue:
    """Open a tournament, at this table or at a new one, and draw its first sitting."""
    table: Access | None = g.get("access")
    if table:
        table.check_keeper()
    else:
        check_may_open_tables()
    zone = table.time_zone if table else phones_zone()
    # Translators: a new tournament's name, such as "Friday cup".
    name, refusal = _("{weekday} cup", weekday=weekday_text(local(now(), zone))), None
    if request.method == "POST":
        try:
            return _open(table, name)
        except Refusal as refused:
            refusal = refused
    currency = table.currency if table else local_currency()
    usual = latest_game(table.table_id) if table else local_game()
    preset = request.args.get("preset", "")
    game = preset if preset in PRESETS else usual
    values = _values(Settings("", game), currency) | {"currency": currency}
    values |= {"entrants": request.args.get("entrants", "")} | request.form.to_dict()
    page = render_template(
        "tournament/new.html",
        values=values,
        refusal=refusal,
        usual_name=name,
        currencies=currency_names(currency),
        sign=currency_sign(currency) if table else "",
    )
    return page, status_of(refusal) if refusal else 200


def _open(table: Access | None, usual_name: str) -> ResponseReturnValue:
    form = request.form
    currency = table.currency if table else check_currency(form.get("currency", ""))
    new = _read_new(table, usual_name, currency)
    if table is None:
        settings = TableSettings(new.name, currency, time_zone=phones_zone())
        table = tables.open_table(tables.new_table(settings), client_address(), write_id())
    its_id = tournaments.open_tournament(table, new)[0]
    if "later" in form:
        return go_to(url_for("tournament.entrants", key=table.key, tournament_id=its_id))
    tournaments.record(table, its_id, "first-draw", None, Draw)
    return go_to(url_for("tournament.show", key=table.key, tournament_id=its_id))


def _read_new(table: Access | None, usual_name: str, currency: str) -> NewTournament:
    form = request.form
    is_known = Roster(table.table_id).find if table else lambda _: None
    with blaming_field("entrants"):
        entrants = split_names(form.get("entrants", ""), is_known)
    typed = {name: form[name] for name in _FIELDS if form.get(name, "").strip()}
    given = {"name": usual_name} | _read(typed, currency)
    given |= {"entrants": entrants, "id": digest(write_id())[:12]}
    return read_new_tournament(given | _usual_rules(table, given.get("game", DEFAULT_GAME)))


def _usual_rules(table: Access | None, game: str) -> dict[str, Any]:
    """Give the house rules of the table's last game of that sort, if it has played one."""
    last = listings.last_set_up(table.table_id, game) if table and game in PRESETS else None
    return {"rules": as_data(last.summary.rules)} if last else {}


@blueprint.route("/settings", methods=["GET", "POST"])
@keeper_only
def edit() -> ResponseReturnValue:
    cup, table, refusal = viewed(), access(), None
    if request.method == "POST":
        try:
            return _adjust(_read_changes(table, cup.settings))
        except Refusal as refused:
            refusal = refused
    was = _values(cup.settings, table.currency)
    return render(
        "settings",
        cup,
        refusal,
        tabs=None,
        values=was | request.form.to_dict(),
        was={name: request.form.get(f"{name}_was", was.get(name, "")) for name in _FIELDS},
        prizes=_PRIZES[: max(len(cup.settings.prizes) + 3, 6)],
        sign=currency_sign(table.currency),
    )


def _read_changes(table: Access, before: Settings) -> dict[str, Any]:
    changed = changed_fields(*_FIELDS)
    if changed.keys() & set(_PRIZES):
        changed |= {name: request.form.get(name, "") for name in _PRIZES}
    given = _read(changed, table.currency)
    if given.get("points") == []:
        given["points"] = limits.usual_points(given.get("size", before.size))
    return given | (_usual_rules(table, given["game"]) if "game" in given else {})


@blueprint.route("/rules", methods=["GET", "POST"])
@keeper_only
def rules() -> ResponseReturnValue:
    cup, currency, refusal = viewed(), access().currency, None
    before, preset = cup.settings.game_rules, PRESETS[cup.settings.game]
    values = house_rules.form_values(before, currency)
    if request.method == "POST":
        values = house_rules.with_shortcuts(request.form)
        try:
            after = house_rules.read_rules(values, before, currency)
            return _adjust({"rules": as_data(after)} if after != before else {})
        except Refusal as refused:
            refusal = refused
    questions = by_question(one for one in house_rules.FIELDS if one.name not in _STAKES)
    asked = {question: fields for question, fields in questions.items() if fields}
    return render("rules", cup, refusal, tabs=None, values=values, asked=asked, preset=preset)


def _adjust(changed: dict[str, Any]) -> ResponseReturnValue:
    if changed:
        entry = read_asked({"type": "setup"} | changed)
        tournaments.record(access(), g.tournament_id, write_id(), None, lambda: entry)
    return go_to(url_for("tournament.show"))


def _values(settings: Settings, currency: str) -> dict[str, str]:
    amounts = {"fee": settings.fee} | dict(zip(_PRIZES, settings.prizes, strict=False))
    return (
        {name: str(getattr(settings, name)) for name in ("name", "game", "draw", *_RANGES)}
        | {name: plain_amount(amount, currency) for name, amount in amounts.items() if amount}
        | {"points": ", ".join(map(str, settings.points))}
    )


def _read(typed: Mapping[str, str], currency: str) -> dict[str, Any]:
    """Read those of the form's fields that are given, as the API would have them."""
    given: dict[str, Any] = {
        name: typed[name] for name in ("name", "game", "draw") if name in typed
    }
    for name, (low, high) in _RANGES.items():
        if name in typed:
            given[name] = whole_number(typed[name], name, low, high)
    if "points" in typed:
        numbers = re.findall(r"[^\s,;/]+", typed["points"])[: MOST_SEATS + 1]
        given["points"] = [whole_number(one, "points", 0, limits.MOST_POINTS) for one in numbers]
    amounts = {
        name: cents(typed[name].strip() or "0", name, currency, 0, MOST_CENTS)
        for name in ("fee", *_PRIZES)
        if name in typed
    }
    if "fee" in amounts:
        given["fee"] = amounts.pop("fee")
    if amounts:
        given["prizes"] = prizes = [amounts.get(name, 0) for name in _PRIZES]
        while prizes and not prizes[-1]:
            prizes.pop()
    return given
