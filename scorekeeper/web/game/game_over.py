"""How a finished game came out for each player."""

from typing import NamedTuple

from scorekeeper.engine.game.places import places
from scorekeeper.engine.game.tallies import rounds_gone_out_in
from scorekeeper.engine.money.payouts import Payout, payouts
from scorekeeper.engine.scoring.scores import Seat
from scorekeeper.store.games import listings, totals
from scorekeeper.store.games.log import StoredGame
from scorekeeper.web.shared.context import money, narrator_of
from scorekeeper.wording.phrases import signed


class Result(NamedTuple):
    seat: Seat
    place: int
    # 0 for anyone who did not go out in or after a round.
    out_in_round: int
    wins_tonight: int
    payout: Payout


class Finisher(NamedTuple):
    """Someone on the podium."""

    name: str
    colour: int
    place: int
    note: str


def results_of(stored: StoredGame) -> list[Result]:
    """List each player's result in a finished game, best first."""
    game = stored.game
    paid, gone_in = payouts(game.state, game.scoring), rounds_gone_out_in(game)
    wins = _wins_tonight(stored)
    results = [
        Result(seat, place, gone_in.get(seat, 0), wins.get(stored.player_ids[seat], 0), paid[seat])
        for seat, place in places(game).items()
    ]
    return sorted(results, key=lambda result: result.place)


def finishers(stored: StoredGame, results: list[Result]) -> list[Finisher]:
    """Put results on a podium, each with their money, their chips won or how they ended."""
    game, narrator = stored.game, narrator_of(stored)
    for_money = any(result.payout.net for result in results)

    def note(result: Result) -> str:
        if for_money:
            return money(result.payout.net, with_plus=True)
        if game.scoring.played_for_gain and not game.state.result:
            return signed(result.payout.gain, narrator.units(abs(result.payout.gain)))
        if result.out_in_round:
            return narrator.voice.county.out_in_round(number=result.out_in_round)
        return narrator.standing(game.state, result.seat)

    return [
        Finisher(stored.names[one.seat], stored.colours[one.seat], one.place, note(one))
        for one in results
    ]


def _wins_tonight(stored: StoredGame) -> dict[int, int]:
    """Count tonight's wins by player, if this is one of several games tonight."""
    night = listings.latest_night(stored.table_id)
    if not (night and night.current and stored.started_at >= night.started_at):
        return {}
    if listings.count_finished(stored.table_id, night.started_at) < 2:
        return {}
    records = totals.records(stored.table_id, since=night.started_at)
    return {player_id: record.won for player_id, record in records.items()}


def going_home(stored: StoredGame) -> list[Seat]:
    """List the seats of those who are marked as going home, and did not leave during the game."""
    people = stored.roster.people
    return [
        seat
        for seat, status in stored.game.state.status.items()
        if status != "left" and (one := people.get(stored.player_ids[seat])) and one.gone_home
    ]
