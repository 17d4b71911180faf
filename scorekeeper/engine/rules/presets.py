"""The games on offer. Each is a value of `Rules`; `wording.games` has its name and how it goes."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from scorekeeper.engine.cards.deck import HAND_SIZE
from scorekeeper.engine.rules.settings import Rules
from scorekeeper.refusal import Refusal

DEFAULT_GAME = "scat"
# Where a turn's cards come from.
Source = Literal["stock", "middle", "own_widow"]


@dataclass(frozen=True)
class Preset:
    rules: Rules
    source: Source = "stock"
    has_knock: bool = True
    # Settings that this game's tables vary so often that set-up shows them up front.
    up_front: tuple[str, ...] = ()

    @property
    def cards_each(self) -> int:
        return HAND_SIZE * (2 if self.source == "own_widow" else 1)

    def source_under(self, rules: Rules) -> Source:
        """Say where a turn's cards come from. Any exchange wider than one card needs a widow."""
        return "middle" if self.source == "stock" and rules.exchange != "one" else self.source


_SCHWIMMEN = Rules(
    deck=32,
    three_of_a_kind=30.5,
    fire=True,
    blitz="lowest_pays",
    tied_knocker_loses=1,
    exchange="one_or_all",
)
PRESETS = {
    "scat": Preset(Rules()),
    "west-lansing": Preset(
        Rules(
            county="none",
            three_of_a_kind=30.5,
            knocker_loses=2,
            tied_knocker_loses=2,
            tied_others_lose=0,
            side_bets=True,
            token_value=100,
        )
    ),
    "switch": Preset(Rules(exchange="one_or_all"), "middle", up_front=("scoring",)),
    "stop-the-bus": Preset(
        Rules(ranking="brag", county="none", tied_knocker_loses=1), up_front=("exchange",)
    ),
    "thirty-one": Preset(Rules(scoring="pot", chips=20, ante=2, ante_doubles=True), "own_widow"),
    "banking": Preset(Rules(scoring="pot", exchange="any", rebuys=True), "middle", has_knock=False),
    "no-elimination": Preset(Rules(scoring="points")),
    "schwimmen": Preset(_SCHWIMMEN, "middle"),
    "hose-abe": Preset(replace(_SCHWIMMEN, deck=36, three_aces=33, all_tied="draw"), "middle"),
    "eenendertigen": Preset(
        Rules(
            deck=32,
            three_of_a_kind=30.5,
            blitz="lowest_pays",
            tied_knocker_loses=1,
            all_tied="draw",
        ),
        "middle",
        up_front=("scoring",),
    ),
}


def preset_for(game: str) -> Preset:
    if game not in PRESETS:
        raise Refusal("no_preset", given=game, choices=tuple(PRESETS))
    return PRESETS[game]
