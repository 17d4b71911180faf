"""Choosing a game and setting it up, at a new table or at one that remembers its people."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.actions import games, tables
from scorekeeper.actions.moments import local
from scorekeeper.ledger.amounts import DEFAULT_CURRENCY
from scorekeeper.ledger.table_file import About
from scorekeeper.refusal import Refusal
from scorekeeper.rules.game_file import GameFile
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.state import Setup
from scorekeeper.store import listings
from scorekeeper.store.players import Roster
from scorekeeper.store.tables import now
from scorekeeper.web.context import TABLE, access, client_address
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import digest, go_to, write_id
from scorekeeper.web.guards import check_may_open_tables, keeper_only
from scorekeeper.web.setup_form import SetupForm
from scorekeeper.web.tabs import table_tabs

blueprint = Blueprint("setup", __name__)
KIND = f"<any({', '.join(map(repr, PRESETS))}):kind>"


@blueprint.route(f"/new/{KIND}", methods=["GET", "POST"])
def first_game(kind: str) -> ResponseReturnValue:
    check_may_open_tables()
    rules, name = PRESETS[kind].rules, f"{local(now()):%A} table"
    page = {"back": url_for("home.show"), "table_name": name, "fixing": None}
    if request.method != "POST":
        form = SetupForm.showing(Setup(kind, rules, (), ""), currency=DEFAULT_CURRENCY)
        return form.render(None, **page)
    form = SetupForm.posted(kind, rules)
    if form.rearranged():
        return form.render(None, **page)
    try:
        about = _about(About(form.values.get("name", "").strip() or name))
        file = GameFile(form.read(about.currency), id=digest(write_id())[:12])
        opened = tables.open_table(tables.new_table(about, file), client_address(), write_id())
    except Refusal as refusal:
        return form.render(None, refusal, **page), status_of(refusal)
    return go_to(url_for("board.show", key=opened.key, game_id=file.id))


@blueprint.get(f"{TABLE}/new")
@keeper_only
def choose() -> str:
    return render_template("choose.html", tabs=table_tabs())


@blueprint.route(f"{TABLE}/new/{KIND}", methods=["GET", "POST"])
@keeper_only
def next_game(kind: str) -> ResponseReturnValue:
    table = access()
    roster = Roster(table.table_id)
    remembered = _remembered(kind, roster)
    page = {"back": url_for(".choose"), "table_name": None, "fixing": None}
    if request.method != "POST":
        form = SetupForm.showing(remembered, currency=table.currency, county_word=table.county_word)
        return form.render(roster, **page)
    form = SetupForm.posted(kind, remembered.rules)
    if form.rearranged():
        return form.render(roster, **page)
    try:
        about = _about(About(table.name, table.currency, table.county_word))
        file = GameFile(form.read(about.currency), id=write_id()[:12])
        games.start_game(table, file, about)
    except Refusal as refusal:
        return form.render(roster, refusal, **page), status_of(refusal)
    return go_to(url_for("board.show", game_id=file.id))


def _about(table: About) -> About:
    """Only what was changed on this form, which may be older than the table's settings."""
    form = request.form
    changed = {
        field: form[field]
        for field in ("currency", "county_word")
        if field in form and form[field] != form.get(f"{field}_was")
    }
    return replace(table, **changed).cleaned()


def _remembered(kind: str, roster: Roster) -> Setup:
    """The people of the last game, and the house rules of the last game of this kind."""
    last = listings.last_set_up(roster.table_id)
    players, dealer = games.next_seats(roster, last) if last else ((), "")
    if same := listings.last_set_up(roster.table_id, kind):
        return Setup(kind, same.summary.rules, players, dealer, same.summary.cash)
    return Setup(kind, PRESETS[kind].rules, players, dealer)
