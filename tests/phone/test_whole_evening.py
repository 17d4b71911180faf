"""From an address to nobody owing anything, with the host gone as soon as the app is installed.

Scat, 1 life at 50c. Bob and Cat each lose twice:          Ann +1.00, Bob -0.50, Cat -0.50
Banking, 10 chips at 10c. Bob wins three pots of 3:        Ann -0.30, Bob +0.60, Cat -0.30
It turns out that Cat won the third, so Banking becomes:   Ann -0.30, Bob +0.30, Cat  0.00
The evening:                                               Ann +0.70, Bob -0.20, Cat -0.50
"""

import json

import pytest

from scorekeeper.config import Config
from scorekeeper.web.app import create_app
from tests.phone.handset import PLAYERS, until


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_an_evening_is_played_settled_and_exported_with_no_network(new_phone, host, tmp_path):
    phone = new_phone().install()
    host.stop()
    phone.sees("Tables live only on this phone")

    phone.leave_by("Play Scat")
    for seat, name in enumerate(PLAYERS):
        until(lambda seat=seat: phone.find(f"#player-{seat}"))[0].send_keys(name, "\n")
    phone.fill("Lives each", "1")
    phone.fill("A token is worth", "50c")
    phone.leave_by("Start the game")
    phone.save("Ann knocked", "Cat lost")
    phone.save("Undo")
    phone.save("Ann knocked", "Bob lost")

    phone.await_snapshot()
    phone.kill_worker()
    assert phone.worker()["startedFrom"] == "snapshot"
    phone.leave_by("Showdown")
    for name, hand in {"Ann": "AH KH 9H", "Bob": "2C 3D 4S", "Cat": "KS QS 2D"}.items():
        phone.run(
            """given[0].value = given[1];
            given[0].dispatchEvent(new Event("input", { bubbles: true }));""",
            phone.control(name),
            hand,
        )
    phone.leave_by("Save")
    phone.sees("Out in round 2")
    phone.save("Cat lost")

    phone.restart()
    phone.leave_by(phone.find("a[href*='/t/']")[0])
    phone.leave_by("Game")
    phone.save("Cat lost")
    phone.sees("Ann wins")

    phone.leave_by("Another game")
    phone.leave_by("Banking")
    phone.fill("A token is worth", "0.10")
    phone.leave_by("Start the game")
    for _ in range(3):
        phone.save("Bob won")
    phone.save("Finish and count chips")
    phone.leave_by("Sheet")
    phone.leave_by("Change round 3")
    phone.tap("Bob won", "Cat won", "See what would change")
    phone.leave_by("Save the correction")

    phone.leave_by("Money")
    assert phone.text(".balances .amount") == "+$0.70 −$0.20 −$0.50"
    for payer in ("Bob", "Cat"):
        phone.tap(f"Paid: {payer} to Ann")
        phone.control(f"Undo: {payer} to Ann")
    phone.sees("Everyone is square.")

    phone.sees("This table lives only on this phone.")
    phone.leave_by("Save a backup")
    phone.catch_files()
    phone.tap("Download")
    name, export = phone.caught()
    phone.tap("I have the file")
    phone.leave_by("Back")
    phone.sees("Everyone is square.")
    assert "Save a backup" not in phone.text()
    table = json.loads(export)
    assert (len(table["games"]), len(table["payments"])) == (2, 2)

    phone.leave_by("Table")
    phone.leave_by("History")
    phone.sees("Banking")
    phone.open("hand?cards=AH+QH+10S").sees("21")

    # The export opens on a server, and on the phone itself.
    client = create_app(Config(tmp_path / "server")).test_client()
    (tmp_path / name).write_bytes(export)
    with (tmp_path / name).open("rb") as file:
        imported = client.post("/import", data={"token": "x" * 22, "file": file})
    assert b"Everyone is square." in client.get(f"{imported.location}/money").data
    phone.open("import").find("input[type=file]")[0].send_keys(str(tmp_path / name))
    phone.tap("Import")
    phone.sees("You already have all of this.")
