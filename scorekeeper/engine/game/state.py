"""How a game was set up, and where it stands between two entries."""

from msgspec import Struct
from msgspec.structs import replace

from scorekeeper.engine.game.entries import Bet, Reseat, Result
from scorekeeper.engine.rules.settings import MOST_SEATS, Rules
from scorekeeper.engine.scoring import scoring_of
from scorekeeper.engine.scoring.scores import STILL_IN, Scores, Seat, Seats
from scorekeeper.refusal import Refusal

MOST_SEATS_IN_A_RESULT = 200
_BETS_A_BATCH = 64


class Setup(Struct, frozen=True):
    game: str
    rules: Rules
    players: Seats
    dealer: Seat
    cash: bool = False

    def reseated(self, reseat: Reseat) -> "Setup":
        players = tuple(map(reseat, self.players))
        # A set-up with nobody in it has no dealer either, and is refused for its size.
        return replace(self, players=players, dealer=reseat(self.dealer) if players else "")


class State(Scores):
    dealer: Seat | None = None
    rounds: int = 0
    # Without those entered as drawn, which do not count towards a limit.
    rounds_played: int = 0
    # In batches, which later states share: a copy of them all in each would be quadratic.
    bet_batches: tuple[tuple[Bet, ...], ...] = ()
    # Who went out or home, a group for each entry that cost anyone their place.
    departures: tuple[Seats, ...] = ()
    winners: Seats = ()
    ended_early: bool = False
    result: Result | None = None

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def bets(self) -> tuple[Bet, ...]:
        return tuple(bet for batch in self.bet_batches for bet in batch)

    def add_bet(self, bet: Bet) -> None:
        batches = self.bet_batches
        if batches and len(batches[-1]) < _BETS_A_BATCH:
            self.bet_batches = (*batches[:-1], (*batches[-1], bet))
        else:
            self.bet_batches = (*batches, (bet,))

    def last_round(self, rules: Rules) -> int | None:
        """Give the last round's number under a round limit. Each misdeal puts it off."""
        return rules.round_limit and rules.round_limit + self.rounds - self.rounds_played

    def out_of_rounds(self, rules: Rules) -> bool:
        return self.rounds_played == rules.round_limit

    def note_departures(self, before: "State") -> None:
        if gone := tuple(seat for seat in before.still_in if self.status[seat] not in STILL_IN):
            self.departures += (gone,)

    def pass_the_deal(self) -> None:
        self.dealer = self._next_to_deal(())

    def dealer_without(self, away: Seats) -> Seat | None:
        """Name who deals the next round while these players sit out."""
        return self._next_to_deal(away) if self.dealer in away else self.dealer

    def _next_to_deal(self, away: Seats) -> Seat:
        seats = list(self.status)
        start = seats.index(self.dealer or "") + 1
        in_turn = seats[start:] + seats[:start]
        return next(s for s in in_turn if self.status[s] in STILL_IN and s not in away)

    def check_seated(self, seat: Seat) -> None:
        if seat not in self.status:
            raise Refusal("not_seated", seat=seat, seats=tuple(self.status))

    def check_in(self, seat: Seat, deed: str) -> None:
        """Refuse a player who is not in the game. `deed` is what they were to do, as `deal`."""
        self.check_seated(seat)
        if self.status[seat] not in STILL_IN:
            raise Refusal("not_playing", seat=seat, status=self.status[seat], deed=deed)


def opening(setup: Setup, *, only_a_result: bool = False) -> State:
    """Check a set-up, and give the state before its first round."""
    rules, players, scoring = setup.rules, setup.players, scoring_of(setup.rules)
    if only_a_result:
        if not 1 <= len(players) <= MOST_SEATS_IN_A_RESULT:
            raise Refusal("result_seat_count", field="players", most=MOST_SEATS_IN_A_RESULT)
    elif not 2 <= len(players) <= rules.most_seats:
        deck = rules.deck if rules.most_seats < MOST_SEATS else None
        raise Refusal(
            "seat_count", field="players", deck=deck, most=rules.most_seats, seated=len(players)
        )
    if len(set(players)) < len(players):
        raise Refusal("two_seats", field="players")
    if setup.dealer not in players:
        raise Refusal("dealer_not_seated", field="dealer", seat=setup.dealer)
    state = State(
        score=dict.fromkeys(players, scoring.starting_score),
        status=dict.fromkeys(players, "in"),
        bought=dict.fromkeys(players, scoring.starting_score),
        dealer=setup.dealer,
    )
    scoring.open(state)
    return state
