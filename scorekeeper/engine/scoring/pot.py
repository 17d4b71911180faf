"""Scoring for a pot: antes in, and the best hand takes them."""

from scorekeeper.engine.rules.settings import MOST_TOKENS
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Outcome, Showdown
from scorekeeper.engine.scoring.scores import Scores, Seat
from scorekeeper.refusal import Refusal

_MOST_ANTE = 100_000_000


class Pot(Scoring):
    decided_by = ("highest",)
    joining_range = (1, MOST_TOKENS)
    played_for_gain = True

    @property
    def starting_score(self) -> int:
        return self.rules.chips

    @property
    def usual_rebuy(self) -> int:
        return self.rules.chips if self.rules.rebuys else 0

    def open(self, scores: Scores) -> None:
        scores.ante = self.rules.ante

    def score_round(self, scores: Scores, showdown: Showdown) -> Outcome:
        if not showdown.highest:
            raise Refusal("pot_winner_missing")
        rules, ante = self.rules, scores.ante
        assert ante is not None
        for seat in showdown.players:
            bonus = rules.blitz_bonus if showdown.blitz and seat not in showdown.blitz else 0
            scores.pay(seat, ante + bonus)
        share, scores.pot = divmod(scores.pot, len(showdown.highest))
        for seat in showdown.highest:
            scores.score[seat] += share
        for seat in showdown.players:
            if scores.score[seat] == 0:
                scores.status[seat] = "out"
                scores.ante = min(ante * 2, _MOST_ANTE) if rules.ante_doubles else ante
        return Outcome("pot", showdown, dict.fromkeys(showdown.highest, share))

    def penalise(self, scores: Scores, seat: Seat, amount: int) -> None:
        scores.pay(seat, amount)
        if scores.score[seat] == 0:
            scores.status[seat] = "out"

    def joining_score(self, scores: Scores) -> int:
        return self.rules.chips
