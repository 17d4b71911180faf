"""Phones and a server, with the courier's work done by the test."""

import json

import pytest

from scorekeeper.actions import exports
from scorekeeper.store.access import host_key
from tests.cases import round_
from tests.pages import player_ids, submit, words
from tests.serving import Table
from tests.syncing import ADDRESS, backup_of, copy_of, deliver, play, tables_of

on_sqlite = pytest.mark.parametrize("config", ["sqlite"], indirect=True)


@pytest.fixture
def phone(client, phone_apps):
    return phone_apps(client)


@pytest.fixture
def here(phone):
    play(table := Table(phone.send), "Bob", id="first")
    return table


@pytest.fixture
def there(phone, here):
    return phone.start(here)


def agree(phone, here, there):
    phone.sync()
    assert here.export() == there.export()
    assert phone.status(here) == "Up to date with cards.test"


def test_two_phones_in_flight_mode_and_a_payment_on_the_server_come_together(
    app, client, phone_apps, phone, here, there
):
    other = phone_apps(client)
    away = other.fetch(there)
    play(here, "Cat")
    play(away, "Dan", players=("Bob", "Dan"))
    there.pay("Bob", "Ann", 100)
    assert phone.status(here) == "2 changes waiting for cards.test"
    for one in (phone, other):
        one.sync()
    agree(phone, here, there)
    agree(other, away, there)
    assert away.books() == here.books() == there.books()
    assert there.books()["balances"] == {"Ann": 100, "Bob": 100, "Cat": -100, "Dan": -100}
    assert "?" not in phone.sees(f"{here.page}/money")
    assert len(tables_of(app)) == 1


def test_a_lost_phone_is_replaced_and_adds_what_it_had_when_it_is_found(
    client, phone_apps, phone, here, there
):
    play(here, "Cat", id="unsent")
    new_phone = phone_apps(client)
    play(anew := new_phone.fetch(there), "Bob", id="later")
    new_phone.sync()
    agree(phone, here, there)
    agree(new_phone, anew, there)
    assert anew.books()["balances"] == {"Ann": 300, "Bob": -200, "Cat": -100}


@on_sqlite
@pytest.mark.parametrize("side", ["phone", "server"])
@pytest.mark.parametrize("changes_since", [0, 2, 3])
def test_a_side_that_is_put_back_gets_what_the_other_has(
    app, phone, here, there, side, changes_since
):
    restore = backup_of(phone.app if side == "phone" else app)
    for _ in range(2):
        play(here, "Cat")
        phone.sync()
    restore()
    for _ in range(changes_since):
        play(here if side == "phone" else there, "Bob")
    agree(phone, here, there)
    assert here.books()["balances"]["Ann"] == 300 + 100 * changes_since


def test_an_ordinary_round_sends_only_its_game_and_gets_nothing_back(phone, here, there):
    game = here.start(players=["Ann", "Dan"])
    phone.sync()
    here.write(game, round_(lowest="Ann"))
    [errand] = phone.errands("more")
    sent, reply = json.loads(errand["body"])["changes"], deliver(phone.server, errand)
    assert [one["file"]["id"] for one in sent["games"]] == [game]
    assert ([one["name"] for one in sent["players"]], sent["payments"]) == (["Ann", "Dan"], [])
    assert "changes" not in reply.json
    phone.hear(errand, reply)
    assert (phone.errands("more"), phone.status(here)) == ([], "Up to date with cards.test")


def test_a_table_too_large_for_one_message_goes_both_ways(
    client, phone_apps, phone, here, monkeypatch
):
    monkeypatch.setattr(exports, "WRITES_IN_A_MESSAGE", 4)
    for _ in range(7):
        play(here, "Cat")
    there, other = phone.start(here), phone_apps(client)
    assert max(len(one.get("changes", {}).get("games", [])) for one in phone.sent) == 2
    agree(other, other.fetch(there), here)


@pytest.mark.parametrize("lost_reply", [False, True])
def test_stopping_and_starting_again_makes_no_second_table(app, phone, here, lost_reply):
    submit(phone.client, f"{here.page}/sync", address=ADDRESS)
    deliver(phone.server, phone.errands()[0]) if lost_reply else phone.sync()
    submit(phone.client, f"{here.page}/sync/stop")
    play(here, "Cat")
    assert (phone.errands(), phone.status(here)) == ([], "")
    agree(phone, here, phone.start(here))
    assert len(tables_of(app)) == 1


def test_a_phone_that_has_only_the_file_needs_the_keeper_link(app, client, phone_apps, here, there):
    other = phone_apps(client)
    copy = copy_of(here, other.send)
    other.start(copy)
    assert "Paste its keeper link" in other.sees(f"{copy.page}/sync")
    play(copy, "Cat")
    assert other.fetch(there).key == copy.key
    agree(other, copy, there)
    assert len(tables_of(app)) == len(tables_of(other.app)) == 1


def test_another_tables_link_and_a_watch_link_are_refused(phone, here, table):
    before = table.export()
    phone.start(here, ADDRESS + table.page)
    assert "That link opens another table" in phone.sees(f"{here.page}/sync")
    phone.start(here, ADDRESS + table.watch_page)
    assert "This is a watch link" in phone.sees(f"{here.page}/sync")
    assert table.export() == before


@pytest.mark.parametrize("lost_reply", [False, True])
def test_links_are_replaced_from_the_phone(phone, here, there, lost_reply):
    for role, old in (("watch", there.watch_key), ("keeper", there.key)):
        submit(phone.client, f"{here.page}/share/{role}", old=old)
    if lost_reply:
        deliver(phone.server, phone.errands()[0])
    phone.sync()
    now = phone.on_server(here)
    assert [there.send("GET", page).status_code for page in (there.page, there.watch_page)] == [
        404
    ] * 2
    assert ADDRESS + now.watch_page in phone.sees(f"{here.page}/share")
    submit(phone.client, f"{here.page}/share/keeper", old=there.key)
    agree(phone, here, now)


def test_links_are_not_replaced_out_of_reach(phone, here, there):
    phone.hear(phone.errands()[0])
    assert "belong to cards.test" in words(submit(phone.client, f"{here.page}/share/watch", 422))


def test_a_phone_whose_link_was_replaced_keeps_everything_and_takes_the_new_one(
    app, client, phone, here, there
):
    new_link = submit(client, f"{there.page}/share/keeper").location.partition("/share")[0]
    play(here, "Cat")
    phone.sync()
    assert "Not syncing with cards.test" in phone.status(here)
    assert "paste the new one" in phone.sees(f"{here.page}/sync")
    agree(phone, here, phone.start(here, ADDRESS + new_link))
    assert len(tables_of(app)) == 1


def test_a_table_deleted_on_the_server_stays_on_the_phone_and_can_be_put_back(
    app, client, phone, here, there
):
    submit(client, f"{there.page}/delete", name="Fridays")
    phone.sync()
    assert tables_of(app) == []
    assert "to put it back" in phone.sees(f"{here.page}/sync")
    agree(phone, here, phone.start(here))


@pytest.mark.parametrize(("answer", "left"), [({}, 1), ({"on_server": ""}, 0)])
def test_deleting_asks_whether_the_servers_copy_goes_too(app, phone, here, there, answer, left):
    assert "Should that copy go too?" in phone.sees(f"{here.page}/delete")
    submit(phone.client, f"{here.page}/delete", name="Fridays", **answer)
    phone.sync()
    assert (len(tables_of(app)), tables_of(phone.app), phone.errands()) == (left, [], [])


@pytest.mark.parametrize(("status", "said"), [(0, "out of reach"), (1, "not as this version")])
def test_a_server_that_does_not_answer_as_ours_is_named(phone, here, there, status, said):
    phone.hear(phone.errands()[0], status=status)
    page = phone.sees(f"{here.page}/sync")
    assert (said in page, "Up to date" in page) == (True, False)
    agree(phone, here, there)


def test_a_cleared_handle_is_cleared_everywhere(client, phone, here, there):
    links = f"{here.page}/money/{player_ids(phone.client, here)['Ann']}/links"
    for paypal in ("AnnLee", ""):
        submit(phone.client, links, paypal=paypal)
        phone.sync()
        assert ("AnnLee" in json.dumps(there.export())) == bool(paypal)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda message: message.update(protocol=3, more=1), "update both"),
        (lambda message: message["changes"].update(id="other"), "another table"),
        (lambda message: message["changes"]["games"][0]["file"]["log"].reverse(), "Game 1: "),
        (
            lambda message: message["changes"]["players"][0]["sync"]["values"].update(order="x"),
            "order",
        ),
        (lambda message: message.update(digests=[["game", "g", 1]] * 201), "digests"),
    ],
)
def test_a_bad_message_is_refused_whole_with_its_cause(phone, here, there, edit, cause):
    before = there.export()
    play(here, "Cat")
    [errand] = phone.errands()
    edit(message := json.loads(errand["body"]))
    reply = deliver(phone.server, errand | {"body": json.dumps(message)})
    assert (reply.status_code, reply.access_control_allow_origin) == (422, "*")
    phone.hear(errand, reply)
    assert cause in phone.sees(f"{here.page}/sync")
    assert there.export() == before


def test_a_bad_answer_is_refused_whole_with_its_cause(phone, here, there):
    before = here.export()
    play(there, "Cat")
    [errand] = phone.errands()
    answer = (reply := deliver(phone.server, errand)).json
    answer["changes"]["games"][0]["file"]["log"].reverse()
    reply.data = json.dumps(answer)
    phone.hear(errand, reply)
    assert "Game 1: " in phone.sees(f"{here.page}/sync")
    assert here.export() == before


def test_only_the_hosts_link_makes_a_table_on_a_closed_server(app, phone, here):
    object.__setattr__(app.config["SCOREKEEPER"], "host_only", True)
    phone.start(here)
    assert "Only the host" in phone.sees(f"{here.page}/sync")
    with app.app_context():
        link = f"{ADDRESS}/host/{host_key()}"
    agree(phone, here, phone.start(here, link))


def test_a_phone_that_syncs_a_table_does_not_go_over_to_its_twin(client, table, phone_apps):
    play(table, "Bob")
    phone = phone_apps(client)
    here, twin = phone.fetch(table), copy_of(table)
    progress = submit(phone.client, "/fetch", address=ADDRESS + twin.page).location
    phone.sync()
    assert "stop that first" in phone.sees(progress)
    assert phone.on_server(here).key == table.key
