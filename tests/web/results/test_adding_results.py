import html
import re

import pytest

from tests.cases import END, entry, round_
from tests.pages import submit, words

FOUR = ["Ann", "Bob", "Cat", "Dan"]


def add(client, table, status=303, **fields):
    usual = {"date": "2019-03-04", "game": "scat", "name": FOUR, "place": ["2", "", "1", "2"]}
    return submit(client, f"{table.page}/results/new", status, **usual | fields)


def game_of(reply):
    return reply.location.rstrip("/").rsplit("/", 1)[1]


def column(state, field):
    return {player["name"]: player[field] for player in state["players"]}


def exported(client, table, game):
    return next(
        one for one in client.get(f"{table.api}/file").json["games"] if one["file"]["id"] == game
    )


def test_names_in_their_order_make_a_finished_game_on_that_day(client, table):
    game = game_of(add(client, table))
    assert column(table.state(game), "place") == {"Cat": 1, "Ann": 2, "Dan": 2}
    assert exported(client, table, game)["played_from"].startswith("2019-03-0")
    assert "2019" in words(client.get(f"{table.page}/history"))


def test_the_same_form_twice_adds_one_game(client, table):
    token = "a" * 32
    assert add(client, table, token=token).location == add(client, table, token=token).location
    assert len(client.get(f"{table.api}/file").json["games"]) == 1


def test_a_result_moves_money_only_when_asked_to(client, table):
    table.start(round_(lowest="Ann"), rules={"token_value": 100})

    def nets(**fields):
        return column(table.state(game_of(add(client, table, **fields))), "net")

    assert nets(money="none") == {"Cat": 0, "Ann": 0, "Dan": 0}
    assert nets(money="stakes") == {"Cat": 600, "Ann": -300, "Dan": -300}
    typed = {"won": ["", "", "2,50", ""], "lost": ["$2.50", "", "", ""]}
    assert nets(money="amounts", **typed) == {"Cat": 250, "Ann": -250, "Dan": 0}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"place": [""] * 4}, "Tap the winner first"),
        ({"place": ["x", "", "1", ""]}, "from 1 to 200"),
        ({"name": ["Ann", "Bob", "ann", "Dan"]}, "twice"),
        ({"date": "4 March"}, "Choose a date"),
        ({"date": "0019-03-04"}, "in 1972 or later"),
        ({"date": "2999-01-01"}, "still to come"),
        ({"money": "amounts", "won": ["1", "", "", ""]}, "must add up to zero"),
        ({"money": "amounts", "won": ["", "1", "", ""]}, "Bob has an amount"),
    ],
)
def test_a_refused_result_names_the_cause_and_keeps_the_form(client, table, fields, cause):
    reply = add(client, table, 422, **fields)
    assert cause in words(reply)
    assert 'value="Dan"' in reply.text
    assert client.get(f"{table.api}/file").json["games"] == []


def test_a_game_that_was_set_up_takes_its_result_and_then_a_correction(client, table):
    game = table.start()
    page, names = f"{table.page}/g/{game}", FOUR[:3]
    back = f"{table.page}/players"
    saved = submit(client, f"{page}/result", version=0, name=names, place=["", "1", ""], back=back)
    assert (saved.location, table.state(game)["winners"]) == (back, ["Bob"])
    assert client.get(f"{page}/entries/1").location == f"{page}/result"
    fields = {"version": 1, "name": names, "correcting": 1}
    assert "Nothing" in words(submit(client, f"{page}/result", 422, place=["", "1", ""], **fields))
    review = submit(client, f"{page}/result", 200, place=["1", "2", "3"], **fields)
    change = html.unescape(re.search(r'name="change" value="(.*?)"', review.text)[1])
    submit(client, f"{page}/amend", version=1, change=change)
    assert column(table.state(game), "place") == {"Ann": 1, "Bob": 2, "Cat": 3}


def test_the_way_back_stays_within_the_table(client, table):
    page = f"{table.page}/g/{table.start()}"
    saved = submit(client, f"{page}/result", version=0, name="Ann", place=1, back="//example.org")
    assert saved.location.startswith(page)


def test_a_result_for_too_many_to_play_cannot_be_undone(client, table):
    crowd = [f"P{number}" for number in range(23)]
    game = game_of(add(client, table, name=crowd, place=list(map(str, range(1, 24)))))
    undo = {"id": "u", "version": 1, "entry": entry("undo")}
    reply = client.post(f"{table.api}/games/{game}/entries", json=undo)
    assert (reply.status_code, table.state(game)["finished"]) == (422, True)
    assert "needs its result" in reply.text


def test_a_new_date_reaches_a_copy_that_has_the_old_one(client, table):
    game = table.start(round_(lowest="Ann"), END)
    before = client.get(f"{table.api}/file").json
    other = client.post("/api/v1/imports", json=before).json["key"]
    submit(client, f"{table.page}/g/{game}/date", date="2020-02-29")
    assert client.post(f"{table.api}/merges", json=before).json == {"changed": False}
    client.post(f"/api/v1/tables/{other}/merges", json=client.get(f"{table.api}/file").json)
    (there,) = client.get(f"/api/v1/tables/{other}/file").json["games"]
    assert there["played_from"] == exported(client, table, game)["played_from"]
    assert there["played_from"].startswith(("2020-02-2", "2020-03-01"))


def test_more_gives_a_life(client, table):
    game = table.start()
    assert "Give a life" in words(client.get(f"{table.page}/g/{game}/more"))
    submit(client, f"{table.page}/g/{game}/entries/new/rebuy", version=0, player="Bob", amount=2)
    assert column(table.state(game), "score") == {"Ann": 3, "Bob": 5, "Cat": 3}


def test_someone_brought_back_pays_no_antes_for_rounds_tapped_without_them(client, table):
    log = [entry("penalty", "Cat", amount=10), round_(highest="Ann"), round_(highest="Bob")]
    game = table.start(*log, game="banking")
    review = submit(client, f"{table.page}/g/{game}/entries/1", 200, version=3, remove=1)
    assert "They sit those out" in words(review)
    assert "Save it with them playing those rounds" in words(review)
    change = html.unescape(re.search(r'name="change" value="(.*?)"', review.text)[1])
    submit(client, f"{table.page}/g/{game}/amend", version=3, change=change)
    assert column(table.state(game), "score") == {"Ann": 10, "Bob": 10, "Cat": 10}
