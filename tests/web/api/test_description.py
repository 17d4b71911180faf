"""The OpenAPI file has every route, and fits what is really sent and answered."""

import json
import re
from typing import Annotated, Any

import pytest
from jsonschema import Draft202012Validator
from msgspec import Struct

from scorekeeper.config import Config
from scorekeeper.formats.checking import Id, read_later_as
from scorekeeper.server import streams
from scorekeeper.web.api.schemas import components, schema_of
from scorekeeper.web.app import create_app
from tests.cases import CASES, DATA, END, MORE_CASES, UNDO, entry, game_file, round_
from tests.pages import player_ids, submit
from tests.serving import Table
from tests.tournaments import TWO_GROUPS, Cup

EVENTS = "/api/v1/tables/{key}/events"


@pytest.fixture
def described(client):
    return client.get("/api/v1/openapi.json").json


def routes(described):
    return {(method.upper(), path) for path, each in described["paths"].items() for method in each}


def faults(described, schema, data):
    return [e.message for e in Draft202012Validator(described | schema).iter_errors(data)]


def test_its_schemas_are_sound_and_every_one_that_it_names_is_there(described):
    schemas = described["components"]["schemas"]
    for schema in schemas.values():
        Draft202012Validator.check_schema(schema)
    assert set(re.findall(r"#/components/schemas/(\w+)", json.dumps(described))) == set(schemas)
    assert "\\A" not in json.dumps(schemas)


@pytest.mark.parametrize("on_phone", [False, True])
def test_it_has_exactly_the_routes_that_are_served(tmp_path, on_phone):
    app = create_app(Config(tmp_path, on_phone=on_phone))
    served = {
        (method, re.sub(r"<id:(\w+)>", r"{\1}", rule.rule))
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith(("/api/v1/", "/healthz"))
    }
    assert streams.PATH.fullmatch(EVENTS.format(key="KEY"))
    assert routes(app.test_client().get("/api/v1/openapi.json").json) == {*served, ("GET", EVENTS)}


def test_real_requests_and_replies_fit_it(app, client, send, described):
    used = set()

    def checking(reply):
        asked = reply.request
        rule, _ = app.url_map.bind("").match(asked.path, asked.method, return_rule=True)
        path = re.sub(r"<id:(\w+)>", r"{\1}", rule.rule)
        operation = described["paths"][path][asked.method.lower()]
        answer = operation["responses"][str(reply.status_code)]["content"][reply.mimetype]
        assert faults(described, answer["schema"], reply.json) == []
        used.add((asked.method, path))
        return operation, answer["schema"].get("$ref", "").rpartition("/")[2]

    def checked_send(method, path, body=None, headers=None):
        reply = send(method, path, body, headers)
        operation, gives = checking(reply)
        assert reply.json.keys() <= schemas.get(gives, {}).get("properties", reply.json).keys()
        if body and reply.status_code < 400:
            takes = operation["requestBody"]["content"]["application/json"]["schema"]
            assert faults(described, takes, json.loads(body)) == []
        return reply

    schemas, table = described["components"]["schemas"], Table(send)
    table = table.through(checked_send)
    Table(checked_send).start(players=["Zed", "Yan"])
    game = table.start(round_(lowest="Ann"), id="g", rules={"buy_in": 500, "prizes": [70, 30]})
    table.call("POST", f"{table.api}/games", table.file(game))
    table.write(game, entry("correct", index=1, entry=round_(lowest="Bob")))
    table.write(game, entry("setup", rules={"lives": 2}), at="2026-01-02T20:00:00Z")
    table.write(game, entry("join", "Kat"))
    table.write(game, UNDO)
    table.write(game, END, 409, version=0)
    table.write(game, round_(lowest="Nobody"), 422)
    table.write(game, END)
    table.start(END, players=["Anna", "Bob"])
    ids = player_ids(client, table)
    submit(client, f"{table.page}/players/{ids['Anna']}/edit", into=ids["Ann"])
    table.pay("Bob", "Ann", 5)
    table.call("POST", f"{table.api}/wallets", {"holder": "Ann", "members": ["Cat"]})
    table.call("GET", f"{table.api}/games/none", status=404)
    table.books()
    table.call("GET", f"{table.api}/standings?by=wins")
    checking(send("POST", f"{table.api}/results", "Date,Winner\n2025-03-14,Ann"))
    cup = Cup(table, fee=500, sittings=1)
    cup.write("setup", points=[3, 1], rules={"lives": 2})
    cup.play(TWO_GROUPS)
    cup.write("decider", players=["Ann", "Eve"])
    cup.write("undo")
    assert table.export().keys() == schemas["TableFile"]["properties"].keys()
    for export in (table.export(), json.loads((DATA / "format-1" / "table.json").read_bytes())):
        table.call("POST", "/api/v1/imports", export, 201)
    for path in ("/healthz", "/api/v1/openapi.json"):
        table.call("GET", path)
    table.call("POST", f"{table.api}/merges", table.export())
    assert used == routes(described) - {("GET", EVENTS)}


def test_every_worked_game_fits_it_and_a_misspelt_one_does_not(described):
    shape = {"$ref": "#/components/schemas/GameFile"}
    files = [case["file"] for case in [*CASES["games"], *MORE_CASES["games"]]]
    assert len(files) > 20
    assert [fault for file in files for fault in faults(described, shape, file)] == []
    for wrong in (game_file(rules={"lifes": 2}), game_file(rules={"lives": 21}), game_file({})):
        assert faults(described, shape, wrong)


def test_a_new_struct_needs_no_schema_of_its_own():
    class Seed(Struct):
        player: Id

    class Draw(Struct):
        seeds: Annotated[list[Any], read_later_as(list[Seed])]

    described = {"components": {"schemas": components([Draw])}}
    assert faults(described, schema_of(Draw), {"seeds": [{"player": "p1"}]}) == []
    assert faults(described, schema_of(Draw), {"seeds": [{"player": "no id"}]})


@pytest.mark.parametrize("shape", ["Transfer", "Bet"])
def test_it_says_in_what_unit_money_is_sent(described, shape):
    amount = described["components"]["schemas"][shape]["properties"]["amount"]
    assert "smallest unit" in amount["description"]
