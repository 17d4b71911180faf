"""Choosing a game and setting it up, at a new table or an old one, and fixing a set-up later."""

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.actions import games, rematches, tables
from scorekeeper.clock import local, now
from scorekeeper.engine.game.changes import Resetup
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import differences
from scorekeeper.formats.game_file import new_game_file
from scorekeeper.formats.name_lists import distinct_names, split_names
from scorekeeper.formats.table_file import Member, TableSettings
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.store.games import listings, log
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import check_may_open_tables, keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.language import local_currency
from scorekeeper.web.setup.form import SetupForm
from scorekeeper.web.shared.choosing import games_by_scoring, local_game, usual_game
from scorekeeper.web.shared.context import GAME, PRESET, TABLE, access, client_address, stored_game
from scorekeeper.web.shared.forms import (
    agreed_currency,
    changed_fields,
    digest,
    go_to,
    phones_zone,
    replaced_write_ids,
    seen_version,
    write_id,
)
from scorekeeper.web.shared.review import check_unshifted, render_review
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.wording.amounts import currency_names
from scorekeeper.wording.dates import weekday_text
from scorekeeper.wording.phrases import _

blueprint = Blueprint("setup", __name__)
blueprint.add_app_template_global(local_game)


@blueprint.route(f"/new/{PRESET}", methods=["GET", "POST"])
def first_game(preset: str) -> ResponseReturnValue:
    check_may_open_tables()
    name, rules = _table_name(), PRESETS[preset].rules
    page = {
        "back": url_for("home.show"),
        "table_name": name,
        "fixing": None,
        "perhaps_meant": _perhaps_meant(preset),
    }
    if request.method != "POST":
        form = SetupForm.filled_from(Setup(preset, rules, (), ""), currency=local_currency())
        return form.render(None, **page)
    form = SetupForm.posted(preset, rules)
    if "tournament" in request.form:
        return _as_tournament(form)
    if form.rearranged():
        return form.render(None, **page)
    try:
        settings = _changed(
            TableSettings(form.values.get("name", "").strip() or name, time_zone=phones_zone())
        )
        file = new_game_file(form.read(settings.currency), digest(write_id())[:12])
        opened = tables.open_table(tables.new_table(settings, file), client_address(), write_id())
    except Refusal as refusal:
        return form.render(None, refusal, **page), status_of(refusal)
    return go_to(url_for("board.show", key=opened.key, game_id=file.id))


@blueprint.route("/new", methods=["GET", "POST"])
def empty_table() -> ResponseReturnValue:
    check_may_open_tables()
    values, refusal = {"currency": local_currency()} | request.form.to_dict(), None
    if request.method == "POST":
        try:
            with blaming_field("players"):
                names = split_names(values.get("players", ""))
                members = [Member(name) for name in distinct_names(names)]
            name = values.get("name", "").strip() or _table_name()
            settings = TableSettings(name, values["currency"], time_zone=phones_zone())
            file = replace(tables.new_table(settings), players=members)
            opened = tables.open_table(file, client_address(), write_id())
        except Refusal as refused:
            refusal = refused
        else:
            return go_to(url_for("table.show", key=opened.key))
    page = render_template(
        "setup/table.html",
        table_name=_table_name(),
        currencies=currency_names(local_currency()),
        values=values,
        refusal=refusal,
    )
    return page, status_of(refusal) if refusal else 200


@blueprint.get(f"{TABLE}/new")
@keeper_only
def choose() -> str:
    return render_template(
        "setup/choose.html",
        usual=(usual := usual_game(access().table_id)),
        others=games_by_scoring(besides=usual),
        tabs=table_tabs(),
    )


@blueprint.route(f"{TABLE}/new/{PRESET}", methods=["GET", "POST"])
@keeper_only
def next_game(preset: str) -> ResponseReturnValue:
    table = access()
    roster = Roster(table.table_id)
    suggested = _suggested(preset, roster)
    page = {
        "back": url_for(".choose"),
        "table_name": None,
        "fixing": None,
        "perhaps_meant": not listings.last_set_up(table.table_id, preset)
        and _perhaps_meant(preset),
    }
    if request.method != "POST":
        form = SetupForm.filled_from(
            suggested, currency=table.currency, county_word=table.county_word
        )
        return form.render(roster, **page)
    form = SetupForm.posted(preset, suggested.rules, roster)
    if "tournament" in request.form:
        return _as_tournament(form)
    if form.rearranged():
        return form.render(roster, **page)
    try:
        settings = _changed(table.settings)
        file = new_game_file(form.read(settings.currency, roster), write_id()[:12])
        games.start_game(table, file, settings, agreed_currency())
    except Refusal as refusal:
        return form.render(roster, refusal, **page), status_of(refusal)
    _discard_corrected()
    return go_to(url_for("board.show", game_id=file.id))


@blueprint.route(f"{GAME}/setup", methods=["GET", "POST"])
@keeper_only
def fix() -> ResponseReturnValue:
    stored = stored_game()
    old, roster = stored.seating.named_setup(stored.game.setup), stored.roster
    page = {
        "back": url_for("sheet.show"),
        "table_name": None,
        "fixing": stored,
        "perhaps_meant": "",
    }
    if request.method != "POST":
        return SetupForm.filled_from(old, access().currency).render(roster, **page)
    check_unshifted(stored, seen_version())
    form = SetupForm.posted(old.game, old.rules, roster)
    if form.rearranged():
        return form.render(roster, **page)
    try:
        new = form.read(access().currency, roster)
        if stored.seating.seated_setup(new) == stored.game.setup:
            raise Refusal("nothing_changed") if new == old else Refusal("only_respelled")
        rules = differences(old.rules, new.rules)
        change = Resetup(rules, new.cash, new.dealer, new.players, form.typed_over() or None)
        return render_review(stored, change)
    except Refusal as refusal:
        return form.render(roster, refusal, **page), status_of(refusal)


def _table_name() -> str:
    # Translators: a new table's name, such as "Friday table".
    return _("{weekday} table", weekday=weekday_text(local(now(), phones_zone())))


def _perhaps_meant(preset: str) -> str:
    """Name the reader's own game for lives, if this one is played for something else."""
    alike = PRESETS[preset].rules.scoring == PRESETS[local_game()].rules.scoring
    return "" if alike else local_game()


def _as_tournament(form: SetupForm) -> ResponseReturnValue:
    return go_to(url_for("tournament.new", entrants="\n".join(form.names), preset=form.preset))


def _changed(table: TableSettings) -> TableSettings:
    """Apply what this form changed of the table's settings, which may be newer than the form."""
    return replace(table, **changed_fields("currency", "county_word")).cleaned()


def _discard_corrected() -> None:
    """Throw away an unplayed game that an earlier, unanswered version of this form began."""
    for earlier in replaced_write_ids():
        stored = log.find_game(access().table_id, earlier[:12])
        if stored and not stored.version and not stored.discarded:
            games.set_discarded(access(), stored.id, True)


def _suggested(preset: str, roster: Roster) -> Setup:
    """Suggest the last game's people, and the house rules of the last game of this sort."""
    last = listings.last_set_up(roster.table_id)
    players, dealer = rematches.next_seats(roster, last) if last else ((), "")
    if same := listings.last_set_up(roster.table_id, preset):
        return Setup(preset, same.summary.rules, players, dealer, same.summary.cash)
    return Setup(preset, PRESETS[preset].rules, players, dealer)
