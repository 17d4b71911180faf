"""A tournament on one phone, with no network."""

import pytest

from tests.tournaments import SEVEN


@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_the_organiser_does_it_all(new_phone, host):
    phone = new_phone().install()
    phone.await_snapshot()
    host.stop()
    phone.leave_by("Tournament")
    phone.fill("Entrants", ", ".join(SEVEN))
    phone.fill("Sittings", "2")
    phone.fill("Entry fee", "5")
    for sitting in (1, 2):
        (phone.leave_by if sitting == 1 else phone.tap)(f"Draw sitting {sitting}")
        phone.sees(f"Sitting {sitting} of 2")
        for number in (1, 2):
            seated = phone.text(f"#table-{number} li bdi").split()
            phone.leave_by(f"Result of Table {number}")
            phone.tap(*seated)
            phone.leave_by("Save")
    phone.leave_by("Standings")
    assert phone.find(".podium")
    phone.leave_by("Entrants")
    phone.tap("Ann paid the fee")
    phone.sees("Still to collect $30.00")
