"""What two copies have both done: two versions of one game, or one payment marked twice."""

from itertools import zip_longest
from typing import NamedTuple

from flask import Blueprint, g, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions import games
from scorekeeper.actions.payments import settle_double
from scorekeeper.copies.games import Choice
from scorekeeper.engine.game.replay import Step
from scorekeeper.store.games import listings
from scorekeeper.store.games.log import StoredGame, load_game
from scorekeeper.store.parts import payments
from scorekeeper.store.parts.payments import Paid
from scorekeeper.store.roster import Roster
from scorekeeper.web.shared.context import GAME, TABLE, access, narrator_of, stored_game
from scorekeeper.web.shared.forms import go_to, seen_revision
from scorekeeper.wording.phrases import _, listed, ngettext

blueprint = Blueprint("questions", __name__)
_MOST_ASKED = 3
_PAGES = ("money.show", "history.nights", "table.show")


class Side(NamedTuple):
    id: str
    # What it has where the two first differ, and how it stands.
    differs: str
    stands: str
    names: list[str]


class Dispute(NamedTuple):
    game: StoredGame
    counted: Side
    other: Side


@blueprint.app_template_global()
def disputes(stored: StoredGame | None = None) -> list[Dispute]:
    """List the table's open disputes, or that of one game. Another version always shows its own."""
    table_id = access().table_id
    if stored and stored.version_of:
        return [_dispute(load_game(table_id, stored.version_of), stored)]
    others = [one for one in listings.disputed_versions(table_id) if one.version_of]
    return [
        _dispute(load_game(table_id, one.version_of or ""), load_game(table_id, one.id))
        for one in [o for o in others if not stored or o.version_of == stored.id][:_MOST_ASKED]
    ]


@blueprint.app_template_global()
def thrown_away_unseen(stored: StoredGame | None = None) -> list[tuple[StoredGame, str]]:
    """List the games that one copy threw away while another played on, and how each stands."""
    table_id = access().table_id
    ids = [one.id for one in listings.disputed_versions(table_id) if not one.version_of]
    asked = [one for one in ids if not stored or one == stored.id][:_MOST_ASKED]
    return [(game, _stands(game)) for game in (load_game(table_id, one) for one in asked)]


@blueprint.app_template_global()
def double_payments() -> list[tuple[Paid, str, str]]:
    doubles = payments.doubles(access().table_id)[:_MOST_ASKED]
    names = Roster(access().table_id).every_name if doubles else {}
    return [(paid, names[paid.payer_id], names[paid.payee_id]) for paid in doubles]


@blueprint.post(f"{GAME}/versions/<id:other_id>/<any(counted, other, both):choice>")
def choose(other_id: str, choice: Choice) -> ResponseReturnValue:
    # A game that this table does not have is refused, though a repeated answer is not.
    stored_game()
    games.choose_version(access(), other_id, choice)
    return _back()


@blueprint.post(f"{GAME}/thrown-away")
def keep_or_discard() -> ResponseReturnValue:
    games.set_discarded(access(), g.game_id, "keep" not in request.form, seen_revision())
    return _back()


@blueprint.post(f"{TABLE}/doubles/<id:payment_id>")
def settle(payment_id: str) -> ResponseReturnValue:
    settle_double(access(), payment_id, twice="twice" in request.form)
    return go_to(url_for("money.show"))


def _back() -> ResponseReturnValue:
    page = request.form.get("page", "")
    return go_to(url_for(page if page in _PAGES else "board.show"))


def _dispute(counted: StoredGame, other: StoredGame) -> Dispute:
    two = counted, other
    setups = [one.seating.named_setup(one.game.setup) for one in two]
    if setups[0].players != setups[1].players:
        differs = [_("With {players}.", players=listed(setup.players)) for setup in setups]
    else:
        entries = ([one.seating.named(step.entry) for step in one.game.steps] for one in two)
        place = next((n for n, (a, b) in enumerate(zip_longest(*entries)) if a != b), None)
        differs = ["" if place is None else _told(one, one.game.steps[place:]) for one in two]
    return Dispute(
        counted,
        *(
            Side(one.id, words, _stands(one), [*one.names.values()])
            for one, words in zip(two, differs, strict=True)
        ),
    )


def _told(stored: StoredGame, steps: tuple[Step, ...]) -> str:
    if not steps:
        return ""
    text = narrator_of(stored).tell(steps[0]).text
    return (
        _("Round {number}: {result}", number=steps[0].after.rounds, result=text)
        if steps[0].outcome
        else text
    )


def _stands(stored: StoredGame) -> str:
    state = stored.game.state
    rounds = ngettext("{count} round", "{count} rounds", state.rounds)
    winners = [stored.names[seat] for seat in state.winners]
    return (
        f"{rounds} · " + ngettext("{players} won", "{players} won", len(winners), players=winners)
        if winners
        else rounds
    )
