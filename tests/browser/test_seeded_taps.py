"""Taps under lost requests, lost replies and reloads."""

import itertools
import random

import pytest

from tests.browser.connection import Connection, paid
from tests.cases import END, entry, round_
from tests.web.money.evening import plan

WAITING = """(url) => {
    dispatchEvent(new Event("online"));
    const writes = Object.keys(localStorage).filter((key) => key.startsWith("queue:"));
    return writes.map((key) => JSON.parse(localStorage[key])).filter(
        (write) => !write.refusal && write.url.startsWith(url)
    ).length;
}"""


@pytest.mark.parametrize("seed", [1, 2])
def test_each_tap_of_a_seeded_run_is_recorded_once_or_shown_as_not_recorded(
    phone, server, table, seed
):
    chance, wifi = random.Random(seed), random.Random(-seed - 100)
    names = [f"P{number}" for number in range(10, 22)]
    for pair in zip(names[::2], names[1::2], strict=True):
        table.start(round_(lowest=pair[0]), END, players=list(pair), rules={"token_value": 200})
    players = ["Ann", "Bob", "Cat", "Dan"]
    game = table.start(players=players, rules={"lives": 20})
    board = f"{table.page}/g/{game}"
    taps = [*plan(table), *chance.sample(list(itertools.permutations(players, 2)), 8)]
    chance.shuffle(taps)
    connection, shown, others = Connection(phone, server), set(), set()
    connection.fates = iter(lambda: wifi.choice(["lost", "reply lost", "fine"]), None)

    def settle(url):
        phone.page.wait_for_function(f"(url) => !({WAITING})(url)", arg=url, polling=50)

    def discard_late_round():
        settle(board)
        phone.open(board)
        if "not saved" in phone("#status").inner_text():
            shown.add(phone("#late-round strong").first.inner_text())
            phone.tap(phone("#late-round [data-discard]"))

    phone.open(board)
    for tap in taps:
        if len(tap) == 2:
            discard_late_round()
            if chance.random() < 0.3:
                # Another phone writes while this one's round is held up.
                fates, connection.fates = connection.fates, itertools.repeat("lost")
                phone.tap(f"{tap[0]} knocked", f"{tap[1]} lost")
                table.write(game, entry("dealer", chance.choice(players)))
                connection.fates = fates
            else:
                phone.tap(f"{tap[0]} knocked", f"{tap[1]} lost")
        else:
            phone.open(f"{table.page}/money")
            fates, connection.fates = connection.fates, itertools.repeat("lost")
            phone.tap(f"Paid: {tap[0]} to {tap[1]}")
            if chance.random() < 0.3:
                table.pay(*tap, id=f"other-{tap[0]}")
                others.add(tap)
            connection.fates = fates
        if chance.random() < 0.5:
            phone.page.reload()
    settle(table.page)
    discard_late_round()
    shown |= set(phone("#queue strong").all_inner_texts())

    log, payments = table.file(game)["log"], paid(table)
    for tap in taps:
        if len(tap) == 2:
            recorded = log.count(round_(knocker=tap[0], lowest=tap[1]))
            words = f"{tap[0]} knocked, {tap[1]} lost"
        else:
            recorded, words = payments.count(tap) - (tap in others), f"{tap[0]} paid {tap[1]} $2.00"
        assert recorded + (f"Not recorded: {words}." in shown) == 1, words
    assert 0 < len(shown) < len(taps)
