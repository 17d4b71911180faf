"""Safari drops an app's connection to IndexedDB in the background. trap.js does the same here."""

import pytest

from tests.phone.handset import Game, until

_LOSE = """const channel = new BroadcastChannel("connections");
channel.postMessage(given[0]);
return new Promise((resolve) => (channel.onmessage = ({ data }) => resolve(data)));"""


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_a_write_is_saved_once_on_a_new_connection_or_shown_as_not_saved(phone):
    game = Game(phone.open("rescue.html"))
    for rounds, loss in enumerate(["closed", "during a write", "after a write"], 1):
        opened = phone.run(_LOSE, loss)
        assert game.play()["rounds"] == rounds, loss
        assert phone.run(_LOSE, None) == opened + 1, loss

    version = phone.open(game.url).version()
    phone.worker()
    phone.run(_LOSE, "for good")
    phone.tap("Cat was highest", "Ann was lowest")
    phone.sees("Waiting to be saved")
    assert phone.worker() == {}
    assert phone.version() == version

    phone.run(_LOSE, None)
    until(lambda: phone.version() == version + 1, "the waiting round")
    phone.restart()
    assert game.state()["rounds"] == 4
