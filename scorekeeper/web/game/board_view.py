"""What the board shows of a game."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import render_template, url_for

from scorekeeper.engine.game.replay import Step
from scorekeeper.engine.game.tallies import rounds_gone_out_in
from scorekeeper.refusal import Refusal
from scorekeeper.store.games import listings
from scorekeeper.store.games.evening import Evening
from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.game.game_over import finishers, going_home, results_of
from scorekeeper.web.game.news import fresh_step, moment_of, news_of
from scorekeeper.web.game.round_form import Taps, marks_for, read_round, said, typed_hands
from scorekeeper.web.game.settled import undo_unsettles
from scorekeeper.web.game.showdown import close_hands_round
from scorekeeper.web.game.taps import complete_sizes, pending, still_possible
from scorekeeper.web.game.ties import possible_ties
from scorekeeper.web.shared.context import narrator_of
from scorekeeper.web.shared.forms import RETRY_FIELDS
from scorekeeper.web.shared.game_page import game_page
from scorekeeper.wording.marks import QUESTIONS
from scorekeeper.wording.phrases import _
from scorekeeper.wording.refusals import reason
from scorekeeper.wording.scoring.interface import Narration


class LateRound(NamedTuple):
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
    late: LateRound | None = None,
) -> str:
    evening = Evening(stored.table_id)
    game, on = stored.game, evening.games_on
    others = [one for one in on if one.listing.id != stored.id]
    onward = successor_of(stored, evening) if others else None
    return render_template(
        "game/board.html",
        **seats_view(stored),
        question=QUESTIONS[game.scoring.decided_by](),
        taps=pending(still_possible(taps, stored)),
        complete_sizes=" ".join(
            sorted("".join(map(str, sizes)) for sizes in complete_sizes(stored))
        ),
        ties=possible_ties(stored) if fresh_step(stored) else [],
        undo_offered=stored.version and not _needs_its_result(stored),
        undo_asks=not late and undo_unsettles(stored),
        problem=problem,
        late=late,
        just_out=game.steps[-1].who_became("out") if game.steps else [],
        number=next((one.number for one in on if one.listing.id == stored.id), 0),
        others=others,
        newest=listings.newest_game(stored.table_id),
        onward=onward if onward and not onward.finished else None,
    )


def _needs_its_result(stored: StoredGame) -> bool:
    """Whether Undo would take the result from a game with too many or too few seats to play."""
    game = stored.game
    playable = 2 <= len(game.state.status) <= game.rules.most_seats
    return bool(game.state.result) and not playable and len(stored.history.made) == 1


def seats_view(stored: StoredGame) -> dict[str, Any]:
    """Gather what any board shows, a television's too."""
    game = stored.game
    over = game.state.finished and not stored.discarded
    results = results_of(stored) if over else []
    return game_page(stored) | {
        "news": news_of(stored),
        "moment": moment_of(stored),
        "marks": marks_for(game),
        "gone_in": rounds_gone_out_in(game),
        "results": results,
        "finishers": finishers(stored, results),
        "going": going_home(stored) if over else [],
    }


def successor_of(stored: StoredGame, evening: Evening | None = None) -> listings.GameListing | None:
    player_ids = {stored.player_ids[seat] for seat in stored.game.state.status}
    return (evening or Evening(stored.table_id)).successor(stored.id, player_ids)


def tried(stored: StoredGame, taps: Taps) -> Step:
    """Play these taps as the next round, without saving it."""
    by_name = close_hands_round(stored, taps) if "close" in taps else read_round(taps)
    return stored.tried(stored.seating.seated(by_name))


def late_round(stored: StoredGame, taps: Taps) -> LateRound:
    would, why_not = None, _("This game was thrown away.") if stored.discarded else ""
    if not why_not:
        try:
            would = narrator_of(stored).tell(tried(stored, taps))
        except Refusal as refusal:
            why_not = reason(refusal)
    fields = [pair for pair in taps.items(multi=True) if pair[0] not in RETRY_FIELDS]
    # Of a round told by names only the knock is carried over, since the last name records it.
    carried = [pair for pair in fields if pair[0] in ("knocker", "typed_in") or ":" in pair[0]]
    page = url_for("showdown.show" if typed_hands(taps) else "board.show")
    edit_url = (
        f"{page}?{urlencode([('round', stored.game.state.rounds + 1), ('release', 1), *carried])}"
    )
    return LateRound(said(taps, stored.game), fields, would, why_not, edit_url)
