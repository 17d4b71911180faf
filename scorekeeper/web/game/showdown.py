"""The showdown: a round told by each player's total or cards."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from scorekeeper.engine.cards.deck import HAND_SIZE
from scorekeeper.engine.cards.odds import possible_totals
from scorekeeper.engine.cards.ranking import Worth
from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.rounds import rank_hands, ties_that_count
from scorekeeper.engine.game.telling import among_these
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.refusal import Refusal
from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.access import keeper_only
from scorekeeper.web.game.news import news_of
from scorekeeper.web.game.round_form import (
    HAND,
    Taps,
    as_named_now,
    cards_as_typed,
    carried,
    knock_mark,
    read_round,
    typed_hands,
)
from scorekeeper.web.shared.context import GAME, narrator_of, stored_game
from scorekeeper.web.shared.forms import go_to
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.wording.hands import headline, total_text
from scorekeeper.wording.phrases import _
from scorekeeper.wording.refusals import reason

blueprint = Blueprint("showdown", __name__, url_prefix=f"{GAME}/hands")


@blueprint.get("")
@keeper_only
def show() -> ResponseReturnValue:
    stored = stored_game()
    if stored.game.state.finished or stored.discarded:
        return go_to(url_for("board.show"))
    return render_showdown(stored, carried(request.args, stored.game.state))


@blueprint.post("/preview")
def preview() -> str:
    stored = stored_game()
    outlook = _outlook(stored, as_named_now(request.form, stored))
    return render_template("game/showdown/preview.html", **game_page(stored), **outlook)


def render_showdown(stored: StoredGame, taps: Taps, refusal: Refusal | None = None) -> str:
    rules = stored.game.rules
    taps = taps.copy()
    taps.poplist("away")
    taps.update([("away", stored.names[s]) for s in stored.history.sitting_out(stored.game.state)])
    outlook = _outlook(stored, taps)
    if refusal:
        outlook["fault"] = reason(refusal) if typed_hands(taps) else _("Enter each hand first.")
    return render_template(
        "game/showdown.html",
        **game_page(stored),
        **outlook,
        taps=taps,
        news=news_of(stored),
        knock=knock_mark(stored.game),
        totals=[total_text(total) for total in reversed(possible_totals(rules.hand_ranking))],
    )


def wants_cards(stored: StoredGame, taps: Taps) -> bool:
    """Whether these hands leave a tie that the players' cards would break."""
    return bool(_outlook(stored, taps)["wanted"])


def close_hands_round(stored: StoredGame, taps: Taps) -> Round:
    """Build the round, by name, when only the hands that were close have been entered."""
    entry, worths = _entered(stored, taps)
    lists: dict[str, Any] | None = among_these(worths, stored.game.scoring)
    if len(worths) < 2 or lists is None:
        raise Refusal("too_few_hands")
    return stored.seating.named(replace(entry, hands=None, **lists))


def _entered(stored: StoredGame, taps: Taps) -> tuple[Round, dict[Seat, Worth]]:
    """Read the round by seat, with the hands that are whole so far, and rank those."""
    taps = taps.copy()
    for name, typed in typed_hands(taps).items():
        with suppress(Refusal):
            if len(cards_as_typed(taps).read_cards(typed)) < HAND_SIZE:
                del taps[HAND + name]
    entry = stored.seating.seated(read_round(taps))
    assert isinstance(entry, Round)
    with stored.seating.naming_refusals():
        return entry, rank_hands(entry.hands or {}, stored.game.rules)


def _outlook(stored: StoredGame, taps: Taps) -> dict[str, Any]:
    """Work out what the hands so far would do, taking any that are missing as clear of them."""
    state, narrator = stored.game.state, narrator_of(stored)
    worths: dict[Seat, Worth] = {}
    step, fault, missing, wanted = None, "", 0, []
    try:
        entry, worths = _entered(stored, taps)
        missing = len(set(state.still_in) - set(entry.away) - worths.keys())
        if not missing:
            step = stored.tried(entry)
        elif len(worths) > 1:
            with suppress(Refusal):
                step = stored.tried(stored.seating.seated(close_hands_round(stored, taps)))
        if step and step.outcome and not step.outcome.costs_everyone:
            hands = entry.hands or {}
            unbroken, _parted = ties_that_count(hands, worths, stored.game.scoring)
            wanted = [s for s in state.status if s in unbroken and not isinstance(hands[s], str)]
    except Refusal as refusal:
        fault = reason(refusal)
    gains = {seat: step.gain(seat) for seat in state.score} if step and not missing else {}
    return {
        "places": {
            seat: (1 + sum(o.strength > worth.strength for o in worths.values()), headline(worth))
            for seat, worth in worths.items()
        },
        "gains": {seat: (gain, narrator.units(abs(gain))) for seat, gain in gains.items() if gain},
        "narration": step and narrator.tell(step),
        "fault": fault,
        "missing": missing,
        "wanted": wanted,
    }
