"""What only shows in a long game, or in one that is replayed on top of another."""

from msgspec.structs import replace

from scorekeeper.engine.game.entries import End
from scorekeeper.engine.game.history import fold
from scorekeeper.engine.game.replay import MOST_ENTRIES, replay
from scorekeeper.engine.money.payouts import payouts
from tests.cases import entry, played, refused, round_, rules_of


def test_every_one_of_hundreds_of_bets_is_paid():
    bets = [entry("bet", "Ann", taker="Bob", on="Ann", amount=n) for n in range(1, 201)]
    game = played(*bets, entry("leave", "Bob"), entry("leave", "Cat"), rules={"side_bets": True})
    assert payouts(game.state, game.scoring)["1"].net == 20_100


def test_a_full_game_takes_its_end_and_nothing_else():
    game = played(round_(drawn=True))
    full = [game.steps[0].entry] * MOST_ENTRIES
    assert fold(game.setup, [*full, End()]).replayed().state.finished
    with refused("at most 5,000 entries"):
        replay(game.setup, [*full, full[0]])


def test_steps_are_kept_only_under_the_same_setup():
    earlier = played(round_(lowest="Ann"))
    history = fold(earlier.setup, [earlier.steps[0].entry])
    assert history.replayed(earlier).steps[0] is earlier.steps[0]
    longer = replace(earlier.setup, rules=rules_of(lives=5))
    assert replay(longer, history.log, earlier).state.score["1"] == 4
