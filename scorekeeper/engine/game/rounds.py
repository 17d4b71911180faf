"""Works out who showed what in a round, however it was told, and refuses what cannot be."""

from scorekeeper.engine.cards.deck import Cards, cards_of, check_dealt
from scorekeeper.engine.cards.odds import possible_totals
from scorekeeper.engine.cards.ranking import Worth, can_be_parted, worth_of, worth_of_total
from scorekeeper.engine.game.entries import Hand, Round
from scorekeeper.engine.game.state import State
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.engine.scoring.outcome import Showdown
from scorekeeper.engine.scoring.scores import Seat, Seats
from scorekeeper.refusal import Refusal

_BEST_FIRST = ("fire", "blitz", "highest", "lowest")


def showdown_of(entry: Round, state: State, scoring: Scoring) -> Showdown:
    players = _players_of(entry.away, state)
    by_name = bool(entry.lowest or entry.highest or entry.blitz or entry.fire)
    if by_name + bool(entry.hands) + entry.drawn > 1:
        raise Refusal("told_two_ways")
    if entry.knocker is not None:
        _check_playing((entry.knocker,), "knock", players, state)
    if entry.drawn:
        return Showdown(players, entry.knocker)
    if entry.hands:
        return _from_hands(entry.hands, entry.knocker, players, state, scoring)
    return _from_names(entry, players, state, scoring)


def _players_of(away: Seats, state: State) -> Seats:
    players = tuple(state.still_in)
    if away:
        _check_playing(away, "sit_out", players, state)
        players = tuple(seat for seat in players if seat not in away)
        if len(players) < 2:
            raise Refusal("too_few_playing")
    return players


def _check_playing(seats: Seats, deed: str, players: Seats, state: State) -> None:
    for seat in seats:
        if seat not in players:
            state.check_in(seat, deed)
            raise Refusal("not_playing", seat=seat, status="away", deed=deed)
        if seats.count(seat) > 1:
            raise Refusal("named_twice", seat=seat)


def _from_names(entry: Round, players: Seats, state: State, scoring: Scoring) -> Showdown:
    if entry.blitz and scoring.rules.hand_ranking.brag:
        raise Refusal("no_blitz_in_brag")
    if entry.fire and not scoring.rules.fire:
        raise Refusal("no_fire")
    lists = {field: seats for field in _BEST_FIRST if (seats := getattr(entry, field))}
    for field, seats in lists.items():
        _check_playing(seats, field, players, state)
    if len(lists) > 1:
        _check_agreement({field: set(seats) for field, seats in lists.items()}, players)
    best = entry.fire or entry.blitz or entry.highest
    lowest = entry.lowest
    if not lowest and (entry.blitz or (best and "highest" in scoring.decided_by)):
        others = tuple(seat for seat in players if seat not in best + entry.blitz)
        if len(others) <= 1:
            lowest = others or entry.blitz or best
    return Showdown(players, entry.knocker, lowest, best, entry.blitz, entry.fire)


def _check_agreement(lists: dict[str, set[Seat]], players: Seats) -> None:
    def check_apart(one: str, other: str) -> None:
        if both := lists.get(one, set()) & lists.get(other, set()):
            raise Refusal("lists_clash", seats=sorted(both, key=players.index), lists=(one, other))

    check_apart("fire", "blitz")
    tiers: list[str] = [field for field in ("fire", "blitz") if field in lists] or ["highest"]
    if lists.get("highest", lists[tiers[0]]) != lists[tiers[0]]:
        seats = sorted(lists[tiers[0]], key=players.index)
        raise Refusal("highest_beside", seats=seats, hand=tiers[0])
    # A good hand is also the lowest only when nobody at all is below it.
    everyone_placed = sum(len(lists[tier]) for tier in tiers) == len(players)
    if not (everyone_placed and lists.get("lowest") == lists[tiers[-1]]):
        for tier in tiers:
            check_apart(tier, "lowest")


def _from_hands(
    hands: dict[Seat, Hand], knocker: Seat | None, players: Seats, state: State, scoring: Scoring
) -> Showdown:
    _check_playing(tuple(hands), "show", players, state)
    if missing := [seat for seat in players if seat not in hands]:
        raise Refusal("hands_missing", seats=missing)
    worths = rank_hands({seat: hands[seat] for seat in players}, scoring.rules)
    strengths = [worth.strength for worth in worths.values()]
    unbroken, parted = ties_that_count(hands, worths, scoring)
    return Showdown(
        players,
        knocker,
        lowest=tuple(seat for seat in players if worths[seat].strength == strengths[-1]),
        highest=tuple(seat for seat in players if worths[seat].strength == strengths[0]),
        blitz=tuple(seat for seat in players if worths[seat].category == "blitz"),
        fire=tuple(seat for seat in players if worths[seat].category == "fire"),
        worths=worths,
        unbroken=tuple(seat for seat in players if seat in unbroken),
        parted=tuple(seat for seat in players if seat in parted),
    )


def ties_that_count(
    hands: dict[Seat, Hand], worths: dict[Seat, Worth], scoring: Scoring
) -> tuple[set[Seat], set[Seat]]:
    """Find who is in a deciding tie: those who still lack cards, and those parted by theirs."""
    unbroken: set[Seat] = set()
    parted: set[Seat] = set()
    ranking, totals = scoring.rules.hand_ranking, [worth.value for worth in worths.values()]
    for total in {totals[0 if end == "highest" else -1] for end in scoring.decided_by}:
        if total is not None and totals.count(total) > 1 and can_be_parted(total, ranking):
            level = {seat: worth for seat, worth in worths.items() if worth.value == total}
            if not all(isinstance(hands[seat], str) for seat in level):
                unbroken.update(level)
            elif len({worth.strength for worth in level.values()}) > 1:
                parted.update(level)
    return unbroken, parted


def rank_hands(hands: dict[Seat, Hand], rules: Rules) -> dict[Seat, Worth]:
    """Rank each seat's hand, best first. Equal hands keep their order."""
    ranking = rules.hand_ranking
    worths: dict[Seat, Worth] = {}
    shown: dict[Seat, Cards] = {}
    for seat, hand in hands.items():
        if isinstance(hand, str):
            shown[seat] = cards_of(hand)
            worths[seat] = worth_of(shown[seat], ranking)
        elif ranking.brag:
            raise Refusal("brag_needs_cards", seat=seat)
        elif hand in possible_totals(ranking):
            worths[seat] = worth_of_total(hand, ranking)
        else:
            raise Refusal("impossible_total", seat=seat, given=hand, deck=rules.deck)
    dealt: Cards = ()
    for cards in shown.values():
        dealt += cards
        try:
            check_dealt(dealt, rules.deck)
        except Refusal as refusal:
            seats = [seat for seat, theirs in shown.items() if set(theirs) & set(cards)]
            raise Refusal("check_cards", reason=refusal, seats=seats) from None
    # A tie is broken only if everyone on that total gave cards.
    bare = {worth.value: worth.strength for seat, worth in worths.items() if seat not in shown}
    for seat in shown:
        if worths[seat].value in bare:
            worths[seat] = worths[seat]._replace(strength=bare[worths[seat].value])
    return dict(sorted(worths.items(), key=lambda item: -item[1].strength))
