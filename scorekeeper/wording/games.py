"""Each game's name, and how it is dealt and played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.wording.county import ON_THE_COUNTY, SWIMMING, CountyWords
from scorekeeper.wording.phrases import Phrase, Term
from scorekeeper.wording.setting_words import Words


class Play(NamedTuple):
    deal: Words
    # Each choice that a turn offers.
    turn: tuple[Words, ...]


_KNOCK_BUTTON = Term("a small button on the board", "Knock")
_KNOCK = Phrase("Knock, if you think that your hand will do.")
_DEAL_A_WIDOW = Phrase(
    "Deal three cards to each player, and a widow of three face up in the middle."
)
_SHOW_31 = Phrase("Show a 31 the moment you hold it: the round ends there.")
_LAST_TURN = Phrase("After a knock everyone else has one more turn, and then all show.")


@dataclass(frozen=True)
class GameWords:
    name: Words
    line: Words
    # By the value of `exchange`.
    play: Mapping[str, Play]
    ending: tuple[Words, ...] = (_LAST_TURN,)
    # What a 31 does to the play. Left off the card under Brag, which has no 31.
    on_31: Words | None = _SHOW_31
    also_called: Words | None = None
    knock: Words = _KNOCK_BUTTON
    county: CountyWords = ON_THE_COUNTY
    # What players call out, by the category of the hand that they show.
    calls: Mapping[str, Words] = field(default_factory=dict)
    swiss_suits: bool = False
    # Whether a second hand lies face down beside the widow.
    two_table_hands: bool = False


def _by_exchange(
    deal: Words, one: Words, all_: Words, any_: Words, *rest: Words
) -> dict[str, Play]:
    swaps = {"one": one, "one_or_all": all_, "any": any_}
    return {exchange: Play(deal, (swap, *rest)) for exchange, swap in swaps.items()}


def _with_a_widow(knock: Words = _KNOCK, deal: Words = _DEAL_A_WIDOW) -> dict[str, Play]:
    return _by_exchange(
        deal,
        Phrase("Swap one card with the widow."),
        Phrase("Swap one card or all three with the widow."),
        Phrase("Swap one, two or all three cards with the widow."),
        knock,
    )


def _from_the_stock(knock: Words = _KNOCK) -> dict[str, Play]:
    deal = Phrase(
        "Deal three cards to each player. The rest is the stock; "
        "turn its top card over to start the discard pile."
    )
    draw = Phrase("Take the top card of the stock or of the discard pile, then throw one away.")
    return _with_a_widow(knock) | {"one": Play(deal, (draw, knock))}


def _with_two_table_hands() -> dict[str, Play]:
    deal = Phrase(
        "Deal three cards to each player, a second hand to the dealer, and a widow face down. "
        "The dealer picks which hand to play. The spare goes face up beside the widow."
    )
    one = Phrase(
        "Take one card from a table hand (blind, if it is face down), "
        "and put one of yours in its place, the other way up."
    )
    whole = Phrase(
        "Pick up one of the two table hands, and put all of yours down the way that it lay."
    )
    some = Phrase("Trade one, two or all three cards with either table hand.")
    renew = Phrase(
        "Replace a table hand with three cards from the stock. Replacing the face-up hand "
        "ends your turn; after the face-down one, you carry on."
    )
    return {
        "one": Play(deal, (one, renew, _KNOCK)),
        "one_or_all": Play(deal, (one, whole, renew, _KNOCK)),
        "any": Play(deal, (one, some, renew, _KNOCK)),
    }


GAMES = {
    "scat": GameWords(
        Term("a game's name", "Scat"),
        Phrase("The classic: the lowest hand loses a life."),
        _from_the_stock(),
        also_called=Phrase("Also called 31, Blitz, Ride the Bus"),
    ),
    "west-lansing": GameWords(
        Term("a game's name", "West Lansing Cut Throat"),
        Phrase("Scat for money: a bad knock costs two."),
        _from_the_stock(),
    ),
    "switch": GameWords(
        Term("a game's name", "Switch"),
        Phrase("Trade with two table hands, one face down."),
        _with_two_table_hands(),
        two_table_hands=True,
        on_31=None,
    ),
    "stop-the-bus": GameWords(
        Term("a game's name", "Stop the Bus"),
        Phrase("Scat with Brag hands: runs, flushes, pairs."),
        _from_the_stock(Phrase("Call “stop the bus”, which is this game's knock.")),
        on_31=None,
        knock=Term("a small button on the board", "Stop"),
    ),
    "thirty-one": GameWords(
        Term("a game's name", "Thirty-One"),
        Phrase("Ante up: the best hand takes the pot."),
        _by_exchange(
            Phrase(
                "Deal three cards to each player, and in front of each a widow of three, face up."
            ),
            Phrase("Swap one card with your own widow."),
            Phrase("Swap one card or all three with your own widow."),
            Phrase("Swap one, two or all three cards with your own widow."),
            _KNOCK,
        ),
        ending=(_LAST_TURN, Phrase("The cards in a widow count for nothing.")),
        on_31=Phrase(
            "Anyone dealt 31 knocks before the widows go down, and wins there and then. "
            "A 31 made in play counts as a knock."
        ),
        also_called=Phrase("Also called Cadillac"),
    ),
    "banking": GameWords(
        Term("a game's name", "Banking"),
        Phrase("One turn each at a hidden widow, for the pot."),
        _by_exchange(
            Phrase("Deal three cards to each player, and a widow face down in the middle."),
            Phrase("Look at the widow and swap one card with it. What you put back lies face up."),
            Phrase(
                "Look at the widow and swap one card or all three with it. "
                "What you put back lies face up."
            ),
            Phrase(
                "Look at the widow and swap one, two or all three cards with it. "
                "What you put back lies face up."
            ),
            Phrase("Keep what you hold."),
        ),
        ending=(
            Phrase("Each player has just one turn, starting on the dealer's left. Then all show."),
        ),
        on_31=Phrase("A 31 wins on the spot."),
    ),
    "no-elimination": GameWords(
        Term("a game's name", "No-Elimination 31"),
        Phrase("Nobody goes out: race to a points target."),
        _from_the_stock(),
    ),
    "schwimmen": GameWords(
        Term("a game's name", "Schwimmen"),
        Phrase("32 cards, three in the middle, and fire."),
        _with_a_widow(),
        also_called=Phrase("Also called Schnauz, Knack"),
        county=SWIMMING,
    ),
    "hose-abe": GameWords(
        Term("a game's name", "Hose abe"),
        Phrase("Swiss Schwimmen, with the 36 Jass cards."),
        _with_a_widow(
            deal=Phrase(
                "The Swiss suits are acorns, roses, bells and shields. Deal three cards to each "
                "player, and a widow of three face up in the middle. Play goes anticlockwise."
            )
        ),
        county=SWIMMING,
        calls={"blitz": Term("a call", "Hose abe"), "fire": Term("a call", "Füür im Dach")},
        swiss_suits=True,
    ),
    "eenendertigen": GameWords(
        Term("a game's name", "Eenendertigen"),
        Phrase("The Dutch game: swap one card, or say “pas”."),
        _with_a_widow(
            Phrase("Say “pas”, which is this game's knock."),
            Phrase(
                "Deal three cards to each player, and a widow of three face up in the middle. "
                "A widow of 7-8-9 is “vuile was” (dirty washing), and is replaced."
            ),
        ),
        knock=Term("a small button on the board", "Pas"),
        calls={"blitz": Term("a call", "verbied")},
    ),
}
