"""History, statistics, and what their pages cost."""

import re
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from sqlalchemy import event

from scorekeeper.store.database.connection import db
from scorekeeper.web.shared.charts import line_chart
from tests import tour
from tests.cases import END, UNDO, round_
from tests.pages import player_ids, words

STAKES = {"token_value": 100}


def ago(**span):
    return (datetime.now(UTC) - timedelta(**span)).isoformat()


def test_a_gap_of_over_six_hours_starts_a_new_night(client, table):
    for hours, loser in ((18, "Ann"), (11, "Bob"), (6, "Bob"), (1, "Bob")):
        table.start(round_(lowest=loser), END, rules=STAKES, started=ago(hours=hours))
    nights = client.get(f"{table.page}/history").text.split("<h2>")[1:]
    assert [night.count("/sheet") - ("tabs" in night) for night in nights] == [3, 1]
    page = words(client.get(f"{table.page}/money"))
    assert "3 games tonight" in page
    assert "Bob latest night −$3.00 balance −$2.00" in page


def test_history_is_paged_newest_first(client, table):
    games = [table.start(END, started=ago(days=days)) for days in range(35)]
    pages = [client.get(f"{table.page}/history?page={page}").text for page in (1, 2)]
    listed = [re.findall(r'<li><a href="[^"]*/g/(\w+)/sheet', page) for page in pages]
    assert listed == [games[:30], games[30:]]
    assert ["Older" in page for page in pages] == [True, False]


def test_a_players_page_says_what_each_rate_rests_on(client, table):
    log = [
        round_(knocker="Ann", lowest="Ann"),
        round_(knocker="Ann", lowest="Bob"),
        round_(blitz="Ann"),
    ]
    table.start(*log, players=["Ann", "Bob"], rules={"lives": 1} | STAKES)
    table.start(round_(lowest="Ann"), END)
    page = words(client.get(f"{table.page}/players/{player_ids(client, table)['Ann']}"))
    assert "Wins 1 50% of 2 games Money +$1.00 in 2 games" in page
    assert "Knocks 2 1 held (50%), in 2 games Blitzes 1 in 2 games" in page
    assert "Times on the county 1 in 2 games Wins from there 1 100% of 1 game" in page


def test_chart_labels_keep_apart_and_inside_even_when_all_are_level():
    series = {name: [3, 3] for name in tour.AWKWARD}
    chart = line_chart("Lives", series, str, ("a", "b"), dict.fromkeys(series, 1))
    heights = sorted(line.label_y for line in chart.lines)
    assert min(b - a for a, b in pairwise(heights)) > 14
    assert 0 < heights[0] < heights[-1] < chart.height


def test_no_page_makes_a_query_for_each_game(app, client, table):
    statements = []
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))

    def queries_after(games):
        for _ in range(games):
            table.start(round_(lowest="Ann"), END, rules=STAKES)
            table.start()
        counts = []
        for page in ("", "/money", "/history", "/standings", "/trend"):
            statements.clear()
            client.get(table.page + page)
            counts.append(len(statements))
        return counts

    few = queries_after(16)
    assert min(few) > 0
    assert queries_after(20) == few


def test_a_game_taken_up_again_moves_to_tonight_but_a_corrected_one_stays(
    client, table, monkeypatch
):
    monkeypatch.setattr(
        "scorekeeper.clock.milliseconds", lambda: int(time.time() - 7 * 86_400) * 1000
    )
    resumed = table.start(round_(lowest="Ann"), rules=STAKES, started=ago(weeks=1))
    corrected = table.start(round_(lowest="Bob"), END, rules=STAKES, started=ago(weeks=1))
    monkeypatch.undo()
    table.write(resumed, END)
    table.write(corrected, UNDO)
    table.write(corrected, END)
    tonight = words(client.get(table.page)).partition("Tonight 1 game")[2]
    assert re.findall(r"[+−]?\$[\d.]+", tonight)[:3] == ["+$1.00", "$0.00", "−$1.00"]


def test_a_game_dated_in_the_future_does_not_hide_tonight(client, table):
    table.start(END, started="2962-11-06T20:00:00Z")
    table.start(END)
    assert "2 games tonight" in words(client.get(f"{table.page}/money"))


def test_a_night_cut_by_the_end_of_a_page_keeps_its_date(client, table):
    for started in ("2025-11-07T22:00:00", "2025-11-08T01:00:00", *["2025-11-14T20:00:00"] * 29):
        table.start(END, started=started)
    assert "Fri, 7 Nov 2025" in client.get(f"{table.page}/history").text


def test_shortened_chart_labels_still_tell_players_apart():
    series = {"Alexander Bell B": [1, 2], "Alexander Bell K": [1, 3]}
    chart = line_chart("Lives", series, str, ("a", "b"), dict(zip(series, (5, 2), strict=True)))
    assert [line.colour for line in chart.lines] == [5, 2]
    assert [line.label[-2:] for line in chart.lines] == ["…B", "…K"]
    series = {"Jürgen Maier": [1, 2], "Jürgen Müller": [1, 3]}
    chart = line_chart("Lives", series, str, ("a", "b"), dict.fromkeys(series, 1))
    assert [line.label for line in chart.lines] == ["J. Maier", "J. Müller"]
