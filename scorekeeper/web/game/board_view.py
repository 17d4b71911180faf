"""What the board shows of a game."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import render_template, url_for

from scorekeeper.engine.game.replay import Step
from scorekeeper.engine.game.tallies import rounds_gone_out_in
from scorekeeper.refusal import Refusal
from scorekeeper.store import listings
from scorekeeper.store.evening import Evening
from scorekeeper.store.log import StoredGame
from scorekeeper.web.game.game_over import results_of
from scorekeeper.web.game.news import fresh_step, moment_of, news_of
from scorekeeper.web.game.round_form import Taps, marks_for, read_round, said, typed_hands
from scorekeeper.web.game.settled import undo_unsettles
from scorekeeper.web.game.showdown import close_hands_round
from scorekeeper.web.game.taps import pending, tellings
from scorekeeper.web.game.ties import possible_ties
from scorekeeper.web.shared.context import narrator_of
from scorekeeper.web.shared.forms import RETRY_FIELDS
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.wording.marks import QUESTIONS
from scorekeeper.wording.phrases import _
from scorekeeper.wording.refusals import reason
from scorekeeper.wording.scoring.interface import Narration


class HeldRound(NamedTuple):
    """A round that arrived too late, for the keeper to keep or discard."""

    said: str
    fields: list[tuple[str, str]]
    would: Narration | None
    why_not: str
    edit_url: str


def render_board(
    stored: StoredGame,
    taps: Taps,
    *,
    problem: str = "",
    held: HeldRound | None = None,
    evening: Evening | None = None,
) -> str:
    evening = evening or Evening(stored.table_id)
    game, on = stored.game, evening.games_on
    others = [one for one in on if one.listing.id != stored.id]
    onward = successor_of(stored, evening) if others else None
    return render_template(
        "game/board.html",
        **seats_view(stored),
        marks=marks_for(game),
        question=QUESTIONS[game.scoring.decided_by](),
        taps=pending(taps),
        tellings=" ".join(sorted("".join(map(str, sizes)) for sizes in tellings(stored))),
        ties=possible_ties(stored) if fresh_step(stored) else [],
        undo_asks=not held and undo_unsettles(stored),
        problem=problem,
        held=held,
        just_out=game.steps[-1].who_became("out") if game.steps else [],
        number=next((one.number for one in on if one.listing.id == stored.id), 0),
        others=others,
        newest=evening.newest,
        onward=onward if onward and not onward.finished else None,
    )


def seats_view(stored: StoredGame) -> dict[str, Any]:
    """What any board needs, a television's too."""
    game = stored.game
    return game_page(stored) | {
        "news": news_of(stored),
        "moment": moment_of(stored),
        "gone_in": rounds_gone_out_in(game),
        "results": results_of(stored) if game.state.finished and not stored.discarded else [],
    }


def successor_of(stored: StoredGame, evening: Evening | None = None) -> listings.GameListing | None:
    player_ids = {stored.player_ids[seat] for seat in stored.game.state.status}
    return (evening or Evening(stored.table_id)).successor(stored.id, player_ids)


def tried(stored: StoredGame, taps: Taps) -> Step:
    """What these taps would do as the next round."""
    by_name = close_hands_round(stored, taps) if "close" in taps else read_round(taps)
    return stored.tried(stored.seating.seated(by_name))


def hold(stored: StoredGame, taps: Taps) -> HeldRound:
    would, why_not = None, _("This game was thrown away.") if stored.discarded else ""
    if not why_not:
        try:
            would = narrator_of(stored).tell(tried(stored, taps))
        except Refusal as refusal:
            why_not = reason(refusal)
    fields = [pair for pair in taps.items(multi=True) if pair[0] not in RETRY_FIELDS]
    # Of a round told by names only the knock is carried over, since the last name records it.
    kept = [pair for pair in fields if pair[0] in ("knocker", "typed_in") or ":" in pair[0]]
    page = url_for("showdown.show" if typed_hands(taps) else "board.show")
    edit_url = (
        f"{page}?{urlencode([('round', stored.game.state.rounds + 1), ('release', 1), *kept])}"
    )
    return HeldRound(said(taps, stored.game), fields, would, why_not, edit_url)
