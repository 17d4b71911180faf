"""A tournament run through its forms, with no script."""

import re

from scorekeeper.web.shared.house_rules import form_values
from tests.cases import round_, rules_of
from tests.pages import submit, words
from tests.syncing import copy_of, meet, tables_of
from tests.tournaments import SEVEN, TWO_GROUPS, Cup, result


def tap(client, cup, path, do, status=303, **fields):
    return submit(client, cup.page + path, status, do=do, version=cup.state()["version"], **fields)


def test_a_pasted_list_makes_a_table_and_its_first_draw_once(app, client):
    pasted = "\n".join(f"{number}. {name}" for number, name in enumerate(SEVEN, 1))
    form = {"token": "t" * 22, "entrants": pasted, "currency": "EUR", "fee": "2,50", "size": "3"}
    first, again = (submit(client, "/new/tournament", **form).location for _ in range(2))
    (table,) = tables_of(app)
    state = Cup(table, first.rpartition("/")[2], exists=True).state()
    assert first == again
    assert [len(group["players"]) for group in state["sittings"][0]] == [4, 3]
    assert (state["version"], state["pool"], state["settings"]["points"]) == (1, 1750, [3, 2, 1])


def test_a_refused_form_keeps_what_was_typed_and_makes_no_table(app, client):
    reply = submit(client, "/new/tournament", 422, entrants="Ann\nBob\nann", currency="USD")
    assert "Ann\nBob\nann</textarea>" in reply.text
    assert 'aria-invalid="true"' in reply.text
    assert tables_of(app) == []


def test_it_takes_the_tables_house_rules_and_can_be_drawn_later(client, table):
    table.start(rules={"lives": 5, "token_value": 100})
    assert "Zoe</textarea>" in client.get(f"{table.page}/new/tournament?entrants=Zoe").text
    reply = submit(client, f"{table.page}/new/tournament", entrants="Ann, Bob and Zoe", later="1")
    state = Cup(table, reply.location.split("/")[-2], exists=True).state()
    rules = state["settings"]["rules"]
    assert (state["sittings"], rules["lives"], rules["token_value"]) == ([], 5, 0)
    Cup(table).draw()
    assert 'name="token_value" value="1.00"' in client.get(f"{table.page}/new/scat").text


def test_fees_are_ticked_and_the_suggested_prizes_taken(client, table):
    cup = Cup(table, fee=500)
    # From a page that is out of date, as when two people collect.
    submit(client, f"{cup.page}/entrants", do="paid", player="Ann", paid="yes", version=9)
    page = client.get(f"{cup.page}/entrants").text
    tap(client, cup, "/entrants", "setup", prize=re.findall(r'name="prize" value="(\d+)"', page))
    shown = words(client.get(f"{cup.page}/entrants"))
    assert "Still to collect $30.00 Prizes $18 · $12 Left for the club $5.00" in shown


def test_settings_change_only_what_was_edited(client, table):
    cup = Cup(table, prizes=[1000])
    cup.write("setup", sittings=5)
    form = {"sittings": "3", "sittings_was": "3", "points": "9 5 0", "points_was": "4, 3, 2, 1"}
    prizes = {"prize-1": "10.00", "prize-1_was": "10.00", "prize-2": "5", "prize-2_was": ""}
    submit(client, f"{cup.page}/settings", **form | prizes)
    settings = cup.state()["settings"]
    assert [settings[one] for one in ("sittings", "points", "prizes")] == [
        5,
        [9, 5, 0],
        [1000, 500],
    ]
    assert "never rising" in words(submit(client, f"{cup.page}/settings", 422, points="1, 2"))


def test_house_rules_are_changed_for_later_draws(client, table):
    cup = Cup(table, game="schwimmen")
    before = cup.state()["settings"]["rules"]
    submit(client, f"{cup.page}/rules", **form_values(rules_of("schwimmen", lives=2)))
    assert table.file(cup.draw()[0])["rules"] == before | {"lives": 2}


def test_undo_warns_before_it_throws_away_play(client, table):
    cup, undo = Cup(table), 'name="do" value="undo"'
    game = cup.draw(TWO_GROUPS)[0]
    assert undo in client.get(cup.page).text
    table.write(game, round_(lowest="Ann"))
    assert undo not in client.get(cup.page).text
    warning = client.get(f"{cup.page}/log")
    assert undo in warning.text
    assert "throws away games that have begun" in words(warning)


def test_a_swap_takes_exactly_two(client, table):
    cup = Cup(table)
    cup.draw(TWO_GROUPS)
    assert "Choose two" in words(tap(client, cup, "/swap", "swap", 422, player="Ann"))
    tap(client, cup, "/swap", "swap", player=["Ann", "Eve"])
    assert "Table 2 Round 1 Ann Fay Gus" in words(client.get(cup.page))


def test_a_stale_page_draws_nothing(client, table):
    cup = Cup(table)
    cup.play()
    assert "first" in words(submit(client, cup.page, 409, do="draw", version=0))
    assert len(cup.state()["sittings"]) == 1


def test_a_latecomer_joins_every_unfinished_game_of_one_table(client, table):
    cup = Cup(table, games=2)
    games = cup.draw(TWO_GROUPS)
    table.write(games[2], round_(lowest="Eve"))
    tap(client, cup, "/entrants", "enter", player="Hal")
    assert "Hal starts at the next draw" in words(client.get(cup.page))
    tap(client, cup, "", "seat", player="Hal", card_table=2)
    assert [len(table.state(game)["players"]) for game in games] == [4, 4, 4, 4]
    assert "only one seat" in words(tap(client, cup, "", "seat", 422, player="Hal", card_table=1))


def test_a_tie_for_first_is_offered_a_play_off(client, table):
    cup = Cup(table, sittings=1)
    cup.play(TWO_GROUPS)
    for path in ("", "/standings"):
        assert "Play off for 1st place" in words(client.get(cup.page + path))
    assert "Ann and Eve are level" in words(client.get(tv := f"{table.watch_page}/tv"))
    offers = words(client.get(f"{cup.page}/decider"))
    assert "Play off for 1st place Ann and Eve A final for the top 4" in offers
    tap(client, cup, "/standings", "decider", player=["Ann", "Eve"])
    assert "Play-off for 1st place Ann and Eve" in words(client.get(tv))
    assert "their decider" not in words(client.get(f"{cup.page}/standings"))
    table.write(cup.state()["deciders"][0]["game"], result("Eve"))
    standings = words(client.get(f"{cup.page}/standings"))
    assert "Eve wins" in standings
    assert "Ann and Eve are in the order of their decider." in standings


def test_the_tv_shows_seats_then_standings_then_the_podium(client, table):
    cup, tv = Cup(table, sittings=1), f"{table.watch_page}/tv"
    first, second = cup.draw(TWO_GROUPS)
    assert "Table 2 Eve Fay Gus" in words(client.get(tv))
    table.write(first, result("Ann", "Bob", "Cat", "Dan"))
    assert "Table 2 is still playing. 1 Ann4 2 Bob3" in words(client.get(tv)).replace(
        "1Ann", "1 Ann"
    )
    table.write(second, result(["Eve", "Fay"]))
    assert "Ann wins" in words(client.get(tv))
    table.start(players=["Yan", "Zoe"])
    assert "Zoe" in words(client.get(tv))


def test_other_pages_name_the_tournament_the_sitting_and_the_table(client, table):
    game = Cup(table).draw()[1]
    client.get(table.page)
    for path in (
        f"{table.page}/g/{game}",
        f"{table.page}/g/{game}/sheet",
        f"{table.page}/history",
        table.page,
        "/",
    ):
        assert "Autumn cup · Sitting 1 · Table 2" in words(client.get(path)), path


def test_a_draw_that_lost_to_another_copys_is_shown(client, table):
    cup = Cup(table)
    other = cup.at(copy_of(table))
    cup.draw(TWO_GROUPS)
    other.draw([SEVEN[:3], SEVEN[3:]])
    meet(table, other.table)
    assert "1 change from another copy was not applied" in words(client.get(cup.page))
    assert "Not applied" in words(client.get(f"{cup.page}/log"))


def test_a_phone_alone_offers_no_links(phone_apps):
    client = phone_apps().app.test_client()
    page = submit(client, "/new/tournament", entrants="Ann, Bob, Cat", currency="USD").location
    assert "Keep score" in words(client.get(page))
    assert "QR" not in client.get(page).text + client.get(f"{page}/print").text
    assert client.get(f"{page}/tables/1").status_code == 404


def test_a_leaver_is_marked_and_can_be_unseated_until_play_begins(client, table):
    cup = Cup(table, games=2)
    games = cup.draw(TWO_GROUPS)
    cup.write("enter", player="Hal")
    tap(client, cup, "", "seat", player="Hal", card_table=1)
    table.write(games[2], round_(lowest="Eve"))
    for name in ("Ann", "Hal", "Eve"):
        cup.write("withdraw", player=name)
    shown = words(client.get(cup.page))
    assert (shown.count("Withdrawn"), shown.count("off this table")) == (3, 2)
    for name in ("Ann", "Hal", "Hal"):
        tap(client, cup, "", "unseat", player=name)
    assert "only before" in words(tap(client, cup, "", "unseat", 422, player="Eve"))
    assert [one["players"] for one in cup.state()["sittings"][0]] == [SEVEN[1:4], SEVEN[4:]]


def test_its_game_is_the_one_offered_next(client, table):
    Cup(table, game="schwimmen").play()
    preview = submit(client, f"{table.page}/spreadsheet", cells="Date,Winner\n2020-03-20,Ann")
    for path in (f"{table.page}/new/tournament", f"{table.page}/results/new", preview.location):
        assert 'value="schwimmen" selected' in client.get(path).text, path
    dutch = client.get("/new/tournament", headers={"Accept-Language": "nl"})
    assert 'value="eenendertigen" selected' in dutch.text


def test_a_result_names_its_table_and_offers_no_money(client, table):
    cup = Cup(table)
    game = f"{table.page}/g/{cup.play()[1]}"
    form = client.get(f"{game}/result")
    assert "Sitting 1 · Table 2" in words(form)
    assert 'name="money"' not in form.text
    assert f'href="{cup.page}"' in client.get(f"{game}/sheet").text
