"""Puts a hand's worth into words: its name, the working, and what may surprise."""

from collections.abc import Mapping

from scorekeeper.cards.deck import (
    ACE,
    RANK_NAMES,
    RANK_SIGNS,
    SUIT_NAMES,
    Cards,
    faces,
    packs_in,
)
from scorekeeper.cards.ranking import ACE_TWO_THREE, BRAG_CLASSES, Ranking, Worth, pips
from scorekeeper.cards.swaps import Swap
from scorekeeper.phrases import capitalised, listed

_CLASS_NAMES = {
    "high_card": "high card",
    "pair": "pair",
    "flush": "flush",
    "run": "run",
    "running_flush": "running flush",
    "three_of_a_kind": "three of a kind",
}
ACE_TWO_THREE_PLACES = {
    "lowest": "the lowest run, below 4-3-2",
    "second": "the second-best run, just below A-K-Q",
    "highest": "the best run, above A-K-Q",
}


def total_text(total: float) -> str:
    return f"{int(total)}½" if total % 1 else str(int(total))


def headline(worth: Worth) -> str:
    """The total, or under Brag the class of hand."""
    if worth.value is None:
        return capitalised(_CLASS_NAMES[worth.category])
    return total_text(worth.value)


def working(hand: Cards, worth: Worth) -> str:
    if worth.value is None:
        return capitalised(_brag_name(hand, worth))
    if worth.category == "fire":
        return "Fire: three aces count 32"
    if worth.category == "three_of_a_kind":
        return f"Three {_plural(hand[0].rank)} count {headline(worth)}"
    cards = sorted(worth.counting, reverse=True)
    values = [pips(card) for card in cards]
    if sum(values) != worth.value:
        values[1] = 1
    terms = [
        f"{RANK_NAMES[card.rank]} {value}" if card.rank > 10 else str(value)
        for card, value in zip(cards, values, strict=True)
    ]
    line = f"{SUIT_NAMES[cards[0].suit].title()}: {' + '.join(terms)}"
    if worth.category == "blitz":
        return f"{line}, a blitz"
    return line if len(cards) > 1 else f"{line} alone"


def beaten_by(hand: Cards, worth: Worth, ranking: Ranking) -> str:
    """What beats a Brag hand."""
    above = [_CLASS_NAMES[c] for c in BRAG_CLASSES[BRAG_CLASSES.index(worth.category) + 1 :]]
    ranks = _ranks(hand)
    best_run = ACE_TWO_THREE if ranking.ace_two_three == "highest" else [ACE, 13, 12]
    best_of_class = {
        "three_of_a_kind": [3 if ranking.best_three == "threes" else ACE] * 3,
        "running_flush": best_run,
        "run": best_run,
        "pair": [ACE, ACE, 13],
    }.get(worth.category, [ACE, 13, 11])
    ways = [] if ranks == best_of_class else [f"a better {_CLASS_NAMES[worth.category]}"]
    if above:
        ways.append(f"any {listed(above, 'or')}")
    return f"Beaten by {', or by '.join(ways)}." if ways else "Nothing beats it."


def surprises(hand: Cards, worth: Worth, ranking: Ranking) -> list[str]:
    ranks = _ranks(hand)
    notes = (
        _brag_surprises(ranks, ranking) if ranking.brag else _suit_surprises(hand, worth, ranking)
    )
    if not ranking.brag and ranks in (ACE_TWO_THREE, [ACE, 13, 2]):
        notes.append("Runs count for nothing in this game, and the ace is 11 even beside a two.")
    return notes


def remarks(hand: Cards, worth: Worth, ranking: Ranking) -> list[str]:
    beaten = [beaten_by(hand, worth, ranking)] if ranking.brag else []
    return beaten + surprises(hand, worth, ranking)


def advice(swap: Swap) -> str:
    if not swap.take:
        return "Stand: no swap improves this hand."
    made = _called(swap.hand, swap.worth)
    if len(swap.take) == len(swap.hand):
        return f"Swap all three for {faces(swap.take)} to make {made}."
    return f"Swap {faces(swap.give)} for {faces(swap.take)} to make {made}."


def verdict(hands: Mapping[str, tuple[Cards, Worth]]) -> str:
    """Who wins among two or more named hands, and why; among more, also who is lowest."""
    order = sorted(hands, key=lambda name: -hands[name][1].strength)
    best, worst = (
        [name for name in order if hands[name][1].strength == hands[end][1].strength]
        for end in (order[0], order[-1])
    )
    hand, worth = hands[order[0]]
    if len(best) > 1:
        why = "Suits never decide." if worth.value is None else "Equal totals tie."
        line = f"{listed(best)} tie with {_called(hand, worth)}. {why}"
    else:
        next_hand, runner_up = hands[order[1]]
        line = f"{best[0]} wins with {_called(hand, worth)}, over {_called(next_hand, runner_up)}."
        if worth.value is None:
            line += f" {_why_in_brag(worth, runner_up)}"
    return f"{line} Lowest: {listed(worst)}." if len(hands) > 2 and worst != best else line


def _why_in_brag(best: Worth, runner_up: Worth) -> str:
    if best.category != runner_up.category:
        return f"Any {_CLASS_NAMES[best.category]} beats any {_CLASS_NAMES[runner_up.category]}."
    if best.category == "pair":
        return "The pair counts first, then the odd card."
    if best.category in ("flush", "high_card"):
        return "The top card decides, then the next."
    return f"It is the better {_CLASS_NAMES[best.category]} under these rules."


def _called(hand: Cards, worth: Worth) -> str:
    return _brag_name(hand, worth) if worth.value is None else headline(worth)


def _ranks(hand: Cards) -> list[int]:
    return sorted((card.rank for card in hand), reverse=True)


def _plural(rank: int) -> str:
    return "sixes" if rank == 6 else RANK_NAMES[rank] + "s"


def _brag_name(hand: Cards, worth: Worth) -> str:
    high, middle, low = ranks = _ranks(hand)
    if worth.category == "three_of_a_kind":
        return f"three {_plural(high)}"
    if worth.category == "pair":
        odd = RANK_NAMES[high + low - middle]
        return f"a pair of {_plural(middle)} with {'an' if odd[0] in 'ae' else 'a'} {odd}"
    spelled = "A-2-3" if ranks == ACE_TWO_THREE else "-".join(RANK_SIGNS[rank] for rank in ranks)
    if worth.category == "high_card":
        return f"{RANK_NAMES[high]} high ({spelled})"
    return f"a {_CLASS_NAMES[worth.category]} ({spelled})"


def _brag_surprises(ranks: list[int], ranking: Ranking) -> list[str]:
    if ranks == ACE_TWO_THREE:
        return [f"A-2-3 is a run. Here it is {ACE_TWO_THREE_PLACES[ranking.ace_two_three]}."]
    if ranks == [ACE, 13, 2]:
        return ["K-A-2 is not a run: a run cannot turn the corner at the ace."]
    if ranking.best_three == "threes" and ranks in ([3] * 3, [ACE] * 3):
        return ["Under these rules three threes are the best hand, above three aces."]
    return []


def _suit_surprises(hand: Cards, worth: Worth, ranking: Ranking) -> list[str]:
    ranks = _ranks(hand)
    if worth.category == "fire":
        return ["Fire beats every other hand, even 31."]
    if worth.category == "three_of_a_kind":
        against = "beats" if worth.value != 30 else "ties with"
        aside = " (three aces aside)" if ranking.fire else ""
        return [
            f"Three of a kind {against} 30 in one suit and loses to 31. "
            f"It ties with any other three of a kind{aside}."
        ]
    if ranks[0] == ranks[2]:
        return [
            "Three of a kind is nothing special under these rules, so only the best suit counts. "
            "Some tables count it 30 or 30½."
        ]
    aces = [card for card in hand if card.rank == ACE]
    if len(aces) == 2 and aces[0] != aces[1]:
        only = "two of one suit" if packs_in(ranking.deck) == 2 else "two packs"
        return [
            "The two aces are of different suits, so they do not add up. "
            f"The “ace, ace, ten is 22” of some rule sheets needs {only}."
        ]
    if sum(map(pips, worth.counting)) != worth.value:
        return ["Two aces at 11 would take the suit past 31, so one of them counts 1."]
    if len(aces) == 2:
        return ["Both aces count 11, because the suit does not pass 31."]
    if ranking.three_of_a_kind and len(worth.counting) < 3 and {pips(c) for c in hand} == {10}:
        return ["Three cards worth ten are not three of a kind: that goes by rank."]
    return []
