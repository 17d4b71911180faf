"""The form for one entry. A new one is saved at once; a missed or changed one goes to review."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import games
from scorekeeper.engine.game.changes import Correct, Insert
from scorekeeper.engine.game.entries import Entry, Join, Result
from scorekeeper.engine.game.state import State
from scorekeeper.engine.money.leaving import parting
from scorekeeper.refusal import Missing, Refusal, Stale
from scorekeeper.store.games.log import StoredGame
from scorekeeper.store.roster import Person
from scorekeeper.store.tournaments import load_tournament, place_of
from scorekeeper.web.access import keeper_only
from scorekeeper.web.errors import status_of
from scorekeeper.web.game import entry_form
from scorekeeper.web.game.round_form import Taps, as_named_now, marks_for, typed_hands
from scorekeeper.web.shared.context import GAME, access, narrator_of, stored_game
from scorekeeper.web.shared.forms import go_to, made_at, seen_version, write_id
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.web.shared.review import check_unshifted, render_review
from scorekeeper.wording.stakes import parting_line

blueprint = Blueprint("entries", __name__, url_prefix=f"{GAME}/entries")
_ENTRY_TYPE = f"<any({', '.join(entry_form.TITLES)}):entry_type>"


@dataclass
class _Slot:
    """Where in the log the form's entry goes."""

    stored: StoredGame
    entry_type: str
    index: int
    mode: str

    @property
    def state(self) -> State:
        return self.stored.game.state_before(self.index)

    def posted(self) -> Taps:
        return as_named_now(request.form, self.stored)

    def read(self) -> Entry:
        scoring = self.stored.game.scoring
        return entry_form.read_form(self.entry_type, self.posted(), scoring, access().currency)

    def suggested(self) -> Taps:
        values = entry_form.suggested(
            self.entry_type, self.state, self.stored.game.scoring, access().currency
        )
        values["player"] = request.args.get("player", "")
        return values

    def preview(self) -> str:
        stored = self.stored
        try:
            step = stored.tried(stored.seating.seated(self.read()), self.index)
            text = narrator_of(stored).tell(step).text
        except Refusal:
            text = ""
        return render_template("game/entry/preview.html", text=text, names=stored.names)

    def render(self, values: Taps, refusal: Refusal | None = None) -> ResponseReturnValue:
        stored, state, values = self.stored, self.state, values.copy()
        seated = [stored.names[seat] for seat in state.status]
        values.setdefault("after", seated[-1])
        people = _free_to_join(stored)
        left = [stored.names[seat] for seat, status in state.status.items() if status == "left"]
        unseated = [one.name for one in people if not one.retired and one.name not in seated]
        page = render_template(
            "game/entry.html",
            **game_page(stored) | {"state": state},
            slot=self,
            title=entry_form.title_of(self.entry_type, stored.game.scoring),
            types_offered=entry_form.types_offered(stored.game.scoring),
            values=values,
            hands=typed_hands(values),
            refusal=refusal,
            marks=marks_for(stored.game),
            seated=seated,
            left=left,
            regulars=left + unseated,
            partings=self._partings() if self.entry_type == "leave" else {},
        )
        return page, status_of(refusal) if refusal else 200

    def _partings(self) -> dict[str, str]:
        game, words = self.stored.game, narrator_of(self.stored).words
        return {
            self.stored.names[seat]: parting_line(
                parting(self.state, game.scoring, seat, cash=game.setup.cash), words
            )
            for seat in self.state.still_in
        }


def _free_to_join(stored: StoredGame) -> list[Person]:
    """List the table's players, without those whom a tournament keeps out of this game."""
    if not (place := place_of(stored.table_id, stored.id)):
        return list(stored.roster.listed)
    tournament = load_tournament(stored.table_id, place.tournament_id)
    elsewhere = tournament.seated_elsewhere(stored.id)
    free = [one for one in stored.roster.listed if one.public_id not in elsewhere]
    return [one for one in free if one.public_id in tournament.entrants or not access().group]


@blueprint.route(f"/new/{_ENTRY_TYPE}", methods=["GET", "POST"])
@keeper_only
def add(entry_type: str) -> ResponseReturnValue:
    stored = stored_game()
    slot = _Slot(stored, entry_type, len(stored.game.steps) + 1, "add")
    if request.method == "POST":
        return slot.preview() if "preview" in request.form else _save(slot)
    if stored.game.state.finished:
        return go_to(url_for("board.show"))
    return slot.render(slot.suggested())


def _save(slot: _Slot) -> ResponseReturnValue:
    try:
        games.record(
            access(), slot.stored.id, write_id(), seen_version(), lambda _: slot.read(), made_at()
        )
    except Refusal as refusal:
        slot.stored = stored_game()
        if slot.stored.game.state.finished:
            raise Refusal("entry_after_the_end") from None
        slot.index = len(slot.stored.game.steps) + 1
        stale = isinstance(refusal, Stale)
        return slot.render(slot.posted(), Stale("entry_overtaken") if stale else refusal)
    return go_to(url_for("board.show"))


@blueprint.route(f"/<int:index>/before/{_ENTRY_TYPE}", methods=["GET", "POST"])
@keeper_only
def insert(index: int, entry_type: str) -> ResponseReturnValue:
    slot = _Slot(_game_with(index), entry_type, index, "insert")
    return _review(slot) if request.method == "POST" else slot.render(slot.suggested())


@blueprint.route("/<int:index>", methods=["GET", "POST"])
@keeper_only
def correct(index: int) -> ResponseReturnValue:
    stored = _game_with(index)
    entry = stored.game.steps[index - 1].entry
    if isinstance(entry, Result):
        return go_to(url_for("results.enter"))
    slot = _Slot(stored, entry.entry_type, index, "correct")
    if request.method == "POST":
        return _review(slot)
    return slot.render(entry_form.values_of(stored.seating.named(entry), access().currency))


def _review(slot: _Slot) -> ResponseReturnValue:
    if "preview" in request.form:
        return slot.preview()
    check_unshifted(slot.stored, seen_version(), slot.index)
    if "reopen" in request.form:
        return slot.render(slot.posted())
    try:
        return render_review(slot.stored, _amendment(slot))
    except Refusal as refusal:
        return slot.render(slot.posted(), refusal)


def _amendment(slot: _Slot) -> Correct | Insert:
    if slot.mode == "insert":
        return Insert(slot.index, slot.read())
    if "remove" in request.form:
        return Correct(slot.index, None)
    stored = slot.stored
    was, entry = stored.game.steps[slot.index - 1].entry, slot.read()
    if (
        isinstance(was, Join)
        # Someone who came back had a seat already, and it stays theirs.
        and was.player not in slot.state.status
        and isinstance(entry, Join)
        and stored.seating.seat(entry.player) not in stored.game.state.status
    ):
        return Correct(slot.index, entry, really={stored.names[was.player]: entry.player})
    if stored.seating.seated(entry) == was:
        respelled = isinstance(entry, Join) and entry != stored.seating.named(was)
        raise Refusal("only_respelled") if respelled else Refusal("nothing_changed")
    return Correct(slot.index, entry)


def _game_with(index: int) -> StoredGame:
    stored = stored_game()
    if not 1 <= index <= len(stored.game.steps):
        raise Missing("entry_gone")
    return stored
