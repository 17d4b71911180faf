"""A hand's worth in words: its name, how it adds up, the best swap, and who wins."""

from collections.abc import Mapping

from scorekeeper.engine.cards.deck import Cards
from scorekeeper.engine.cards.ranking import ACE_TWO_THREE, Worth, pips, ranks_of
from scorekeeper.engine.cards.swaps import Swap
from scorekeeper.engine.rules.presets import DEFAULT_GAME
from scorekeeper.wording.cards import faces, pack_shown
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.phrases import Term, _, capitalised

_BRAG_CLASSES = {
    "high_card": Term("class of Brag hand", "high card"),
    "pair": Term("class of Brag hand", "pair"),
    "flush": Term("class of Brag hand", "flush"),
    "run": Term("class of Brag hand", "run"),
    "running_flush": Term("class of Brag hand", "running flush"),
    "three_of_a_kind": Term("class of Brag hand", "three of a kind"),
}
_BRAG_HANDS = {
    "high_card": Term("one Brag hand", "{rank} high ({letters})"),
    "pair": Term("one Brag hand", "a pair of {ranks} ({letters})"),
    "flush": Term("one Brag hand", "a flush ({letters})"),
    "run": Term("one Brag hand", "a run ({letters})"),
    "running_flush": Term("one Brag hand", "a running flush ({letters})"),
    "three_of_a_kind": Term("one Brag hand", "three {ranks}"),
}


def total_text(total: float) -> str:
    return f"{int(total)}½" if total % 1 else str(int(total))


def headline(worth: Worth) -> str:
    """Name a hand by its total, or under Brag by its class."""
    if worth.value is None:
        return capitalised(_BRAG_CLASSES[worth.category]())
    return total_text(worth.value)


def how_it_counts(hand: Cards, worth: Worth, game: str = DEFAULT_GAME) -> str:
    """Show how a hand adds up, and call a 31 what that game's players call it."""
    pack = pack_shown()
    if worth.value is None:
        return capitalised(_called(hand, worth))
    if worth.category == "fire":
        return _("Fire: three aces count {total}", total=headline(worth))
    if worth.category == "three_of_a_kind" or len({card.suit for card in worth.counting}) > 1:
        return _(
            "Three {ranks} count {total}", ranks=pack.plurals[hand[0].rank], total=headline(worth)
        )
    cards = sorted(worth.counting, reverse=True)
    values = [pips(card) for card in cards]
    if sum(values) != worth.value:
        values[1] = 1
    terms = " + ".join(
        f"{pack.ranks[card.rank]} {value}" if card.rank > 10 else str(value)
        for card, value in zip(cards, values, strict=True)
    )
    suit = capitalised(pack.suits[cards[0].suit])
    if worth.category == "blitz" and (call := GAMES[game].calls.get("blitz")):
        return _("{suit}: {sum}, “{call}”", suit=suit, sum=terms, call=call())
    if worth.category == "blitz":
        return _("{suit}: {sum}, a blitz", suit=suit, sum=terms)
    if len(cards) == 1:
        return _("{suit}: {card} alone", suit=suit, card=terms)
    return _("{suit}: {sum}", suit=suit, sum=terms)


def swap_advice(swap: Swap) -> str:
    if not swap.take:
        return _("Stand: no swap improves this hand.")
    take, made = faces(swap.take), _called(swap.hand, swap.worth)
    if len(swap.take) == len(swap.hand):
        return _("Swap all three for {take} to make {hand}.", take=take, hand=made)
    # Translators: {hand}, here and in the verdicts, is a total like 27 or "one Brag hand".
    return _("Swap {give} for {take} to make {hand}.", give=faces(swap.give), take=take, hand=made)


def verdict(hands: Mapping[str, tuple[Cards, Worth]]) -> str:
    """Say who wins among labelled hands and why, and among three or more who is lowest."""
    order = sorted(hands, key=lambda label: -hands[label][1].strength)
    best, worst = (
        [label for label in order if hands[label][1].strength == hands[end][1].strength]
        for end in (order[0], order[-1])
    )
    (hand, worth), (next_hand, runner_up) = hands[order[0]], hands[order[1]]
    called = _called(hand, worth)
    if len(best) > 1:
        lines = [
            _("{winners} tie with {hand}.", winners=best, hand=called),
            _("Suits never decide.") if worth.value is None else _("Equal totals tie."),
        ]
    elif worth.value is not None and worth.value == runner_up.value:
        lines = [
            _(
                "{winner} wins the tie on {total}: {cards} beats {other}.",
                winner=best[0],
                total=called,
                cards=_letters(worth),
                other=_letters(runner_up),
            )
        ]
    else:
        other = _called(next_hand, runner_up)
        lines = [
            _("{winner} wins with {hand}, over {other}.", winner=best[0], hand=called, other=other)
        ]
        if worth.value is None:
            lines.append(_why_in_brag(worth, runner_up))
    if len(hands) > 2 and worst != best:
        lines.append(_("Lowest: {hands}.", hands=worst))
    return " ".join(lines)


def _letters(worth: Worth) -> str:
    return "-".join(pack_shown().letters[rank] for rank in ranks_of(worth.counting))


def _why_in_brag(best: Worth, runner_up: Worth) -> str:
    if best.category != runner_up.category:
        better, worse = _BRAG_CLASSES[best.category](), _BRAG_CLASSES[runner_up.category]()
        # Translators: each is a "class of Brag hand", with no article.
        return _("Any {better} beats any {worse}.", better=better, worse=worse)
    if best.category == "pair":
        return _("The pair counts first, then the odd card.")
    if best.category in ("flush", "high_card"):
        return _("The top card decides, then the next.")
    return _("Under these rules it is the better of the two.")


def _called(hand: Cards, worth: Worth) -> str:
    if worth.value is not None:
        return headline(worth)
    pack, ranks = pack_shown(), ranks_of(hand)
    high, middle, _low = ranks
    # A pair comes before its odd card, and an ace that runs low before its two and three.
    order = [high, 2, 3] if ranks == ACE_TWO_THREE else sorted(ranks, key=ranks.count, reverse=True)
    return _BRAG_HANDS[worth.category](
        rank=pack.ranks[high],
        ranks=pack.plurals[middle],
        letters="-".join(pack.letters[rank] for rank in order),
    )
