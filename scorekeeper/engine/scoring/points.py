"""Scoring for points: every player takes a place, and every place has its points."""

from scorekeeper.engine.rules.settings import MOST_TOKENS
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Outcome, Showdown
from scorekeeper.engine.scoring.scores import Scores, Seat
from scorekeeper.refusal import Refusal


class Points(Scoring):
    decided_by = ("highest", "lowest")
    joining_range = (0, MOST_TOKENS)
    is_a_race = True

    @property
    def starting_score(self) -> int:
        return 0

    @property
    def stake(self) -> int:
        return 0

    def score_round(self, scores: Scores, showdown: Showdown) -> Outcome:
        if not showdown.highest:
            raise Refusal("highest_missing")
        if not showdown.lowest:
            raise Refusal("lowest_missing_too")
        places = {seat: _place(seat, showdown) for seat in showdown.players}
        scored: dict[Seat, int] = {}
        for seat, place in places.items():
            knocked = seat == showdown.knocker and place != "blitz"
            table = self.rules.knocker_points if knocked else self.rules.points
            scored[seat] = getattr(table, place)
            scores.score[seat] += scored[seat]
        return Outcome("points", showdown, scored, places)

    def penalise(self, scores: Scores, seat: Seat, amount: int) -> None:
        scores.score[seat] = max(0, scores.score[seat] - amount)

    def winners(self, scores: Scores) -> tuple[Seat, ...]:
        if self.target_reached(scores) and len(leaders := self.leaders(scores)) == 1:
            return leaders
        return super().winners(scores)

    def target_reached(self, scores: Scores) -> bool:
        if self.rules.round_limit:
            return False
        return max(map(scores.score.__getitem__, scores.still_in)) >= self.rules.target


def _place(seat: Seat, showdown: Showdown) -> str:
    if seat in showdown.blitz:
        return "blitz"
    if seat in showdown.highest:
        return "highest"
    return "lowest" if showdown.lowest == (seat,) else "middle"
