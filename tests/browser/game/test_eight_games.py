"""Each game from the first screen to its winner, by taps, with the taps counted."""

import pytest
from playwright.sync_api import expect

NAMES = ("Ann", "Bob", "Cat", "Dan")


def knockouts(times):
    return [("Ann knocked", f"{name} lost") for name in NAMES[1:] for _ in range(times)]


# The rounds, and the most taps that any of them may take.
GAMES = {
    "Scat": ([("31", "Ann had 31"), *knockouts(3)], 2),
    "West Lansing Cut Throat": (
        [("Bob knocked", "Bob lost"), ("Cat knocked", "Cat lost"), *[("31", "Ann had 31")] * 3],
        2,
    ),
    "Switch": (knockouts(4), 2),
    "Stop the Bus": (knockouts(3), 2),
    "Thirty-One": ([("Bob knocked", "Ann won")] * 9 + [("31", "Ann had 31")], 2),
    "Banking": ([("Ann won",)] * 10, 1),
    "No-Elimination 31": (
        [("31", "Ann had 31", "Dan was lowest")]
        + [("Bob knocked", "Ann was highest", "Cat was lowest")] * 9,
        3,
    ),
    "Schwimmen": (
        [("Fire", "Ann had fire"), ("31", "Ann had 31", "Bob lost"), *knockouts(3)[1:]],
        3,
    ),
}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_by_taps(phone, server, game):
    rounds, budget = GAMES[game]
    phone.open(f"{server.host_path}?new").pick_game(game)
    phone.type_names(*NAMES)
    phone.leave_by("Start the game")
    # Any game but the one that the first screen leads with is in a fold.
    assert phone.taps == (2 if game == "Scat" else 3)
    assert phone.page.evaluate("isSecureContext") is False
    taps = [phone.save(*marks) for marks in rounds]
    assert max(taps) <= budget
    expect(phone(".victory")).to_have_text("Ann wins")

    phone.save("Undo")
    expect(phone(".victory")).to_have_count(0)
    phone.save("Redo")
    phone.leave_by("Rematch")
    phone.sees("Round 1", "header")
    phone.sees("Bob deals first")
