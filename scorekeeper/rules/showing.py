"""Works out who showed what in a round, however it was told, and refuses what cannot be."""

from functools import lru_cache

from msgspec import Struct

from scorekeeper.cards.deck import Cards, check_dealt
from scorekeeper.cards.odds import possible_totals
from scorekeeper.cards.ranking import Worth, worth_of, worth_of_total
from scorekeeper.cards.spelling import read_hand
from scorekeeper.phrases import isolated, listed, quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.entries import Hand, Round
from scorekeeper.rules.settings import Rules
from scorekeeper.rules.state import State

_SHOWN = {"fire": "fire", "blitz": "31", "highest": "the highest hand", "lowest": "the lowest hand"}
_cards_of = lru_cache(maxsize=4096)(read_hand)


class Showing(Struct, frozen=True):
    players: tuple[str, ...]
    knocker: str | None
    lowest: tuple[str, ...] = ()
    highest: tuple[str, ...] = ()
    blitz: tuple[str, ...] = ()
    fire: tuple[str, ...] = ()
    # Best first, when the round was told by hands.
    worths: dict[str, Worth] | None = None


def showing_of(entry: Round, state: State, rules: Rules) -> Showing:
    players = players_of(entry.away, state)
    by_name = bool(entry.lowest or entry.highest or entry.blitz or entry.fire)
    if by_name + bool(entry.hands) + entry.drawn > 1:
        raise Refusal("Tell a round in one way only: by name, by hands, or as drawn.")
    if entry.knocker is not None:
        _check_playing((entry.knocker,), "knock", players, state)
    if entry.drawn:
        return Showing(players, entry.knocker)
    if entry.hands:
        return _from_hands(entry.hands, entry.knocker, players, state, rules)
    return _from_names(entry, players, state, rules)


def players_of(away: tuple[str, ...], state: State) -> tuple[str, ...]:
    players = tuple(state.still_in)
    if away:
        _check_playing(away, "sit a round out", players, state)
        players = tuple(name for name in players if name not in away)
        if len(players) < 2:
            raise Refusal("At least two must play a round.")
    return players


def _check_playing(names: tuple[str, ...], to: str, players: tuple[str, ...], state: State) -> None:
    for name in names:
        if name not in players:
            state.check_in(name, to)
            raise Refusal(f"{isolated(name)} sits this round out, and so cannot {to}.")
        if names.count(name) > 1:
            raise Refusal(f"{isolated(name)} is named twice in one list.")


def _from_names(entry: Round, players: tuple[str, ...], state: State, rules: Rules) -> Showing:
    if entry.blitz and rules.ranking == "brag":
        raise Refusal("There is no 31 (blitz) with Brag hands.")
    if entry.fire and not rules.fire:
        raise Refusal("This game is played without fire.")
    lists = {field: names for field in _SHOWN if (names := getattr(entry, field))}
    for field, names in lists.items():
        _check_playing(names, f"have {_SHOWN[field]}", players, state)
    if len(lists) > 1:
        _check_agreement({field: set(names) for field, names in lists.items()}, players)
    best = entry.fire or entry.blitz or entry.highest
    lowest = entry.lowest
    if not lowest and (entry.blitz or (best and rules.scoring == "points")):
        others = tuple(name for name in players if name not in best + entry.blitz)
        if len(others) <= 1:
            lowest = others or entry.blitz or best
    return Showing(players, entry.knocker, lowest, best, entry.blitz, entry.fire)


def _check_agreement(lists: dict[str, set[str]], players: tuple[str, ...]) -> None:
    def clash(one: str, other: str) -> Refusal:
        both = [name for name in players if name in lists[one] & lists[other]]
        return Refusal(f"{listed(both)} cannot have both {_SHOWN[one]} and {_SHOWN[other]}.")

    if lists.get("fire", set()) & lists.get("blitz", set()):
        raise clash("fire", "blitz")
    tiers: list[str] = [field for field in ("fire", "blitz") if field in lists] or ["highest"]
    if lists.get("highest", lists[tiers[0]]) != lists[tiers[0]]:
        holders = [name for name in players if name in lists[tiers[0]]]
        raise Refusal(f"Nobody else is highest beside the {_SHOWN[tiers[0]]} of {listed(holders)}.")
    # A good hand is also the lowest only when nobody at all is below it.
    everyone_placed = sum(len(lists[tier]) for tier in tiers) == len(players)
    if everyone_placed and lists.get("lowest") == lists[tiers[-1]]:
        return
    for tier in tiers:
        if lists[tier] & lists.get("lowest", set()):
            raise clash(tier, "lowest")


def _from_hands(
    hands: dict[str, Hand],
    knocker: str | None,
    players: tuple[str, ...],
    state: State,
    rules: Rules,
) -> Showing:
    _check_playing(tuple(hands), "show a hand", players, state)
    if missing := [name for name in players if name not in hands]:
        raise Refusal(f"A hand is missing for {listed(missing)}.")
    worths = rank_hands({name: hands[name] for name in players}, rules)
    strengths = [worth.strength for worth in worths.values()]
    return Showing(
        players,
        knocker,
        lowest=tuple(name for name in players if worths[name].strength == strengths[-1]),
        highest=tuple(name for name in players if worths[name].strength == strengths[0]),
        blitz=tuple(name for name in players if worths[name].category == "blitz"),
        fire=tuple(name for name in players if worths[name].category == "fire"),
        worths=worths,
    )


def rank_hands(hands: dict[str, Hand], rules: Rules) -> dict[str, Worth]:
    """Best first; equal hands keep their order."""
    ranking = rules.hand_ranking
    worths: dict[str, Worth] = {}
    held: dict[str, Cards] = {}
    for name, hand in hands.items():
        if isinstance(hand, str):
            held[name] = _cards_of(hand)
            worths[name] = worth_of(held[name], ranking)
        elif ranking.brag:
            raise Refusal(
                f"Brag hands have no total: give the cards of {isolated(name)}.", field=name
            )
        elif hand in possible_totals(ranking):
            worths[name] = worth_of_total(hand)
        else:
            raise Refusal(
                f"{isolated(name)} cannot have {quoted(hand)}: no hand makes that total "
                f"with {rules.deck} cards and these rules.",
                field=name,
            )
    dealt: Cards = ()
    for name, cards in held.items():
        dealt += cards
        try:
            check_dealt(dealt, rules.deck)
        except Refusal as refusal:
            holders = [other for other, theirs in held.items() if set(theirs) & set(cards)]
            raise Refusal(f"{refusal} Check the cards of {listed(holders)}.", field=name) from None
    return dict(sorted(worths.items(), key=lambda item: -item[1].strength))
