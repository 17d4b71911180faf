"""What else the calculator says of a hand: what beats it, what may surprise, and its odds."""

from scorekeeper.engine.cards.deck import ACE, JACK, KING, QUEEN, Cards, packs_in
from scorekeeper.engine.cards.odds import Odds
from scorekeeper.engine.cards.ranking import ACE_TWO_THREE, Ranking, Worth, pips, ranks_of
from scorekeeper.wording.phrases import Phrase, _, percent
from scorekeeper.wording.ranking import ace_two_three_line, three_aces_line, tie_line

# For the best hand of its class, and for any other.
_BEATEN_BY = {
    "three_of_a_kind": (
        Phrase("Nothing beats it."),
        Phrase("Beaten by a better three of a kind."),
    ),
    "running_flush": (
        Phrase("Beaten by any three of a kind."),
        Phrase("Beaten by a better running flush, or by any three of a kind."),
    ),
    "run": (
        Phrase("Beaten by any running flush or three of a kind."),
        Phrase("Beaten by a better run, or by any running flush or three of a kind."),
    ),
    "flush": (
        Phrase("Beaten by any run, running flush or three of a kind."),
        Phrase("Beaten by a better flush, or by any run, running flush or three of a kind."),
    ),
    "pair": (
        Phrase("Beaten by any flush, run, running flush or three of a kind."),
        Phrase("Beaten by a better pair, or by any flush, run, running flush or three of a kind."),
    ),
    "high_card": (
        Phrase("Beaten by any pair, flush, run, running flush or three of a kind."),
        Phrase(
            "Beaten by a better high card, or by any pair, flush, run, running flush "
            "or three of a kind."
        ),
    ),
}


def remarks(hand: Cards, worth: Worth, ranking: Ranking) -> list[str]:
    beaten = [beaten_by(hand, worth, ranking)] if ranking.brag else []
    return beaten + surprises(hand, worth, ranking)


def beaten_by(hand: Cards, worth: Worth, ranking: Ranking) -> str:
    """Say what beats a Brag hand."""
    best_run = ACE_TWO_THREE if ranking.ace_two_three == "highest" else [ACE, KING, QUEEN]
    best_of_class = {
        "three_of_a_kind": [3 if ranking.best_three == "threes" else ACE] * 3,
        "running_flush": best_run,
        "run": best_run,
        "pair": [ACE, ACE, KING],
    }.get(worth.category, [ACE, KING, JACK])
    return _BEATEN_BY[worth.category][ranks_of(hand) != best_of_class]()


def surprises(hand: Cards, worth: Worth, ranking: Ranking) -> list[str]:
    ranks = ranks_of(hand)
    if ranking.brag:
        return _brag_surprises(ranks, ranking)
    notes = _suit_surprises(hand, worth, ranking)
    if ranks in (ACE_TWO_THREE, [ACE, KING, 2]):
        notes.append(_("Runs count for nothing in this game, and the ace is 11 even beside a two."))
    return notes


def odds_lines(odds: Odds, worth: Worth) -> list[str]:
    def chance(cards: int) -> dict[str, object]:
        return {"share": percent(cards, odds.unseen), "cards": cards, "unseen": odds.unseen}

    lines = [
        _(
            "Beats {share} of the {hands} hands that can be dealt, before any swaps.",
            share=percent(odds.beaten, odds.hands),
            hands=odds.hands,
        ),
        _("One unseen card improves it: {share} ({cards} of {unseen}).", **chance(odds.improving)),
    ]
    if worth.value is not None and worth.category not in ("blitz", "fire"):
        lines.append(
            _("One unseen card makes 31: {share} ({cards} of {unseen}).", **chance(odds.blitzing))
        )
    return lines


def _brag_surprises(ranks: list[int], ranking: Ranking) -> list[str]:
    if ranks == ACE_TWO_THREE:
        return [ace_two_three_line(ranking.ace_two_three)]
    if ranks == [ACE, KING, 2]:
        return [_("K-A-2 is not a run: a run cannot turn the corner at the ace.")]
    if ranking.best_three == "threes" and ranks in ([3] * 3, [ACE] * 3):
        return [_("Under these rules three threes are the best hand, above three aces.")]
    return []


def _suit_surprises(hand: Cards, worth: Worth, ranking: Ranking) -> list[str]:
    if worth.category == "fire":
        return [_("Fire beats every other hand, even 31.")]
    if worth.category == "three_of_a_kind":
        against = (
            _("Three of a kind ties with 30 in one suit and loses to 31.")
            if worth.value == 30
            else _("Three of a kind beats 30 in one suit and loses to 31.")
        )
        if ranking.tie_break != "none":
            return [tie_line(ranking) if worth.value == 30 else f"{against} {tie_line(ranking)}"]
        among = (
            _("It ties with any other three of a kind (three aces aside).")
            if ranking.aces_total
            else _("It ties with any other three of a kind.")
        )
        return [f"{against} {among}"]
    if len({card.rank for card in hand}) == 1:
        if worth.category == "blitz":
            return [three_aces_line(ranking)]
        return [
            _(
                "Three of a kind is nothing special under these rules, so only the best suit "
                "counts. Some tables count it 30 or 30½."
            )
        ]
    aces = [card for card in hand if card.rank == ACE]
    if len(aces) == 2 and aces[0] != aces[1]:
        needs = (
            _("The “ace, ace, ten is 22” of some rule sheets needs two of one suit.")
            if packs_in(ranking.deck) == 2
            else _("The “ace, ace, ten is 22” of some rule sheets needs two packs.")
        )
        apart = _("The two aces are of different suits, so they do not add up.")
        return [f"{apart} {needs}"]
    if sum(map(pips, worth.counting)) != worth.value:
        return [_("Two aces at 11 would take the suit past 31, so one of them counts 1.")]
    if len(aces) == 2:
        return [_("Both aces count 11, because the suit does not pass 31.")]
    if ranking.three_of_a_kind and len(worth.counting) < 3 and {pips(c) for c in hand} == {10}:
        return [_("Three cards worth ten are not three of a kind: that goes by rank.")]
    return []
