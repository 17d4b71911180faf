"""Wallets, handles and part payments go wherever their table goes."""

import pytest

from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.syncing import merge
from tests.web.money.evening import debts, share


def settle_a_little(client, table):
    share(table, "Cat", "Dan", "Eve")
    submit(client, f"{table.page}/money/{player_ids(client, table)['Ann']}/links", paypal="AnnLee")
    table.pay("Dan", "Ann", 100, id="part")
    table.pay("Cat", "Ann", 25)


def assert_the_same(client, table, copy):
    page = client.get(f"{copy.watch_page}/money")
    assert "Cat pays Ann $5.75 $1.25 paid so far" in words(page)
    assert "https://paypal.me/AnnLee/5.75USD" in page.text
    assert copy.export() == table.export()


@pytest.fixture
def older(send, table):
    debts(table)
    return Table(send, keys=table.call("POST", "/api/v1/imports", table.export(), 201))


def test_by_export_and_import(client, send, table):
    debts(table)
    settle_a_little(client, table)
    copy = Table(send, keys=table.call("POST", "/api/v1/imports", table.export(), 201))
    assert_the_same(client, table, copy)
    submit(client, f"{copy.page}/money/payments/part")
    assert "$6.75 $0.25 paid so far" in words(client.get(f"{copy.page}/money"))


def test_a_file_cannot_count_a_payment_towards_someone_elses_line(client, send, table):
    debts(table)
    table.pay("Cat", "Ann", 100, id="part")
    file = table.export()
    for line in file["plan"]:
        line["payments"] = ["part", "unknown"]
    copy = Table(send, keys=table.call("POST", "/api/v1/imports", file, 201))
    assert "paid so far" not in words(client.get(f"{copy.page}/money"))


def test_by_merge(client, table, older):
    settle_a_little(client, table)
    assert merge(older, table.export())
    assert_the_same(client, table, older)
