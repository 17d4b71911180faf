"""Switching the rules for hands on the calculator's page."""

from urllib.parse import parse_qs, urlsplit

import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.web.calculator.switches import switched, switches_for
from scorekeeper.web.shared.hand_address import HandAddress


def rules_after(client, query):
    reply = client.get(f"/hand?{query}", headers={"HX-Request": "1"})
    return parse_qs(urlsplit(reply.headers["HX-Replace-Url"]).query).get("rule", [])


@pytest.mark.parametrize("game", PRESETS)
def test_any_two_options_in_turn_can_be_chosen(game):
    def choices(address):
        for switch in switches_for(address.rules):
            for option in switch.options:
                after = switched(address, [option])
                assert option in [one.chosen for one in switches_for(after.rules)]
                yield after

    assert [second for first in choices(HandAddress(game)) for second in choices(first)]


def test_a_switch_keeps_the_tables_other_rules(client):
    query = "game=scat&rule=lives=2&switches_of=scat&switch=fire=true"
    assert rules_after(client, query) == ["lives=2", "fire=true"]


def test_a_setting_that_is_ruled_out_goes_back_to_its_default(client):
    query = "rule=three_aces=31&switches_of=scat&switch=fire=true&switch=three_aces=31"
    assert rules_after(client, query) == ["fire=true"]


def test_another_game_does_not_inherit_the_switches(client):
    assert rules_after(client, "game=schwimmen&switches_of=scat&switch=deck=52") == []
