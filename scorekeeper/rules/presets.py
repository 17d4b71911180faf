"""The games on offer. Each is a value of `Rules`, with the words of its rules card."""

from dataclasses import dataclass

from scorekeeper.phrases import listed, quoted
from scorekeeper.refusal import Refusal
from scorekeeper.rules.settings import Rules

COUNTY = "on the county"
DEFAULT_GAME = "scat"


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    line: str
    rules: Rules
    deal: str
    # Each choice that a turn offers. {swap} stands for what `exchange` allows.
    turn: tuple[str, ...]
    ending: str
    also_called: str = ""
    # What a 31 does to the play. Left off the card under Brag, which has no 31.
    on_31: str = ""
    cards_each: int = 3
    # The word on the knock button; empty where nobody knocks.
    knock: str = "Knock"
    county_word: str = COUNTY
    # False where a turn draws one card, so that any wider `exchange` needs a widow instead.
    widow: bool = True
    # Settings that this game's tables vary so often that set-up shows them up front.
    up_front: tuple[str, ...] = ()

    def knocks(self, rules: Rules) -> bool:
        """Lives and points treat a knocker differently, so they always ask for one."""
        return bool(self.knock) or rules.scoring != "pot"


WIDOW_DEAL = "Deal three cards to each player, and a widow of three face up in the middle."
WIDOW_TURN = "Swap {swap} with the widow."
_STOCK_DEAL = (
    "Deal three cards to each player. The rest is the stock; "
    "turn its top card over to start the discard pile."
)
_DRAW = "Take the top card of the stock or of the discard pile, then throw one away."
_KNOCK = "Knock, if you think that your hand will do."
_SHOW_31 = "Show a 31 the moment you hold it: the round ends there."
_LAST_TURN = "After a knock everyone else has one more turn, and then all show."

_PRESETS = (
    Preset(
        key="scat",
        name="Scat",
        also_called="31, Blitz, Ride the Bus",
        line="The classic: the lowest hand loses a life.",
        rules=Rules(),
        deal=_STOCK_DEAL,
        turn=(_DRAW, _KNOCK),
        ending=_LAST_TURN,
        on_31=_SHOW_31,
        widow=False,
    ),
    Preset(
        key="west-lansing",
        name="West Lansing Cut Throat",
        line="Scat for money: a bad knock costs two.",
        rules=Rules(
            county="none",
            three_of_a_kind=30.5,
            knocker_loses=2,
            tied_knocker_loses=2,
            tied_others_lose=0,
            side_bets=True,
            token_value=100,
        ),
        deal=_STOCK_DEAL,
        turn=(_DRAW, _KNOCK),
        ending=_LAST_TURN,
        on_31=_SHOW_31,
        widow=False,
    ),
    Preset(
        key="switch",
        name="Switch",
        line="Trade with two table hands, one face down.",
        rules=Rules(exchange="one_or_all"),
        deal=(
            "Deal three cards to each player, a second hand to the dealer, and a widow face down. "
            "The dealer picks which hand to play. The spare goes face up beside the widow."
        ),
        turn=(
            "Take one card from a table hand (blind, if it is face down), "
            "and put one of yours in its place, the other way up.",
            "Pick up one of the two table hands, and put all of yours down the way that it lay.",
            "Replace a table hand with three cards from the stock. Replacing the face-up hand "
            "ends your turn; after the face-down one, you carry on.",
            _KNOCK,
        ),
        ending=_LAST_TURN,
        up_front=("scoring",),
    ),
    Preset(
        key="stop-the-bus",
        name="Stop the Bus",
        line="Scat with Brag hands: runs, flushes, pairs.",
        rules=Rules(ranking="brag", county="none", tied_knocker_loses=1),
        deal=_STOCK_DEAL,
        turn=(_DRAW, "Call “stop the bus”, which is this game's knock."),
        ending=_LAST_TURN,
        knock="Stop",
        widow=False,
        up_front=("exchange",),
    ),
    Preset(
        key="thirty-one",
        name="Thirty-One",
        also_called="Cadillac",
        line="Ante up: the best hand takes the pot.",
        rules=Rules(scoring="pot", chips=20, ante=2, ante_doubles=True),
        deal="Deal three cards to each player, and in front of each a widow of three, face up.",
        cards_each=6,
        turn=("Swap {swap} with your own widow.", _KNOCK),
        ending=f"{_LAST_TURN} The cards in a widow count for nothing.",
        on_31=(
            "Anyone dealt 31 knocks before the widows go down, and wins there and then. "
            "A 31 made in play counts as a knock."
        ),
    ),
    Preset(
        key="banking",
        name="Banking",
        line="One turn each at a hidden widow, for the pot.",
        rules=Rules(scoring="pot", exchange="any", rebuys=True),
        deal=("Deal three cards to each player, and a widow face down in the middle."),
        turn=(
            "Look at the widow and swap {swap} with it. What you put back lies face up.",
            "Keep what you hold.",
        ),
        ending="Each player has just one turn, starting on the dealer's left. Then all show.",
        on_31="A 31 wins on the spot.",
        knock="",
    ),
    Preset(
        key="no-elimination",
        name="No-Elimination 31",
        line="Nobody goes out: race to a points target.",
        rules=Rules(scoring="points"),
        deal=_STOCK_DEAL,
        turn=(_DRAW, _KNOCK),
        ending=_LAST_TURN,
        on_31=_SHOW_31,
        widow=False,
    ),
    Preset(
        key="schwimmen",
        name="Schwimmen",
        also_called="Schnauz, Knack",
        line="32 cards, three in the middle, and fire.",
        rules=Rules(
            deck=32,
            three_of_a_kind=30.5,
            fire=True,
            blitz="lowest_pays",
            tied_knocker_loses=1,
            exchange="one_or_all",
        ),
        deal=WIDOW_DEAL,
        turn=(WIDOW_TURN, _KNOCK),
        ending=_LAST_TURN,
        on_31=_SHOW_31,
        county_word="swimming",
    ),
)
PRESETS = {preset.key: preset for preset in _PRESETS}


def preset_for(key: str) -> Preset:
    if key not in PRESETS:
        raise Refusal(f"There is no game {quoted(key)}: choose {listed(PRESETS, 'or')}.")
    return PRESETS[key]
