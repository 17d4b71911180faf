"""Where a game stands between two entries."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.phrases import isolated, listed, quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.entries import Bet
from scorekeeper.rules.settings import Rules

Status = Literal["in", "county", "out", "left"]
STILL_IN = ("in", "county")


class Setup(Struct, frozen=True):
    game: str
    rules: Rules
    players: tuple[str, ...]
    dealer: str
    cash: bool = False


class State(Struct):
    """The dicts are in seat order. Scoring changes only a fresh `copy`."""

    score: dict[str, int]
    status: dict[str, Status]
    bought: dict[str, int]
    dealer: str | None
    ante: int | None
    # Whether reaching zero lives still earns the county.
    county_open: bool
    pot: int = 0
    rounds: int = 0
    bets: tuple[Bet, ...] = ()
    winners: tuple[str, ...] = ()
    ended_early: bool = False

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def still_in(self) -> list[str]:
        return [name for name, status in self.status.items() if status in STILL_IN]

    def copy(self) -> "State":
        return replace(
            self, score=self.score.copy(), status=self.status.copy(), bought=self.bought.copy()
        )

    def pay(self, name: str, owed: int) -> None:
        """Move tokens to the pot; nobody pays more than they hold."""
        paid = min(owed, self.score[name])
        self.score[name] -= paid
        self.pot += paid

    def pass_the_deal(self) -> None:
        seats = list(self.status)
        start = seats.index(self.dealer) + 1 if self.dealer else 0
        self.dealer = next(n for n in seats[start:] + seats[:start] if self.status[n] in STILL_IN)

    def check_seated(self, name: str) -> None:
        if name not in self.status:
            raise Refusal(
                f"Nobody called {quoted(name)} has a seat in this game: "
                f"the players are {listed(self.status)}."
            )

    def check_in(self, name: str, to: str) -> None:
        self.check_seated(name)
        if self.status[name] not in STILL_IN:
            gone = "is out" if self.status[name] == "out" else "has left"
            raise Refusal(f"{isolated(name)} {gone}, and so cannot {to}.")


def opening(setup: Setup) -> State:
    rules, players = setup.rules, setup.players
    if not 2 <= len(players) <= rules.most_seats:
        deck = " with 32 cards" if rules.deck == 32 else ""
        raise Refusal(
            f"A game{deck} needs 2 to {rules.most_seats} players, not {len(players)}.",
            field="players",
        )
    if len(set(players)) < len(players):
        raise Refusal("One player cannot have two seats.", field="players")
    if setup.dealer not in players:
        raise Refusal(f"The dealer {quoted(setup.dealer)} is not a player.", field="dealer")
    return State(
        score=dict.fromkeys(players, rules.starting_score),
        status=dict.fromkeys(players, "in"),
        bought=dict.fromkeys(players, rules.starting_score),
        dealer=setup.dealer,
        ante=rules.ante if rules.scoring == "pot" else None,
        county_open=rules.county != "none",
    )
