"""All that the rest of the app may ask of a way of scoring."""

from abc import ABC, abstractmethod
from typing import ClassVar

from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring.outcome import Outcome, Showdown
from scorekeeper.engine.scoring.scores import Scores, Seat


class Scoring(ABC):
    # The lists of a round that decide it, when it is told by name.
    decided_by: ClassVar[tuple[str, ...]]
    # The least and the most that a latecomer may start with.
    joining_range: ClassVar[tuple[int, int]]
    # Whether someone who comes back starts as a newcomer does, or with what they left with.
    returns_empty_handed: ClassVar[bool] = False
    # Whether what counts is a player's gain over what they bought. Such a game can go on for
    # hundreds of rounds, so it usually stops by agreement.
    played_for_gain: ClassVar[bool] = False
    # Whether everyone's score rises, so that a gain counts only as far as it beats the others'.
    is_a_race: ClassVar[bool] = False
    # Whether a game that is played out leaves every token with its winners.
    winners_take_all: ClassVar[bool] = False
    most_after_a_rebuy: ClassVar[int | None] = None

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @property
    @abstractmethod
    def starting_score(self) -> int: ...

    @property
    def stake(self) -> int:
        """Give the cents that one unit of score is worth."""
        return self.rules.token_value

    @property
    def for_money(self) -> bool:
        """Say whether the game is played for money, side bets aside."""
        return bool(self.stake or self.rules.buy_in)

    @property
    def usual_rebuy(self) -> int:
        """Give what a rebuy is for unless it says, or 0 if there are none."""
        return 0

    @property
    def sells_rebuys(self) -> bool:
        """Say whether buying back in is a part of the game, and not a favour."""
        return self.played_for_gain and self.usual_rebuy > 0

    def open(self, scores: Scores) -> None:  # noqa: B027
        """Set whatever else this scoring keeps, before the first round."""

    @abstractmethod
    def score_round(self, scores: Scores, showdown: Showdown) -> Outcome: ...

    @abstractmethod
    def penalise(self, scores: Scores, seat: Seat, amount: int) -> None: ...

    def leave(self, scores: Scores, seat: Seat) -> None:
        scores.status[seat] = "left"

    def joining_score(self, scores: Scores) -> int:
        return max(min(scores.score[seat] for seat in scores.still_in), self.joining_range[0])

    def standing(self, scores: Scores, seat: Seat) -> int:
        """Give the number that decides who is ahead."""
        return scores.score[seat] - (scores.bought[seat] if self.played_for_gain else 0)

    def leaders(self, scores: Scores) -> tuple[Seat, ...]:
        standings = {seat: self.standing(scores, seat) for seat in scores.still_in}
        best = max(standings.values())
        return tuple(seat for seat, standing in standings.items() if standing == best)

    def winners(self, scores: Scores) -> tuple[Seat, ...]:
        """Name the winners, or nobody while play goes on."""
        still_in = scores.still_in
        return tuple(still_in) if len(still_in) == 1 else ()

    def knock_held(self, outcome: Outcome, knocker: Seat) -> bool:
        """Say whether the knock paid off."""
        return knocker in outcome.showdown.highest

    def tokens_to_draw(self, score: int) -> int:
        """Count the tokens, spent ones too, that picture a score. 0 if a number is better."""
        return 0
