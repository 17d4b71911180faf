"""The form for one entry. A new one is saved at once; a missed or changed one goes to review."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import games
from scorekeeper.refusal import Missing, Refusal, Stale
from scorekeeper.rules.changes import Correct, Insert
from scorekeeper.rules.entries import ENTRY_TYPES, Entry, Join
from scorekeeper.rules.narration import UNITS
from scorekeeper.rules.replay import play
from scorekeeper.rules.state import State
from scorekeeper.store.log import StoredGame
from scorekeeper.web import entry_form
from scorekeeper.web.board_view import game_context
from scorekeeper.web.context import GAME, access, narrator_of, stored_game
from scorekeeper.web.errors import status_of
from scorekeeper.web.forms import go_to, seen_version, write_id
from scorekeeper.web.guards import keeper_only
from scorekeeper.web.review import check_unshifted, render_review
from scorekeeper.web.round_form import Taps, marks_for, typed_hands

blueprint = Blueprint("entries", __name__, url_prefix=f"{GAME}/entries")
_KIND = f"<any({', '.join(ENTRY_TYPES)}):kind>"


@dataclass
class _Slot:
    """Where in the log the form's entry goes."""

    stored: StoredGame
    kind: str
    index: int
    mode: str

    @property
    def state(self) -> State:
        return self.stored.game.state_before(self.index)

    def read(self) -> Entry:
        entry = entry_form.read_form(
            self.kind, request.form, self.stored.game.rules, access().currency
        )
        return games.spelled(self.stored, entry)

    def suggested(self) -> Taps:
        player = request.args.get("player", "")
        return entry_form.suggested(self.kind, self.state, self.stored.game.rules, player)

    def preview(self) -> str:
        try:
            text = (
                narrator_of(self.stored)
                .tell(play(self.state, self.stored.game.rules, self.read()))
                .text
            )
        except Refusal:
            text = ""
        return render_template("entry/preview.html", text=text)

    def render(self, values: Taps, refusal: Refusal | None = None) -> ResponseReturnValue:
        stored, state = self.stored, self.state
        people = stored.seating.roster.people.values()
        page = render_template(
            "entry.html",
            **game_context(stored) | {"state": state},
            slot=self,
            title=entry_form.TITLES[self.kind],
            kinds=entry_form.kinds_for(stored.game.rules),
            values=values,
            hands=typed_hands(values),
            refusal=refusal,
            marks=marks_for(stored.game.setup),
            unit=UNITS[stored.game.rules.scoring][1],
            regulars=[p.name for p in people if not p.retired and p.name not in state.status],
            standing=entry_form.if_they_left(state, narrator_of(stored), stored.game.setup.cash)
            if self.kind == "leave"
            else {},
        )
        return page, status_of(refusal) if refusal else 200


@blueprint.route(f"/new/{_KIND}", methods=["GET", "POST"])
@keeper_only
def add(kind: str) -> ResponseReturnValue:
    stored = stored_game()
    slot = _Slot(stored, kind, len(stored.game.steps) + 1, "add")
    if request.method == "POST":
        return slot.preview() if "preview" in request.form else _save(slot)
    if stored.game.state.finished:
        return go_to(url_for("board.show"))
    return slot.render(slot.suggested())


def _save(slot: _Slot) -> ResponseReturnValue:
    try:
        games.record(access(), slot.stored.id, write_id(), seen_version(), slot.read)
    except Refusal as refusal:
        slot.stored = stored_game()
        if slot.stored.game.state.finished:
            raise Refusal("The game is over, so this was not saved.") from None
        slot.index = len(slot.stored.game.steps) + 1
        retry = "Another phone has just changed the game. Check this, and save it again."
        return slot.render(request.form, Stale(retry) if isinstance(refusal, Stale) else refusal)
    return go_to(url_for("board.show"))


@blueprint.route(f"/<int:index>/before/{_KIND}", methods=["GET", "POST"])
@keeper_only
def insert(index: int, kind: str) -> ResponseReturnValue:
    slot = _Slot(_game_with(index), kind, index, "insert")
    return _review(slot) if request.method == "POST" else slot.render(slot.suggested())


@blueprint.route("/<int:index>", methods=["GET", "POST"])
@keeper_only
def correct(index: int) -> ResponseReturnValue:
    stored = _game_with(index)
    entry = stored.game.steps[index - 1].entry
    slot = _Slot(stored, entry.kind, index, "correct")
    return (
        _review(slot)
        if request.method == "POST"
        else slot.render(entry_form.values_of(entry, slot.state))
    )


def _review(slot: _Slot) -> ResponseReturnValue:
    if "preview" in request.form:
        return slot.preview()
    check_unshifted(slot.stored, seen_version(), slot.index)
    if "reopen" in request.form:
        return slot.render(request.form)
    try:
        return render_review(slot.stored, _amendment(slot))
    except Refusal as refusal:
        return slot.render(request.form, refusal)


def _amendment(slot: _Slot) -> Correct | Insert:
    if slot.mode == "insert":
        return Insert(slot.index, slot.read())
    if "remove" in request.form:
        return Correct(slot.index, None)
    was, entry = slot.stored.game.steps[slot.index - 1].entry, slot.read()
    if (
        isinstance(was, Join)
        and isinstance(entry, Join)
        and entry.player not in slot.stored.game.state.status
    ):
        return Correct(slot.index, entry, really={was.player: entry.player})
    return Correct(slot.index, entry)


def _game_with(index: int) -> StoredGame:
    stored = stored_game()
    if not 1 <= index <= len(stored.game.steps):
        raise Missing("This game has no such entry. Go back to its sheet.")
    return stored
