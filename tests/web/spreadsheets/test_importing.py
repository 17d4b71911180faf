import html
import io
import json
import re
from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode

import pytest

from scorekeeper.actions import upkeep
from scorekeeper.store import whole_tables
from tests import tour
from tests.cases import END, round_
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.workbooks import sheets_of, workbook

SAMPLES = Path(__file__).parents[2] / "data" / "spreadsheets"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())
WINNERS = "Date\tWinner\tPlayers\n2025-03-14\tAnn\tBob\n2025-03-14\tAnn\tBob\n2025-03-21\tBob\tZed"


def table_in(send, currency="USD", **settings):
    body = json.dumps({"name": "Fridays", "currency": currency} | settings)
    return Table(send, keys=send("POST", "/api/v1/tables", body).json)


def post(table, file, status=200, **query):
    reply = table.send("POST", f"{table.api}/results?{urlencode(query)}", file)
    assert reply.status_code == status, reply.data
    return reply.json


def standings(table):
    return table.call("GET", f"{table.api}/standings")["standings"]


def counting(table):
    return [game["file"] for game in table.export()["games"] if not game.get("discarded")]


def undo_latest(client, table):
    page = client.get(f"{table.page}/spreadsheet").text
    return submit(client, re.search(r'action="([^"]*/undo/\d+)"', page)[1])


def paste(client, table, cells):
    return submit(client, f"{table.page}/spreadsheet", cells=cells).location


def confirm(client, preview, **fields):
    action = re.search(r'id="add" [^>]*action="([^"]*)', preview.text)[1]
    return submit(client, html.unescape(action), **fields)


@pytest.mark.parametrize("name", sorted(EXPECTED.keys() - {"about", "bad-row.csv"}))
def test_each_sample_gives_its_games_once_and_no_debt(app, send, name):
    case, raw = EXPECTED[name], (SAMPLES / name).read_bytes()
    table, asks = (
        table_in(send, case["currency"], time_zone="Pacific/Auckland"),
        case.get("asks", {}),
    )
    for question in asks:
        others = {one: answer for one, answer in asks.items() if one != question}
        assert f"“{question}”" in post(table, raw, 422, **others)["error"]
    assert post(table, raw, **asks) == {"added": len(case["games"]), "known": 0}
    assert post(table, raw, **asks, game="schwimmen") == {"added": 0, "known": len(case["games"])}
    rows = sheets_of(send("GET", f"{table.page}/results.xlsx").data)["Results"][1:]
    days = {row[2]: row[0].date().isoformat() for row in rows}
    found = [[days[game["id"]], game["log"][0]["places"]] for game in counting(table)]
    assert found == [[day, [sorted(tied) for tied in places]] for day, places in case["games"]]
    assert {one["name"]: one["net"] for one in standings(table) if one["net"]} == case.get(
        "net", {}
    )
    assert not any(table.books()["balances"].values())
    with app.app_context():
        assert upkeep.check_everything()[2] == []


def test_one_bad_row_adds_nothing(table):
    error = post(table, (SAMPLES / "bad-row.csv").read_bytes(), 422)["error"]
    assert error.startswith(f"Row {EXPECTED['bad-row.csv']['refused_row']}: ")
    assert (table.export()["games"], table.export()["players"]) == ([], [])


def test_a_game_with_stakes_of_its_own_moves_no_money_and_a_lone_winner_gets_no_points(table):
    post(
        table,
        "Date,Game,Winner,Players\n2025-03-14,Schwimmen,Ann,\n2025-03-14,2,Bob,Cat",
        game="west-lansing",
    )
    assert [game["game"] for game in counting(table)] == ["schwimmen", "west-lansing"]
    found = {one["name"]: (one["points"], one["wins"], one["net"]) for one in standings(table)}
    assert found == {"Ann": (0, 1, 0), "Bob": (1, 1, 0), "Cat": (0, 0, 0)}


@pytest.mark.parametrize("others", [0, 199])
def test_every_page_shows_a_game_of_one_player_or_of_two_hundred(client, table, others):
    post(table, "Date;Winner;Players\n2025-03-14;Ann;" + ",".join(f"P{n}" for n in range(others)))
    game = f"/g/{counting(table)[0]['id']}"
    for path in (*tour.TABLE_PAGES, game, f"{game}/sheet", f"{game}/more", f"{game}/file"):
        assert client.get(table.page + path, follow_redirects=True).status_code == 200, path


def test_more_players_than_a_table_takes_are_refused(table):
    post(table, "Date;Winner;Players\n2025-03-14;Ann;" + ",".join(f"P{n}" for n in range(199)))
    assert "200 players" in post(table, "Date;Winner\n2025-03-14;Zed", 422)["error"]


@pytest.mark.parametrize("query", ["game=poker", "numbers=beans", "dates=ymd"])
def test_a_wrong_parameter_is_named(table, query):
    name, value = query.split("=")
    assert f"“{name}” must be" in post(table, WINNERS, 422, **{name: value})["error"]


def test_a_watcher_cannot_import_and_a_large_file_is_refused(client, table):
    assert client.post(f"/api/v1/tables/{table.watch_key}/results", data=WINNERS).status_code == 403
    upload = paste(client, table, WINNERS).rpartition("/")[2]
    for path in ("", "/added", f"/{upload}"):
        assert client.get(f"{table.watch_page}/spreadsheet{path}").status_code == 403
    assert "at most 5 MB" in post(table, bytes(6 * 2**20), 413)["error"]
    reply = client.post(
        f"{table.page}/spreadsheet", data={"file": (io.BytesIO(bytes(6 * 2**20)), "a")}
    )
    assert (reply.status_code, "at most 5 MB" in words(reply)) == (413, True)


def test_a_longer_sheet_adds_only_its_new_rows_even_after_a_rename(client, table):
    post(table, WINNERS)
    submit(client, f"{table.page}/players/{player_ids(client, table)['Zed']}/edit", name="Zedekiah")
    assert post(table, WINNERS.upper() + "\n2025-03-14\tann\tbob") == {"added": 1, "known": 3}
    assert [one["name"] for one in standings(table)] == ["Ann", "Bob", "Zedekiah"]


def test_a_merged_name_counts_for_whoever_they_are_now(client, table):
    post(table, "Date,Winner\n2025-03-14,Bob\n2025-03-15,Bobby")
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Bobby']}/edit", into=ids["Bob"])
    assert post(table, "Date,Winner\n2025-03-15,Bobby\n2025-03-16,Bobby") == {
        "added": 1,
        "known": 1,
    }
    assert [(one["name"], one["wins"]) for one in standings(table)] == [("Bob", 3)]


def test_two_copies_that_import_the_same_rows_have_them_once_and_share_an_undo(client, table):
    other = Table(table.send, keys=table.call("POST", "/api/v1/imports", table.export(), 201))
    post(table, WINNERS)
    post(other, WINNERS)
    table.call("POST", f"{table.api}/merges", other.export())
    assert (len(table.export()["games"]), len(table.export()["players"])) == (3, 3)
    undo_latest(client, table)
    other.call("POST", f"{other.api}/merges", table.export())
    assert standings(other) == []


def test_undo_takes_back_one_import_with_its_names_and_importing_again_restores_it(client, table):
    post(table, "Date,Winner\n2024-01-05,Ann")
    before = standings(table)
    post(table, WINNERS)
    after = standings(table)
    undo_latest(client, table)
    assert (standings(table), list(player_ids(client, table))) == (before, ["Ann"])
    assert post(table, WINNERS) == {"added": 3, "known": 0}
    assert (standings(table), len(table.export()["games"])) == (after, 4)
    undo_latest(client, table)
    post(table, WINNERS, game="schwimmen")
    assert sorted(game["game"] for game in counting(table)) == ["scat", *["schwimmen"] * 3]


def test_an_import_that_another_overtakes_adds_nothing_twice(app, table, monkeypatch):
    prepare = whole_tables.prepare

    def overtaken(*given):
        monkeypatch.setattr(whole_tables, "prepare", prepare)
        with app.app_context():
            assert post(table, WINNERS)["added"] == 3
        return prepare(*given)

    monkeypatch.setattr(whole_tables, "prepare", overtaken)
    assert post(table, WINNERS) == {"added": 0, "known": 3}


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_our_own_files_add_nothing_here_and_give_the_same_standings_elsewhere(send, table, ending):
    names = [*tour.AWKWARD[:8], "007", "March 3", "'t Hart", "Total"]
    table.start(round_() | {"lowest": ["007"]}, END, players=names, rules={"token_value": 25})
    table.start(round_(highest="Ann"), END, game="banking", started="2025-03-14T23:30:00")
    post(table, WINNERS)
    file, elsewhere = send("GET", f"{table.page}/results.{ending}").data, Table(send)
    assert post(table, file) == {"added": 0, "known": 5}
    assert post(elsewhere, file) == {"added": 5, "known": 0}
    assert standings(elsewhere) == standings(table)
    assert "banking" in {game["game"] for game in counting(elsewhere)}
    assert post(elsewhere, WINNERS)["added"] == 0
    assert "“USD”" in post(table_in(send, "EUR"), file, 422)["error"]


def test_the_workbook_has_real_dates_and_numbers_and_names_as_text(send):
    table = table_in(send, time_zone="Europe/Berlin")
    log = [round_() | {"lowest": ["007"]}, END]
    started = "2025-03-14T19:30:00Z"
    game = table.start(*log, players=["=1+1", "007"], rules={"token_value": 25}, started=started)
    sheets = sheets_of(send("GET", f"{table.watch_page}/results.xlsx").data)
    at = datetime.fromisoformat("2025-03-14T20:30")
    assert sheets["Results"][1] == (at, "Scat", game, 1, "=1+1", 1, "in", 3, 0.25, "USD", "tab", 1)
    assert sheets["Standings"][1:] == [(1, "=1+1", 1, 1, 1, 1, 0.25), (2, "007", 0, 1, 1, 0, -0.25)]
    assert sheets["Balances"][1:] == [("007", -0.25, "USD"), ("=1+1", 0.25, "USD")]


def test_the_preview_asks_shows_and_adds_only_when_told(client, table):
    table.start(END)
    address = paste(client, table, "Fridays\n\ndate,Ann,Zed,Notes\n03/04/2025,1,2,rain")
    asking = words(client.get(address))
    assert "What is a number such as “1”?" in asking
    assert re.search(r"Which day is “03/04/2025”\? (3 Apr|Apr 3,) 2025 (4 Mar|Mar 4,) 2025", asking)
    assert "Add 1 game" not in asking
    preview = client.get(f"{address}?numbers=points&dates=dmy")
    for said in (
        "1 new player Zed",
        "The column “Notes” Row 1: “Fridays” 1 empty row",
        "1 Zed 2 Ann",
    ):
        assert said in words(preview)
    assert len(counting(table)) == 1
    confirm(client, preview, game="switch")
    assert "1 game added" in words(client.get(confirm(client, preview).location))
    assert [game["game"] for game in counting(table)] == ["switch", "scat"]
    assert "You already have all of this." in words(client.get(preview.request.full_path))


def test_rows_that_cannot_be_read_are_all_listed_and_can_be_mended_on_the_page(client, table):
    page = client.get(paste(client, table, "Date,Winner\nsoon,Ann\n2025-03-14,<b>\nlater,Bob"))
    assert re.findall(r"Row (\d): “(\w+)” is not a date", words(page)) == [
        ("2", "soon"),
        ("4", "later"),
    ]
    assert "2025-03-14,&lt;b&gt;\nlater,Bob</textarea>" in page.text
    assert 'class="dock"' not in page.text
    assert "Ann Bob</textarea>" in client.get(paste(client, table, "Ann Bob")).text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_spreadsheet_given_to_any_import_is_led_to_its_preview(client, table, kind):
    rows = [["Date", "Player", "Net"], ["2025-03-14", "Ann", "$5"]]
    raw = workbook(One=rows) if kind == "xlsx" else "\n".join(map(",".join, rows)).encode()
    for form in (f"{table.page}/files", "/import"):
        preview = client.get(submit(client, form, file=(io.BytesIO(raw), f"old.{kind}")).location)
        assert "1 Ann +$5.00 Add 1 game" in words(preview)
    assert "/results." in client.post(f"{table.api}/merges", data=raw).json["error"]


def test_a_new_table_for_a_spreadsheet_takes_its_currency(client):
    file = io.BytesIO((SAMPLES / "column-per-player.csv").read_bytes())
    assert "+€1.50" in words(client.get(submit(client, "/import", file=(file, "a.csv")).location))
