"""The settings that decide how hands rank: their labels, and their lines on the rules card."""

from collections.abc import Iterator

from scorekeeper.engine.cards.deck import ACE, JACK, KING, QUEEN, cards_of, packs_in
from scorekeeper.engine.cards.ranking import Ranking
from scorekeeper.wording.cards import faces, pack_shown
from scorekeeper.wording.hands import total_text
from scorekeeper.wording.phrases import Phrase, Term, _
from scorekeeper.wording.setting_words import SettingWords

SETTINGS = {
    "ranking": SettingWords(
        Phrase("Hands rank"), {"suit": Phrase("By best suit"), "brag": Phrase("As in Brag")}
    ),
    "deck": SettingWords(
        Term("which deck", "Cards"),
        {
            52: Phrase("One pack"),
            36: Phrase("36 cards"),
            32: Phrase("32 cards"),
            104: Phrase("Two packs"),
            64: Phrase("Two packs of 32"),
        },
        forbidden=Phrase("Brag ranking needs a “deck” of 52, not {given}."),
    ),
    "three_of_a_kind": SettingWords(
        Phrase("Three of a kind counts"),
        {None: Phrase("Nothing special"), 30: lambda: "30", 30.5: lambda: "30½"},
    ),
    "fire": SettingWords(
        Phrase("Fire: three aces beat everything"),
        forbidden=Phrase("“fire” is only played with lives and suit ranking."),
    ),
    "three_aces": SettingWords(
        Phrase("Three aces count"),
        {
            None: Phrase("As usual"),
            31: Phrase("31, without fire"),
            33: Phrase("33, as fire"),
        },
        forbidden=Phrase("“three_aces” is only played with suit ranking."),
        needs={
            31: Phrase("Three aces count 31 (“three_aces”) only without “fire”."),
            33: Phrase("Three aces count 33 (“three_aces”) only with “fire”."),
        },
    ),
    "tie_break": SettingWords(
        Phrase("Equal totals"),
        {
            "none": Term("equal totals", "Tie"),
            "three_of_a_kind": Term("equal totals", "Higher three of a kind wins"),
            "high_card": Term("equal totals", "Higher card wins"),
        },
        forbidden=Phrase("“tie_break” is only played with suit ranking."),
        needs={
            "three_of_a_kind": Phrase(
                "The higher three of a kind wins (“tie_break”) only where “three_of_a_kind” "
                "counts 30½."
            )
        },
    ),
    "traditional_brag": SettingWords(Phrase("Traditional Brag: 3-3-3 and A-2-3 are best")),
    "best_three": SettingWords(
        Phrase("The best hand is"), {"aces": Phrase("Three aces"), "threes": Phrase("Three threes")}
    ),
    "ace_two_three": SettingWords(
        Phrase("Among runs, A-2-3 is"),
        {
            "lowest": Term("among runs", "Lowest"),
            "second": Term("among runs", "Second best"),
            "highest": Term("among runs", "Best"),
        },
    ),
}


def deck_line(deck: int) -> str:
    return {
        52: Phrase("Use one pack of 52, without jokers."),
        32: Phrase("Use 32 cards, seven up to ace."),
        36: Phrase("Use 36 cards, six up to ace."),
        64: Phrase("Use two packs of 32 shuffled together, seven up to ace."),
        104: Phrase("Use two packs shuffled together, without jokers."),
    }[deck]()


def ace_two_three_line(place: str) -> str:
    return {
        "lowest": Phrase("A-2-3 is a run: the lowest run, below 4-3-2."),
        "second": Phrase("A-2-3 is a run: the second-best run, just below {run}."),
        "highest": Phrase("A-2-3 is a run: the best run, above {run}."),
    }[place](run="-".join(pack_shown().letters[rank] for rank in (ACE, KING, QUEEN)))


def tie_line(ranking: Ranking) -> str:
    """Say what becomes of equal totals under suit ranking."""
    return {
        "none": Phrase("Equal totals tie."),
        "three_of_a_kind": Phrase("Equal totals tie, but the higher three of a kind wins."),
        "high_card": Phrase("Of equal totals, the highest card that counts wins, then the next."),
    }[ranking.tie_break]()


def ranking_lines(ranking: Ranking, *, own_call: bool) -> list[str]:
    """Say how hands rank. A game with its `own_call` for a 31 is not told another name for it."""
    return list(_brag(ranking) if ranking.brag else _suit(ranking, own_call))


def three_of_a_kind_line(total: float) -> str:
    return _("Three of a kind counts {total}, whatever its rank.", total=total_text(total))


def three_aces_line(ranking: Ranking) -> str:
    if ranking.fire:
        aces = ranking.aces_total
        return _("Three aces are fire: they count {total}, and beat everything.", total=aces)
    return _("Three aces count 31, and tie with any other 31.")


def _suit(ranking: Ranking, own_call: bool) -> Iterator[str]:
    ranks = pack_shown().ranks
    yield _(
        "An ace is 11, a king, {queen} or {jack} 10, and any other card its number.",
        queen=ranks[QUEEN],
        jack=ranks[JACK],
    )
    yield _("Add up one suit only: your best, even if that is one card.")
    if own_call:
        yield _("An ace and two ten-cards of one suit make 31.")
    else:
        yield _("An ace and two ten-cards of one suit make 31, a blitz.")
    if ranking.three_of_a_kind:
        yield three_of_a_kind_line(ranking.three_of_a_kind)
    else:
        yield _("Three of a kind is nothing special.")
    if ranking.aces_total:
        yield three_aces_line(ranking)
    yield tie_line(ranking)
    if ranking.tie_break == "high_card":
        yield _("Suits never decide, and two 31s always tie.")
    if packs_in(ranking.deck) == 2:
        yield _(
            "If two aces would take a suit past 31, one counts 1: {cards} is 22.",
            cards=faces(cards_of("AS AS 10S")),
        )


def _brag(ranking: Ranking) -> Iterator[str]:
    yield _("Best first: three of a kind, running flush, run, flush, pair, high card.")
    yield _("Between hands of one kind the higher card wins, then the next.")
    yield _("A pair counts before its odd card.")
    yield _("Aces are high, and suits never decide.")
    if ranking.best_three == "threes":
        yield _("The best hand is three threes.")
    else:
        yield _("The best hand is three aces.")
    yield ace_two_three_line(ranking.ace_two_three)
    yield _("K-A-2 is not a run.")
