"""A round that waits on a phone still counts for when it was played."""

import time
from datetime import datetime

from playwright.sync_api import expect

DAY = 86_400


def log_round_offline(phone):
    phone.context.set_offline(True)
    phone.tap("Cat lost")
    phone.sees("Waiting", "#queue")


def test_a_round_says_how_long_it_has_waited_whatever_the_phones_clock(phone, table):
    game = table.start()
    phone.context.clock.set_system_time(time.time() + 100 * DAY)
    log_round_offline(phone.open(f"{table.page}/g/{game}"))
    phone.context.clock.set_system_time(time.time() + 107 * DAY)
    phone.context.set_offline(False)
    expect(phone("#queue")).to_be_hidden()
    [write] = table.file(game)["writes"]
    assert round((time.time() - datetime.fromisoformat(write["at"]).timestamp()) / DAY) == 7
