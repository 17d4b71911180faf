import html
import json
import re

import pytest

from tests.cases import CLUB_CASES, END, round_
from tests.pages import submit, words
from tests.serving import Table


def add(table, started, *places, nets=None, **fields):
    places = [tied.split() if isinstance(tied, str) else tied for tied in places]
    result = {"type": "result", "places": places} | ({"nets": nets} if nets else {})
    players = [name for tied in places for name in tied]
    return table.start(result, players=players, started=started, cash=True, **fields)


def standings(table, query=""):
    return table.call("GET", f"/api/v1/tables/{table.watch_key}/standings?{query}")["standings"]


def ranks(table, query=""):
    return [(one["name"], one["rank"]) for one in standings(table, query)]


def rows(client, table, query=""):
    page = words(client.get(f"{table.watch_page}/standings?{query}"))
    return page.partition("Player ")[2]


def set_season(client, table, status=303, **fields):
    return submit(
        client, f"{table.page}/settings", status, name="Fridays", currency="USD", **fields
    )


@pytest.mark.parametrize("case", CLUB_CASES["seasons"], ids=lambda case: case["name"])
def test_the_worked_seasons(table, case):
    for day, night in enumerate(case["nights"], 1):
        for hour, places in enumerate(night, 19):
            add(table, f"2025-03-0{day}T{hour}:00:00Z", *places)
    found = standings(table, f"best={case['best'] or ''}")
    assert {o["name"]: {"rank": o["rank"], "points": o["points"]} for o in found} == case["expect"]
    assert [one["rank"] for one in found] == sorted(one["rank"] for one in found)


def test_equal_wins_go_by_average_place_and_equal_figures_share_a_rank(table):
    add(table, "2025-03-01T19:00:00Z", "Zed", "Cat Dan", "Ann", nets={"Cat": 5, "Ann": -5})
    add(table, "2025-03-02T19:00:00Z", "Ann", "Zed")
    assert ranks(table, "by=wins") == [("Zed", 1), ("Ann", 2), ("Cat", 3), ("Dan", 3)]
    assert ranks(table, "by=money") == [("Cat", 1), ("Dan", 2), ("Zed", 2), ("Ann", 4)]
    ann = {"name": "Ann", "rank": 4, "points": 1, "nights": 2, "games": 2, "wins": 1, "net": -5}
    assert standings(table)[-1] == ann


def test_only_finished_games_count_but_any_holds_a_night_together(client, table):
    add(table, "2025-03-01T17:00:00Z", "Ann", "Bob")
    table.start(round_(lowest="Ann"), started="2025-03-01T22:00:00Z")
    add(table, "2025-03-02T03:00:00Z", "Ann", "Bob", game="switch")
    thrown = add(table, "2025-03-09T03:00:00Z", "Bob", "Ann")
    submit(client, f"{table.page}/g/{thrown}/discard", sure="1")
    table.start()
    assert [(o["points"], o["nights"]) for o in standings(table, "best=1")] == [(2, 1), (0, 1)]
    assert standings(table, "game=switch")[0]["games"] == 1
    assert "1 Ann 2 2 2 2 Bob 2 0 0" in rows(client, table, "period=night")


def test_dates_are_the_tables_and_both_are_included(send):
    settings = json.dumps({"name": "Fridays", "time_zone": "America/Chicago"})
    table = Table(send, keys=send("POST", "/api/v1/tables", settings).json)
    for started in ("03-01T05:59", "03-01T06:00", "03-03T05:59", "03-03T06:00"):
        add(table, f"2025-{started}:00Z", "Ann", "Bob")
    queries = ("from=2025-03-01&to=2025-03-02", "from=2025-03-01", "from=0001-01-01&to=9999-12-31")
    assert [standings(table, query)[0]["games"] for query in queries] == [2, 3, 4]


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("from=March", "“from”: “March” is not a date."),
        ("from=2025-03-02&to=2025-03-01", "ends before it begins"),
        ("best=0", "“best”"),
        ("by=luck", "“by” must be points, wins or money"),
        ("game=poker", "“game” must be"),
    ],
)
def test_a_wrong_parameter_is_named(table, query, why):
    assert why in table.call("GET", f"{table.api}/standings?{query}", status=422)["error"]


def test_a_season_runs_from_its_month_and_drops_the_worst_nights(client, table):
    add(table, "2022-05-06T12:00:00Z", "Cat", "Bob")
    add(table, "2024-10-04T12:00:00Z", "Ann", "Bob", "Cat")
    add(table, "2025-03-07T12:00:00Z", "Bob Ann", "Cat")

    def seasons():
        return re.findall(r">Season ([\d/]+)</option>", client.get(f"{table.page}/standings").text)

    assert seasons() == ["2025", "2024", "2022"]
    set_season(client, table, season_start="10", nights_counted="1")
    assert seasons() == ["2024/25", "2021/22"]
    assert rows(client, table).startswith("4 Oct 7 Mar Points 1 Ann 2 (1.5) 2 2 Bob (1) 1.5 1.5")
    assert "1 Ann 2 1.5 3.5" in rows(client, table, "period=all")
    assert "1 Cat 1 1 1" in rows(client, table, "period=dates&from=&to=2023-01-01")
    assert standings(table)[0]["points"] == 3.5
    assert table.export()["table"].items() >= {"season_start": 10, "nights_counted": 1}.items()
    set_season(client, table, nights_counted=" ")
    assert table.export()["table"].get("nights_counted", 0) == 0


def test_a_refused_setting_or_date_is_kept_on_the_page(client, table):
    assert 'value="lots"' in set_season(client, table, 422, nights_counted="lots").text
    page = client.get(f"{table.page}/standings?period=dates&from=2025-03-02&to=2025-03-01")
    assert (page.status_code, 'value="2025-03-02"' in page.text) == (422, True)


def test_the_picture_has_the_standings_as_they_are_ranked(client, table):
    add(table, "2025-03-01T19:00:00Z", "Ann Bob", "Cat", nets={"Cat": 150})

    def pictured(by):
        page = client.get(f"{table.page}/standings?by={by}").text
        picture = json.loads(html.unescape(re.search(r"""data-picture=(["'])(.*?)\1""", page)[2]))
        return picture["subtitle"], [(r["place"], r["name"], r["figure"]) for r in picture["rows"]]

    assert pictured("points") == (
        "Season 2025 · Points",
        [(1, "Ann", "1.5 pts"), (1, "Bob", "1.5 pts"), (3, "Cat", "0 pts")],
    )
    assert pictured("money")[1][0] == (1, "Cat", "+$1.50")


def test_a_television_shows_the_standings_that_its_address_asks_for(client, table):
    add(table, "2024-03-01T19:00:00Z", "Bob", "Ann")
    add(table, "2025-03-01T19:00:00Z", "Ann", "Bob", "Cat")
    television = f"{table.watch_page}/tv?standings"
    assert "Season 2025 Points · 1 night 1 Ann 1 win 2 2 Bob" in words(client.get(television))
    assert "1 Bob 1 game 1 2 Ann" in words(client.get(f"{television}&period=2024&by=wins"))


def test_money_is_offered_only_where_there_is_some(client, table):
    assert "No finished game fits" in words(client.get(f"{table.page}/standings"))
    table.start(round_(lowest="Ann"), END)
    assert "by=money" not in client.get(f"{table.page}/standings").text
    table.start(round_(blitz="Ann"), END, rules={"token_value": 100}, cash=True)
    assert "by=money" in client.get(f"{table.page}/standings").text
    assert "1 Ann 2 1 +$2.00" in rows(client, table, "by=money")
