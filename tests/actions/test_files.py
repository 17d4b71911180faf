"""Exports, imports, and deleting a table."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from sqlalchemy import func, select

from scorekeeper.actions.tables import delete_table
from scorekeeper.actions.upkeep import check_everything
from scorekeeper.formats.results_csv import text_cell
from scorekeeper.store.access import access_for
from scorekeeper.store.database.connection import db
from scorekeeper.store.models import Base
from tests import tour
from tests.cases import DATA, END, REDO, UNDO, entry, game_file, round_
from tests.pages import submit, words
from tests.serving import Table
from tests.strategies import damaged, json_values, randoms

EXPORT = json.loads((DATA / "format-1" / "table.json").read_text(encoding="utf-8"))


def upload(client, path, raw, status=303):
    return submit(client, path, status, file=(io.BytesIO(raw), "file.json"))


def rows(app):
    with app.app_context():
        return {
            name: db.session.scalar(select(func.count()).select_from(table))
            for name, table in Base.metadata.tables.items()
            if name not in ("server", "openings", "homes", "mirrors", "uploads", "screens")
        }


def test_a_table_moves_with_its_corrections_payments_and_plan(client, send, table):
    stakes = {"token_value": 35}
    game = table.start(
        round_(blitz="Ann"), round_(lowest="Bob"), END, players=tour.SIX, rules=stakes
    )
    table.write(game, entry("correct", index=2, entry=round_(lowest="Cat")))
    table.write(game, entry("setup", rules={"token_value": 1}))
    table.write(game, UNDO)
    submit(client, f"{table.page}/g/{table.start(END, players=tour.AWKWARD)}/discard")
    table.pay("Bob", "Ann", 20)
    table.pay("Eve", "Ann", 5, id="mistake")
    submit(client, f"{table.page}/money/payments/mistake")

    download = client.get(f"{table.watch_page}/table.json")
    assert table.key not in download.text
    assert table.watch_key not in download.text
    landing = upload(client, "/import", download.text.encode("utf-16")).location
    copy = Table(send, keys={"key": landing.split("/")[-1], "watch_key": ""})
    assert copy.export() == table.export()
    assert copy.books() == table.books()
    sheets = [words(client.get(f"{one.page}/g/{game}/sheet")) for one in (table, copy)]
    assert sheets[0] == sheets[1]
    assert "corrected" in sheets[1]
    assert copy.write(game, REDO)["players"] == table.write(game, REDO)["players"]


def test_a_game_file_with_no_id_is_added_once_however_often_its_form_is_sent(client, table):
    raw = json.dumps(game_file(round_(lowest="Ann"))).encode()
    for token, status in (("a" * 22, 303), ("a" * 22, 422), ("b" * 22, 303)):
        submit(client, f"{table.page}/files", status, token=token, file=(io.BytesIO(raw), "g.json"))
    assert len(table.export()["games"]) == 2


def test_a_game_file_is_imported_at_a_table_or_as_one(client, table):
    file = json.dumps(game_file(round_(lowest="ann"), id="old")).encode("utf-8-sig")
    sheet = upload(client, f"{table.page}/files", file).location
    assert "Ann was lowest" in words(client.get(sheet))
    assert "already has that game" in words(upload(client, f"{table.page}/files", file, 422))
    saved = client.get(f"{table.page}/g/old/file").data
    assert "Round 2" in words(client.get(upload(client, "/import", saved).location))


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        (
            ("games", 0, "file", "log", 1),
            round_(lowest="Zed"),
            "Game 1: Entry 2: “Zed” is not among",
        ),
        (("games", 1, "file", "cash"), True, "Game 2: Its “changes” do not lead to its “file”"),
        (("payments", 1, "to"), "Zed", "Payment 2: “Zed” is not among"),
        (("format",), 2, "This file has format 2"),
    ],
)
def test_a_broken_export_names_the_place_and_imports_nothing(app, client, path, value, place):
    broken = part = json.loads(json.dumps(EXPORT))
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    assert place in words(upload(client, "/import", json.dumps(broken).encode(), 422))
    assert not any(rows(app).values())


@settings(max_examples=120)
@given(randoms, json_values)
def test_a_damaged_export_is_imported_soundly_or_refused(app, client, monkeypatch, rng, junk):
    monkeypatch.setattr("scorekeeper.store.rate_limits.NEW_TABLES_A_MINUTE", 1000)
    reply = client.post("/api/v1/imports", data=json.dumps(damaged(EXPORT, rng, junk)))
    assert reply.status_code in (201, 400, 422), reply.text
    if reply.status_code == 201:
        with app.app_context():
            assert check_everything()[2] == []
            delete_table(access_for(reply.json["key"]))


def test_results_open_in_a_spreadsheet_with_names_as_text(client, send):
    table = Table(send, 'Zoë\'s "table"; x')
    table.start(
        round_() | {"lowest": ["=1+1"]}, END, players=["=1+1", "Zoë, Jr"], rules={"token_value": 5}
    )
    reply = client.get(f"{table.page}/results.csv")
    assert reply.data.startswith(b"\xef\xbb\xbf")
    assert "filename=Zoe-s-table-x-results.csv" in reply.headers["Content-Disposition"]
    found = list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))
    assert [(row["player"], row["net"]) for row in found] == [
        ("'=1+1", "-0.05"),
        ("Zoë, Jr", "0.05"),
    ]


def test_only_what_a_spreadsheet_would_change_is_marked_as_text():
    for name in ("=A1", "+1", "-x", "@sum", "＝1", "007", "1/2", "1e5", "TRUE", "May 5", "#N/A"):
        assert text_cell(name) == f"'{name}"
    for name in ("Ann", "May", "2Pac", "O'Neil", "R2-D2", "Mark 2", "Tom + Jo", "a;b"):
        assert text_cell(name) == name


@pytest.mark.parametrize("separator", ";,|\t ")
@pytest.mark.parametrize("formula", ["=1+1", "+A1", "-A1", "@A1", " =1+1", '"=1+1', "＝1+1"])
def test_no_separator_splits_a_formula_out_of_a_name(separator, formula):
    cells = text_cell(f"a{separator}{formula}{separator}b").split(separator)
    assert [cell.strip('" ') for cell in cells if cell] == [
        "a",
        "'" + formula.strip('" '),
        "b",
    ]


def test_an_export_has_every_field_even_at_its_default(table):
    export = table.export()
    assert (export["wallets"], export["merges"]) == ([], [])
    assert (export["table"]["advice"], export["table"]["time_zone"]) == (True, "")


def test_deleting_a_table_removes_all_of_it_and_nothing_else(app, client, send, table):
    table.start(END)
    before = rows(app)
    export = json.loads((DATA / "schema-7" / "table.json").read_bytes())
    doomed = Table(send, keys=table.call("POST", "/api/v1/imports", export, 201))
    submit(client, f"{doomed.page}/delete", 422, name="Something else")
    submit(client, f"{doomed.page}/delete", name=export["table"]["name"])
    assert rows(app) | {"attempts": 1} == before
    assert client.get(doomed.watch_page).status_code == 404


def test_the_apps_other_files_are_refused_with_a_place(client, table):
    results = client.get(f"{table.page}/results.csv").data
    database = (DATA / "format-1" / "scorekeeper.sqlite3").read_bytes()
    assert "not JSON, at line 1" in words(upload(client, "/import", results, 400))
    assert "Line 1 is not UTF-8" in words(upload(client, "/import", database, 400))


def test_the_form_takes_as_large_a_file_as_the_server(client, table):
    assert f'data-most="{50 * 2**20}"' in client.get(f"{table.page}/files").text


@pytest.mark.parametrize(("field", "advised"), [("remarks", False), ("curency", True)])
def test_only_a_field_that_is_close_is_suggested(table, field, advised):
    export = {"format": 1, "table": {"name": "T", field: ""}}
    error = table.call("POST", "/api/v1/imports", export, 422)["error"]
    assert error.partition(" (")[2] == ("did you mean “table.currency”?)." if advised else "")
