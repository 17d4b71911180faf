"""Scoring for lives: who loses how many, and what happens at zero."""

from scorekeeper.engine.rules.settings import MOST_LIVES
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Outcome, Rule, Showdown
from scorekeeper.engine.scoring.scores import Scores, Seat, Status
from scorekeeper.refusal import Refusal

_MOST_AT_A_GLANCE = 5


class Lives(Scoring):
    decided_by = ("lowest",)
    joining_range = (1, MOST_LIVES)
    returns_empty_handed = True
    winners_take_all = True
    most_after_a_rebuy = MOST_LIVES

    @property
    def starting_score(self) -> int:
        return self.rules.lives

    @property
    def usual_rebuy(self) -> int:
        return 1

    def open(self, scores: Scores) -> None:
        scores.county_open = self.rules.county != "none"

    def score_round(self, scores: Scores, showdown: Showdown) -> Outcome:
        rule, owed = self._losses(showdown)
        fates = _fates(scores, owed)
        if all(fates.get(seat) == "out" for seat in scores.still_in):
            return Outcome("all_out", showdown)
        unpaid = any(amount > scores.score[seat] for seat, amount in owed.items())
        self._collect(scores, owed)
        return Outcome(rule, showdown, owed, unpaid=unpaid)

    def penalise(self, scores: Scores, seat: Seat, amount: int) -> None:
        self._collect(scores, {seat: amount})

    def leave(self, scores: Scores, seat: Seat) -> None:
        scores.pay(seat, scores.score[seat])
        super().leave(scores, seat)

    def knock_held(self, outcome: Outcome, knocker: Seat) -> bool:
        return knocker not in outcome.amounts

    def tokens_to_draw(self, score: int) -> int:
        tokens = max(score, self.rules.lives)
        return tokens if tokens <= _MOST_AT_A_GLANCE else 0

    def _losses(self, showdown: Showdown) -> tuple[Rule, dict[Seat, int]]:
        rules, knocker, lowest = self.rules, showdown.knocker, showdown.lowest
        safe = showdown.fire or (showdown.blitz if rules.blitz == "others_pay" else ())
        if safe:
            return "fire" if showdown.fire else "blitz", {
                seat: rules.blitzed_knocker_loses if seat == knocker else 1
                for seat in showdown.players
                if seat not in safe
            }
        if not lowest:
            raise Refusal("lowest_despite_blitz") if showdown.blitz else Refusal("lowest_missing")
        if rules.all_tied == "draw" and len(lowest) == len(showdown.players):
            return "all_tied", {}
        if knocker is None or knocker not in lowest:
            return "lowest", dict.fromkeys(lowest, 1)
        if len(lowest) == 1:
            return "knocker_lowest", {knocker: rules.knocker_loses}
        owed = dict.fromkeys(lowest, rules.tied_others_lose) | {knocker: rules.tied_knocker_loses}
        return "knocker_tied", {seat: amount for seat, amount in owed.items() if amount}

    def _collect(self, scores: Scores, owed: dict[Seat, int]) -> None:
        fates = _fates(scores, owed)
        for seat, amount in owed.items():
            scores.pay(seat, amount)
        scores.status.update(fates)
        if fates and self.rules.county == "first":
            scores.county_open = False


def _fates(scores: Scores, owed: dict[Seat, int]) -> dict[Seat, Status]:
    """Give the new status of those whom these losses leave with nothing."""
    return {
        seat: "county" if scores.county_open and amount == scores.score[seat] else "out"
        for seat, amount in owed.items()
        if amount >= scores.score[seat]
    }
