import io
import json

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.web.shared.house_rules import form_values
from tests.cases import END, entry, game_file, round_
from tests.pages import submit, words
from tests.serving import Table

FORM = form_values(PRESETS["scat"].rules) | {"player": ["Ann", "Bob"], "currency_was": "USD"}
BET = entry("bet", "Ann", taker="Bob", on="Cat", amount=250)
WITH_MONEY = {
    "debt": lambda table: table.start(round_(lowest="Ann"), END, rules={"token_value": 600}),
    "stakes": lambda table: table.start(rules={"buy_in": 500}),
    "bet": lambda table: table.start(BET, game="west-lansing"),
    "payment": lambda table: (table.start(), table.pay("Ann", "Bob", 5)),
}


def table_in(table, currency):
    made = table.call("POST", "/api/v1/tables", {"name": "Away", "currency": currency}, 201)
    return Table(table.send, keys=made)


def currency_of(table):
    return table.export()["table"]["currency"]


@pytest.mark.parametrize(
    ("code", "typed", "shown", "in_csv"),
    [("jpy", "500", "¥500", ",-500,"), ("KWD", "0.500", "KWD 0.500", ",-0.500,")],
)
def test_a_table_counts_in_its_currencys_decimals(client, table, code, typed, shown, in_csv):
    table = table_in(table, code)
    board = submit(client, f"{table.page}/new/scat", **FORM | {"token_value": typed}).location
    game = board.rpartition("/")[2]
    table.write(game, round_(lowest="Ann"))
    table.write(game, END)
    assert table.books()["balances"] == {"Ann": -500, "Bob": 500}
    assert shown in words(client.get(f"{table.page}/money"))
    assert in_csv in client.get(f"{table.page}/results.csv").text
    for page in (f"{table.page}/new/scat", f"{board}/setup", f"{table.page}/money"):
        assert f'value="{typed}"' in client.get(page).text, page


@pytest.mark.parametrize("page", ["settings", "new/scat"])
@pytest.mark.parametrize("money", WITH_MONEY)
def test_recorded_money_is_not_relabelled_without_a_yes(client, table, money, page):
    def change(status, **fields):
        return words(submit(client, f"{table.page}/{page}", status, name="T", **FORM | fields))

    WITH_MONEY[money](table)
    before = table.export()
    assert "$6.00 would become £6.00" in change(422, currency="GBP")
    assert "Yes, show every amount in GBP" in change(422, currency="GBP", relabel="EUR")
    assert "JPY has other decimals" in change(422, currency="JPY", relabel="JPY")
    assert table.export() == before
    change(303, currency="GBP", relabel="GBP")
    assert currency_of(table) == "GBP"


def test_a_table_without_money_takes_any_currency(client, table):
    table.start(round_(lowest="Ann"), END)
    submit(client, f"{table.page}/settings", name="T", currency="JPY")
    assert currency_of(table) == "JPY"


def test_money_that_was_thrown_away_only_needs_a_yes(client, table):
    submit(client, f"{table.page}/g/{WITH_MONEY['stakes'](table)}/discard")
    submit(client, f"{table.page}/settings", 422, name="T", currency="JPY")
    submit(client, f"{table.page}/settings", name="T", currency="JPY", relabel="JPY")
    assert currency_of(table) == "JPY"


@pytest.mark.parametrize("money", ["debt", "stakes", "bet"])
def test_a_game_file_keeps_its_currency(client, send, table, money):
    euros = table_in(table, "EUR")
    file = euros.file(WITH_MONEY[money](euros))
    refused = table.call("POST", f"{table.api}/games", file, 422)
    assert "played for EUR, and the table counts in USD" in refused["error"]
    export = table.export() | {"players": euros.export()["players"], "games": [{"file": file}]}
    assert "played for EUR" in table.call("POST", "/api/v1/imports", export, 422)["error"]
    upload = (io.BytesIO(json.dumps(file).encode()), "game.json")
    key = submit(client, "/import", file=upload).location.rpartition("/")[2]
    assert currency_of(Table(send, keys={"key": key, "watch_key": ""})) == "EUR"


def test_a_game_without_money_or_a_currency_fits_any_table(table):
    table.start(round_(lowest="Ann"), currency="jpy")
    table_in(table, "JPY").start(rules={"token_value": 5})
    refused = table.call("POST", f"{table.api}/games", game_file(currency="DEM"), 422)
    assert "not a current currency" in refused["error"]
