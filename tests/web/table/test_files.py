"""A file is merged into a table that this browser keeps, after a preview."""

import json

import pytest

from scorekeeper.formats import table_file
from scorekeeper.store.access import host_key
from scorekeeper.store.database.connection import FILE_NAME
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.syncing import accept, copy_of, merge, play, tables_of, upload, without_stamps

IBAN = "NL91ABNA0417164300"


def set_handles(client, table, name, **handles):
    submit(client, f"{table.page}/money/{player_ids(client, table)[name]}/links", **handles)


def test_two_phones_exchange_files_in_either_order_and_twice(phone_apps):
    phones = phone_apps(), phone_apps()
    play(first := Table(phones[0].send), "Bob")
    upload(phones[1].client, "/import", first.export(), 303)
    [second] = tables_of(phones[1].app)
    play(first, "Cat")
    play(first, "Cat")
    first.pay("Bob", "Ann", 5)
    play(second, "Bob")
    files = second.export(), first.export()
    said = "This adds 1 game.", "This adds 2 games and 1 payment."
    for phone, file, adds in zip(phones, files, said, strict=True):
        preview = upload(phone.client, "/import", file)
        assert adds in words(preview)
        for _ in range(2):
            accept(phone.client, preview)
        assert "You already have all of this" in words(upload(phone.client, "/import", file))
        assert len(tables_of(phone.app)) == 1
    assert first.export() == second.export()


def test_a_preview_changes_nothing_and_a_file_alone_opens_nothing(app, client, table):
    play(other := copy_of(table), "Bob")
    before = table.export()
    upload(client, f"{table.page}/files", other.export())
    stranger = app.test_client()
    stranger.get(table.watch_page)
    assert table.key not in upload(stranger, "/import", other.export(), 303).location
    assert table.export() == before
    table.call("POST", f"/api/v1/tables/{table.watch_key}/merges", other.export(), 403)


@pytest.mark.parametrize("form", [dict, without_stamps])
def test_an_older_backup_brings_nothing_back(client, table, form):
    game = play(table, "Bob")
    table.pay("Bob", "Ann", 5, id="p")
    set_handles(client, table, "Ann", iban=IBAN)
    backup = form(table.export())
    set_handles(client, table, "Ann", iban="")
    submit(client, f"{table.page}/money/payments/p")
    submit(client, f"{table.page}/g/{game}/discard")
    assert not merge(table, backup)
    assert table.books()["balances"] == {"Ann": 0, "Bob": 0, "Cat": 0}
    assert IBAN not in json.dumps(table.export())


def test_a_file_with_no_ids_or_times_is_merged_once(table):
    file = {"format": 1, "table": {"name": "Old"}, "players": [{"name": "ann"}, {"name": "Dan"}]}
    game = {"format": 1, "game": "scat", "players": ["ann", "Dan"], "log": [{"type": "end"}]}
    play(table, "Bob")
    assert [merge(table, file | {"games": [{"file": game}] * 2}) for _ in range(2)] == [True, False]
    assert len(table.export()["games"]) == 3
    assert list(table.books()["balances"]) == ["Ann", "Bob", "Cat", "Dan"]


def test_another_tables_export_is_added_by_name_and_leaves_the_settings(client, table):
    play(table, "Bob")
    play(other := Table(table.send, "Mondays"), "BOB", players=("Dan", "BOB"))
    other.pay("BOB", "Dan", 30)
    preview = upload(client, f"{table.page}/files", other.export())
    assert "1 game, 1 payment and 1 player. The file is of another table, Mondays" in words(preview)
    accept(client, preview)
    assert table.books()["balances"] == {"Ann": 100, "Bob": -170, "Cat": 0, "Dan": 70}
    assert (table.export()["table"]["name"], merge(table, other.export())) == ("Fridays", False)
    submit(client, f"{other.page}/settings", name="Mondays", currency="EUR", relabel="EUR")
    play(other, "Dan", players=("Ann", "Dan"))
    assert "recorded in EUR" in words(upload(client, f"{table.page}/files", other.export(), 422))


def test_a_watch_link_gets_no_handle_and_its_file_clears_none(client, table):
    play(table, "Bob")
    play(table, "Rob", players=("Ann", "Rob"))
    for name in ("Ann", "Rob"):
        set_handles(client, table, name, iban=IBAN, paypal=f"{name}Lee")
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Rob']}/edit", into=ids["Bob"])
    for path in (f"{table.watch_page}/table.json", f"/api/v1/tables/{table.watch_key}/file"):
        file = client.get(path)
        assert not [word for word in (IBAN, "Lee", "iban", "paypal") if word in file.text]
    assert not merge(table, file.json)
    assert table.export()["players"][1]["pay"] == {"paypal": "RobLee", "iban": IBAN}


@pytest.mark.parametrize("config", ["sqlite"], indirect=True)
def test_a_cleared_handle_is_nowhere_in_the_database(client, config, table):
    play(table, "Bob")
    play(table, "Rob", players=("Ann", "Rob"))
    set_handles(client, table, "Rob", iban=IBAN)
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Rob']}/edit", into=ids["Bob"])
    waiting = table.export()
    waiting["games"][0]["file"]["id"] = "another"
    upload(client, f"{table.page}/files", waiting)
    set_handles(client, table, "Bob", iban="")
    assert IBAN.encode() not in (config.data_dir / FILE_NAME).read_bytes()


def test_saving_an_export_that_is_too_large_to_import_says_so(client, table, monkeypatch):
    play(table, "Bob")
    monkeypatch.setattr(table_file, "MOST_BYTES", 1000)
    assert "imports at most 1 MB" in words(client.get(f"{table.page}/table.json"))
    assert client.get(f"{table.page}/table.json?anyway=1").json == table.export()


def test_another_tables_file_adds_nothing_again_after_a_rename(client, table, send):
    play(table, "Cat")
    play(other := Table(send, "Other"), "Bob")
    other.pay("Bob", "Ann", 100)
    merge(table, file := other.export())
    submit(client, f"{table.page}/players/{player_ids(client, table)['Bob']}/edit", name="Robert")
    assert not merge(table, file)


def test_another_tables_game_with_the_same_id_and_other_players_is_added(table, send):
    play(table, "Cat", id="g1")
    play(other := Table(send, "Other"), "Eve", players=("Dan", "Eve"), id="g1")
    assert [merge(table, other.export()) for _ in range(2)] == [True, False]
    assert [game["discarded"] for game in table.export()["games"]] == [False, False]


def test_a_new_date_is_news_in_a_file(client, table):
    play(table, "Bob", id="g")
    other = copy_of(table)
    submit(client, f"{table.page}/g/g/date", date="2020-01-05")
    accept(client, upload(client, f"{other.page}/files", table.export()))
    assert other.export() == table.export()


def test_a_pay_link_that_was_cleared_unseen_never_arrives(client, table):
    play(table, "Bob")
    other = copy_of(table)
    set_handles(client, table, "Ann", iban=IBAN, account_name="Ann")
    older = table.export()
    set_handles(client, table, "Ann", iban="", account_name="")
    assert "already have all" in words(upload(client, f"{other.page}/files", table.export()))
    assert not merge(other, older)


def test_a_merge_that_clears_a_pay_link_drops_the_file_that_waits(client, table):
    play(table, "Bob")
    set_handles(client, table, "Ann", iban=IBAN, account_name="Ann")
    play(other := copy_of(table), "Cat")
    preview = upload(client, f"{table.page}/files", other.export())
    set_handles(client, other, "Ann", iban="", account_name="")
    merge(table, other.export())
    with pytest.raises(AssertionError, match="Choose it again"):
        accept(client, preview)


def test_the_host_is_not_led_to_merge_a_backup_into_a_watchers_twin(app, table):
    play(table, "Bob")
    copy_of(table)
    with app.app_context():
        (host := app.test_client()).get(f"/host/{host_key()}")
    upload(host, "/import", table.export(), 303)
    assert len(tables_of(app)) == 3
