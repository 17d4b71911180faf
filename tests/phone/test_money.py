"""What leans on parts of Python that a phone might not have been given."""

import io
import json

from scorekeeper.formats.pay_links import transfer_code
from tests.cases import END, game_file, round_

IBAN = "DE89370400440532013000"


def test_a_long_export_is_imported_and_its_debt_paid_by_a_code(phone, tmp_path):
    key = phone.send("POST", "tables", {"name": "Küche", "currency": "EUR"})[1]["key"]
    game = game_file(round_(lowest="Łukasz"), END, players=["Jürgen", "Łukasz"])
    status, state = phone.send("POST", f"tables/{key}/games", game | {"rules": {"token_value": 5}})
    assert status == 201, state
    export = phone.send("GET", f"tables/{key}/file")[1]
    [played] = export["games"]
    export["games"] = [played | {"file": played["file"] | {"id": f"g{n}"}} for n in range(60)]
    export["players"][0]["pay"] = {"iban": IBAN}
    export["table"]["time_zone"] = "Europe/Berlin"
    del export["id"]
    file = tmp_path / "Küche.json.txt"
    file.write_text(json.dumps(export))

    phone.open("import").find("input[type=file]")[0].send_keys(str(file))
    phone.leave_by("Import")
    phone.leave_by("Money")
    phone.leave_by(phone.find("a[href*='/transfer']")[0])
    phone.sees("€3.00")
    phone.leave_by("Save the code as a picture")
    phone.catch_files()
    phone.tap("Download")
    name, picture = phone.caught()
    expected = io.BytesIO()
    transfer_code(IBAN, "Jürgen", 300, "Küche").save(expected, kind="png", scale=12)
    # Up to the pixels, which another zlib may pack differently.
    assert (name, picture[:33]) == ("transfer.png", expected.getvalue()[:33])


def test_the_api_describes_itself_at_the_apps_address(phone):
    status, description = phone.send("GET", "openapi.json")
    assert (status, description["servers"]) == (200, [{"url": "/cards/thirty-one"}])
