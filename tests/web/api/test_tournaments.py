"""Tournaments through the API, by the worked cases and beyond."""

import pytest

from tests.cases import CLUB_CASES, UNDO, entry, round_
from tests.pages import player_ids, submit, words
from tests.syncing import copy_of, meet, merge, tables_of
from tests.tournaments import SEVEN, TWO_GROUPS, Cup, result


@pytest.fixture(autouse=True)
def _checked(app):
    yield
    tables_of(app)


def flat(places):
    return [name for tied in places for name in tied]


@pytest.mark.parametrize("case", CLUB_CASES["tournaments"], ids=lambda case: case["name"])
def test_worked_cases(table, case):
    cup = Cup(table, **case["settings"])
    for sitting in case["results"]:
        for game, places in zip(cup.draw(list(map(flat, sitting))), sitting, strict=True):
            table.write(game, result(*places))
    for places in case["deciders"]:
        table.write(
            cup.write("decider", players=flat(places))["deciders"][-1]["game"], result(*places)
        )
    state = cup.state()
    rows = {row["name"]: row for row in state["standings"]}
    assert {n: {k: rows[n][k] for k in one} for n, one in case["expect"].items()} == case["expect"]
    assert (state["finished"], state["pool"], state["left_over"]) == (True, 3500, 500)
    assert rows["Ann"]["by_sitting"] == [4, 2.5]
    assert not any(table.books()["balances"].values())
    copied = cup.at(copy_of(table)).state()
    assert copied == state | {"url": copied["url"]}


def test_ids_and_versions_work_as_for_a_game(table):
    cup = Cup(table)
    table.call("POST", f"{table.api}/tournaments", {"id": "cup", "name": "B", "entrants": SEVEN})
    write = {"id": "w", "version": 0, "entry": {"type": "draw"}}
    first = table.call("POST", f"{cup.api}/entries", write)
    assert table.call("POST", f"{cup.api}/entries", write) == first
    table.call("POST", f"{cup.api}/entries", write | {"id": "x"}, 409)
    table.call("GET", f"{table.api}/tournaments/none", status=404)
    assert (first["version"], first["settings"]["name"]) == (1, "Autumn cup")


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"entrants": ["Ann"]}, "2 to 200 entrants, not 1"),
        ({"entrants": [f"p{n}" for n in range(201)]}, "not 201"),
        ({"entrants": ["Ann", "ann"]}, "ann"),
        ({"size": 2}, "from 3 to 12"),
        ({"size": 10, "game": "schwimmen"}, "at most 9"),
        ({"points": [1, 2]}, "never rising"),
        ({"points": []}, "never rising"),
        ({"points": [4, "x"]}, "list of whole numbers"),
        ({"prizes": [-1]}, "prizes"),
        ({"draw": "luck"}, "lots or standing"),
        ({"game": "bridge"}, "bridge"),
        ({"sitings": 2}, "did you mean “sittings”"),
        ({"name": " "}, "empty"),
    ],
)
def test_wrong_settings_are_refused_whole(table, wrong, cause):
    new = {"name": "Cup", "entrants": SEVEN} | wrong
    assert cause in table.call("POST", f"{table.api}/tournaments", new, 422)["error"]
    assert table.export()["players"] == []


def test_a_draw_waits_for_every_game_and_ends_with_the_sittings(table):
    cup = Cup(table, sittings=2)
    assert "Seat Gus too" in cup.refused("draw", groups=[SEVEN[:3], SEVEN[3:6]])
    assert "only one seat" in cup.refused("draw", groups=[SEVEN, ["Ann", "Bob"]])
    assert "not 1" in cup.refused("draw", groups=[SEVEN[:6], ["Gus"]])
    first, second = cup.draw()
    assert "2 games" in cup.refused("draw")
    assert "2 games" in cup.refused("decider", players=SEVEN)
    for game in (first, second):
        table.write(game, {"type": "end"})
    cup.play()
    assert "All the sittings" in cup.refused("draw")
    assert "2 sittings have been drawn" in cup.refused("setup", sittings=1)
    assert not cup.write("setup", sittings=3)["finished"]


def test_undoing_a_draw_throws_its_games_away_until_a_redo(client, table):
    cup = Cup(table)
    games = cup.play()
    points = cup.column("points")
    assert cup.write("undo")["sittings"] == []
    assert cup.discarded(games) == cup.at(copy_of(table)).discarded(games) == [True, True]
    assert [game["discarded"] for game in table.export()["games"]] == [True, True]
    submit(client, f"{table.page}/g/{games[0]}/discard", 422, restore="1")
    cup.write("redo")
    assert (cup.discarded(games), cup.column("points")) == ([False, False], points)
    cup.write("undo")
    assert not {*cup.draw()} & {*games}
    assert "redo" in cup.refused("redo")


def test_a_game_that_is_thrown_away_gives_no_points_and_holds_nothing_up(client, table):
    cup = Cup(table)
    first, _ = cup.play(TWO_GROUPS)
    submit(client, f"{table.page}/g/{first}/discard")
    cup.write("undo")
    cup.write("redo")
    assert [cup.column("points")[name] for name in ("Ann", "Eve")] == [0, 4]
    assert cup.draw()


def test_latecomers_and_leavers(table):
    cup = Cup(table, fee=500, entrants=[*SEVEN, "Typo"])
    assert cup.write("withdraw", player="typo")["pool"] == 3500
    first, second = cup.draw(TWO_GROUPS)
    cup.write("enter", player="Hal")
    assert "entered already" in cup.refused("enter", player="hal")
    table.write(second, entry("join", "Ida"))
    table.write(second, result("Ida", "Eve", "Fay", "Gus"))
    table.write(first, result(*SEVEN[:4]))
    cup.write("withdraw", player="Ann")
    assert "has not entered" in cup.refused("paid", player="Typo", paid=True)
    cup.write("paid", player="Ida", paid=True)
    seated = [name for group in cup.write("draw")["sittings"][1] for name in group["players"]]
    assert sorted(seated) == [*SEVEN[1:], "Hal", "Ida"]
    ann, ida = cup.state()["standings"][:2]
    assert (ann["name"], ann["rank"], ann["withdrawn"]) == ("Ann", 1, True)
    assert (ida["name"], ida["rank"], ida["paid"]) == ("Ida", 1, True)
    assert not cup.write("enter", player="Ann")["standings"][0]["withdrawn"]


def test_two_are_swapped_only_before_their_games_begin(table):
    cup = Cup(table, games=2)
    before = cup.draw(TWO_GROUPS)
    cup.write("setup", game="schwimmen", games=1)
    first, second = cup.write("swap", players=["Ann", "Gus"])["sittings"][0]
    assert (first["players"][0], second["players"][-1]) == ("Gus", "Ann")
    assert [table.file(game)["game"] for game in first["games"]] == ["scat", "scat"]
    assert all(cup.discarded(before))
    table.write(first["games"][0], round_(lowest="Gus"))
    assert "before their games begin" in cup.refused("swap", players=["Bob", "Eve"])
    assert cup.write("undo")["sittings"][0][0]["games"] == before[:2]


def test_a_decider_stops_counting_when_a_correction_parts_its_players(table):
    cup = Cup(table, sittings=1)
    first, _ = cup.play(TWO_GROUPS)
    assert "next to each other" in cup.refused("decider", players=["Ann", "Bob"])
    table.write(cup.write("decider", players=["Ann", "Eve"])["deciders"][0]["game"], result("Eve"))
    assert list(cup.column("rank").items())[:2] == [("Eve", 1), ("Ann", 2)]
    table.write(first, entry("correct", index=1, entry=result("Bob", "Ann")))
    assert not cup.state()["deciders"][0]["counts"]
    assert [cup.column("rank")[name] for name in ("Bob", "Eve", "Ann")] == [1, 1, 3]
    table.write(first, UNDO)
    assert cup.state()["deciders"][0]["counts"]


def test_by_standing_the_leaders_meet_at_the_first_table(table):
    cup = Cup(table, draw="standing")
    cup.play(TWO_GROUPS)
    assert {*cup.write("draw")["sittings"][1][0]["players"]} == {"Ann", "Eve", "Bob", "Fay"}


def test_its_games_have_its_rules_and_no_stakes(table):
    cup = Cup(table, game="west-lansing", rules={"lives": 2, "buy_in": 500, "prizes": [70, 30]})
    cup.write("setup", rules={"knocker_loses": 1})
    game = cup.draw()[0]
    rules = table.file(game)["rules"]
    assert [rules[one] for one in ("lives", "knocker_loses", "token_value", "buy_in")] == [
        2,
        1,
        0,
        0,
    ]
    assert "no stakes" in table.write(game, entry("setup", rules={"buy_in": 5}), 422)["error"]


def test_it_follows_renames_and_merges_of_players(client, table):
    cup = Cup(table)
    cup.play(TWO_GROUPS)
    cup.write("withdraw", player="Ann")
    cup.write("enter", player="Annie")
    cup.play([["Annie", "Bob", "Cat", "Dan"], SEVEN[4:]])
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Annie']}/edit", into=ids["Ann"])
    submit(client, f"{table.page}/players/{ids['Eve']}/edit", name="Eva")
    for one in (cup, cup.at(copy_of(table))):
        assert list(one.column("points").items())[:2] == [("Ann", 8), ("Eva", 8)]
        assert (len(one.column("paid")), one.column("withdrawn")["Ann"]) == (7, False)


def test_the_same_draw_on_two_copies_is_one(table):
    cup = Cup(table)
    other = cup.at(copy_of(table))
    games = cup.draw()
    assert other.draw() == games
    table.write(games[0], {"type": "end"})
    other.table.write(games[1], {"type": "end"})
    meet(table, other.table)
    assert (len(cup.state()["sittings"]), cup.state()["not_applied"]) == (1, [])
    assert all(cup.column("points").values())
    assert cup.write("undo")["sittings"] == []


def test_of_two_different_draws_the_later_is_not_applied(table):
    cup = Cup(table)
    other = cup.at(copy_of(table))
    ours, theirs = cup.draw(TWO_GROUPS), other.play([SEVEN[:3], SEVEN[3:]])
    other.write("paid", player="Ann", paid=True)
    meet(table, other.table)
    for one in (cup, other):
        assert one.discarded(ours + theirs) == [False, False, True, True]
        assert (len(one.state()["not_applied"]), one.column("paid")["Ann"]) == (1, True)
    assert not merge(table, other.table.export())


def test_a_latecomer_seated_on_two_copies_scores_at_one_table(client, table):
    cup = Cup(table)
    games = cup.draw(TWO_GROUPS)
    cup.write("enter", player="Zed")
    other = copy_of(table)
    for copy, game in zip((table, other), games, strict=True):
        copy.write(game, entry("join", "Zed"))
        copy.write(game, {"type": "end"})
    alone = cup.column("points")["Zed"]
    meet(table, other)
    assert cup.column("points")["Zed"] == alone > 0
    assert "Zed is at Table 1 and at Table 2" in words(client.get(cup.page))
    table.write(games[0], UNDO)
    table.write(games[0], UNDO)
    assert cup.column("points")["Zed"] > 0
    assert "Zed is at" not in words(client.get(cup.page))


def test_a_wrong_tournament_in_a_file_is_named(table):
    Cup(table).draw()
    export = table.export()
    export["tournaments"][0]["writes"][0]["entry"]["groups"][0]["players"][0] = "Nobody"
    error = table.call("POST", "/api/v1/imports", export, 422)["error"]
    assert error.startswith("Tournament 1: “Nobody”")


@pytest.mark.parametrize(("gone", "into"), [("Tom", "Ann"), ("Ann", "Tom")])
def test_merging_a_withdrawn_double_leaves_the_entrant_in(client, table, gone, into):
    cup = Cup(table, entrants=[*SEVEN, "Tom"], fee=500)
    cup.write("paid", player="Ann", paid=True)
    cup.write("paid", player="Tom", paid=False)
    cup.write("withdraw", player="Tom")
    cup.play(TWO_GROUPS)
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids[gone]}/edit", into=ids[into])
    for one in (cup, cup.at(copy_of(table))):
        assert (one.column("withdrawn")[into], one.column("paid")[into]) == (False, True)
    cup.write("withdraw", player=into)
    cup.write("paid", player=into, paid=False)
    assert (cup.column("withdrawn")[into], cup.column("paid")[into]) == (True, False)


def test_merged_entrants_withdraw_as_one(client, table):
    cup, ids = Cup(table), player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Eve']}/edit", into=ids["Ann"])
    cup.write("withdraw", player="Ann")
    for one in (cup, cup.at(copy_of(table))):
        assert "Ann" not in one.column("paid")
    cup.write("undo")
    assert (len(cup.column("paid")), cup.column("withdrawn")["Ann"]) == (6, False)


def test_two_who_sat_in_one_sitting_cannot_be_merged(client, table):
    Cup(table).play(TWO_GROUPS)
    ids = player_ids(client, table)
    reply = submit(client, f"{table.page}/players/{ids['Eve']}/edit", 422, into=ids["Ann"])
    assert "both have a seat in sitting 1" in reply.text
