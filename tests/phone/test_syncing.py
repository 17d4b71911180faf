"""The real phone app, twice, and a real server on another origin."""

import json
import shutil

import pytest

from scorekeeper.store.database.connection import FILE_NAME
from tests.cases import END, game_file, round_
from tests.phone.handset import Game, until
from tests.serving import Server, Table, command
from tests.syncing import play

pytestmark = pytest.mark.parametrize("engine", ["chromium", "webkit"])


@pytest.fixture
def other(phone, new_phone, engine, tmp_path, tmp_path_factory):
    """A second phone with the app installed."""
    installed = tmp_path_factory.getbasetemp() / f"installed-{engine}"
    return new_phone(shutil.copytree(installed, tmp_path / "other", symlinks=True)).open()


def play_on(phone, key, loser):
    file = game_file(round_(lowest=loser), END, rules={"token_value": 100})
    assert phone.send("POST", f"tables/{key}/games", file)[0] == 201


def export(phone, key):
    return phone.send("GET", f"tables/{key}/file")[1]


def fetch(phone, link):
    phone.open("fetch").fill("The table's keeper link", link)
    phone.tap("Fetch the table")
    phone.sees("You keep score", "header")
    return phone.driver.current_url.rpartition("/")[2]


def agree(table, games, *phones):
    def same():
        there = table.export()
        return len(there["games"]) == games and all(export(*one) == there for one in phones)

    until(same, f"every copy to have {games} games")


def test_phones_and_a_server_agree_after_flight_mode_a_loss_and_a_restore(phone, other, tmp_path):
    game = Game(phone)
    key = game.table["key"]
    with Server(tmp_path / "server", host_only=True) as server:
        address = f"127.0.0.1:{server.port}"
        phone.open(f"t/{key}/sync").fill(
            "The server's address, or the table's keeper link",
            f"http://{address}{server.host_path}",
        )
        phone.leave_by("Start syncing")
        phone.leave_by("Show the links")
        watch_link, link = (one.get_attribute("data-copy") for one in phone.find("[data-copy]"))
        keys = {"key": link.rpartition("/")[2], "watch_key": watch_link.rpartition("/")[2]}
        table = Table(server.send, keys=keys)
        play(table, "Bob")
        agree(table, 2, (phone, key))

        # The phone is lost with rounds unsent, and the link brings the rest to a new one.
        server.kill()
        backup = tmp_path / "backup.sqlite3"
        assert command("backup", backup, data_dir=server.data_dir).code == 0
        phone.open(game.url).save("Ann was highest", "Bob was lowest")
        phone.sees(f"1 change waiting for {address}", "#sync")
        phone.browser.kill()
        server.start()
        other_key = fetch(other, link)

        # Out of reach, the new phone scores too, while a debt is paid on the server.
        other.open("rescue.html")
        play_on(other, other_key, "Cat")
        table.pay("Bob", "Ann", 100)
        phone.browser.start()
        phone.open(game.url)
        other.open(f"t/{other_key}")
        agree(table, 3, (phone, key), (other, other_key))
        phone.sees(f"Up to date with {address}", "#sync")
        agreed = table.export()
        assert table.state(game.path.rpartition("/")[2])["rounds"] == 1
        assert table.books()["balances"] == {"Ann": 100, "Bob": 0, "Cat": -100}

        # The server is put back, and the phones give it what it has lost.
        server.kill()
        shutil.copy(backup, server.data_dir / FILE_NAME)
        server.start()
        until(lambda: table.export() == agreed, "the server to get everything back")


def test_two_phones_with_no_server_agree_by_files(phone, other, tmp_path):
    def give(export, taker):
        (file := tmp_path / "table.json").write_text(json.dumps(export))
        taker.open("import").find("[type=file]")[0].send_keys(str(file))
        taker.tap("Import")

    key = Game(phone).table["key"]
    give(export(phone, key), other)
    other.sees("You keep score", "header")
    other_key = other.driver.current_url.rpartition("/")[2].partition("?")[0]
    play_on(phone, key, "Bob")
    play_on(other, other_key, "Cat")
    files = export(phone, key), export(other, other_key)
    for file, taker in zip(files, (other, phone), strict=True):
        give(file, taker)
        taker.sees("This adds 1 game.")
        taker.tap("Add it to Fridays")
        taker.sees("The file has been added.")
    give(files[0], other)
    other.sees("You already have all of this.")
    assert export(phone, key) == export(other, other_key)
    assert len(export(phone, key)["games"]) == 3
