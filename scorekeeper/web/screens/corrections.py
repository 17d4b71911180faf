"""Fixing a game's set-up, and saving any correction once it has been reviewed."""

from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.actions import games
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.rules.changes import Amendment, Resetup, read_change
from scorekeeper.rules.json_text import read_json
from scorekeeper.rules.settings import differences
from scorekeeper.web.context import GAME, access, stored_game
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import go_to, seen_version, write_id
from scorekeeper.web.guards import keeper_only
from scorekeeper.web.review import check_unshifted, render_review
from scorekeeper.web.setup_form import SetupForm

blueprint = Blueprint("corrections", __name__, url_prefix=GAME)


@blueprint.route("/setup", methods=["GET", "POST"])
@keeper_only
def setup() -> ResponseReturnValue:
    stored = stored_game()
    old, roster = stored.game.setup, stored.seating.roster
    page = {"back": url_for("sheet.show"), "table_name": None, "fixing": stored}
    if request.method != "POST":
        return SetupForm.showing(old).render(roster, **page)
    check_unshifted(stored, seen_version())
    form = SetupForm.posted(old.game, old.rules)
    if form.rearranged():
        return form.render(roster, **page)
    try:
        new = form.read(access().currency)
        if new == old:
            raise Refusal("Nothing has been changed yet.")
        rules = differences(old.rules, new.rules)
        change = Resetup(rules, new.cash, new.dealer, new.players, form.typed_over() or None)
        return render_review(stored, change)
    except Refusal as refusal:
        return form.render(roster, refusal, **page), status_of(refusal)


@blueprint.post("/amend")
def amend() -> ResponseReturnValue:
    change = read_change(read_json(request.form.get("change", "").encode()))
    if not isinstance(change, Amendment):
        raise Refusal("That is not a correction.")
    try:
        games.record(access(), g.game_id, write_id(), seen_version(), lambda: change)
    except Stale:
        stored = stored_game()
        check_unshifted(stored, seen_version(), getattr(change, "index", 0))
        # Reviewed afresh, so that rounds logged meanwhile are never dropped unseen.
        return render_review(stored, replace(change, drop_from=None), again=True), 409
    return go_to(url_for("sheet.show"))
