"""The laws of `merge`, over random copies whose few values make them collide in every way."""

import json
import random
from functools import reduce
from itertools import permutations

import pytest

from scorekeeper.copies.facts import Fact
from scorekeeper.copies.from_file import copy_of
from scorekeeper.copies.games import Log, Play, Version, chosen, shown_games
from scorekeeper.copies.merge import (
    GAME,
    PAYMENT,
    PLAN,
    PLAYER,
    SETTINGS,
    TOURNAMENT,
    Item,
    Key,
    merge,
    of_kind,
)
from scorekeeper.copies.payments import Payment
from scorekeeper.copies.players import Players
from scorekeeper.copies.to_file import file_of
from scorekeeper.copies.tournaments import Opening, Tournament
from scorekeeper.engine.game.changes import Away
from scorekeeper.engine.game.entries import Round
from scorekeeper.engine.game.state import Setup
from scorekeeper.engine.tournament.entries import (
    Adjusted,
    Drawn,
    Enter,
    Group,
    Paid,
    Redone,
    Undone,
    Write,
)
from scorekeeper.engine.tournament.settings import Settings
from scorekeeper.formats.json_text import json_file
from scorekeeper.formats.table_file import read_table_file, write_table_file
from scorekeeper.formats.tournaments import cleaned
from scorekeeper.store.whole_tables import PARTS
from tests.cases import rules_of

PLAYERS = ["a", "b", "c", "d", "e"]
NOON = 1_800_000_000
CHANGES = [Round(lowest=("a",)), Round(lowest=("a", "b")), Round(lowest=("b", "a")), Away()]
CUP = cleaned(Settings("Cup", points=(2, 1)))
CUP_ENTRIES = [
    *(Drawn(1, (Group(("a", "b", "c"), (game,)),)) for game in "gh"),
    Enter("d"), Paid("a", True), Adjusted({"points": [3, 1]}), Undone(("x@2",)), Redone(("x@2",)),
]  # fmt: skip


def facts(rng, **choices):
    return {
        name: Fact(rng.choice([1, 2, 3, 50, 51]), rng.choice(values))
        for name, values in choices.items()
        if name == "name" or rng.random() < 0.6
    }


def version(rng):
    setup = Setup("scat", rules_of(lives=9), ("a", "b", "c"), rng.choice("aab"))
    changes = rng.choices(CHANGES, k=rng.randint(0, 3))
    ids = tuple(rng.choice([None, f"x{place}", f"y{place}"]) for place in range(len(changes)))
    times, began = tuple(NOON + rng.randint(0, 1) for _ in changes), NOON - rng.randint(0, 1)
    stamps = rng.randint(0, 1), rng.choice([2, 50, 51])
    return Version(Play.of(setup, changes, str), ids, times, "2027-01-15", began, NOON, *stamps)


def game(rng, origin):
    log = Log.of([version(rng) for _ in range(rng.randint(1, 3))], rng.sample(["u", "v"], 1))
    item = Item(facts(rng, discarded=[True, False]), log)
    others = [one.id for one in shown_games(origin, item) if one.version_of]
    choice = rng.choice(["counted", "other", "both", None])
    return chosen(origin, item, rng.choice(others), choice, 52) if others and choice else item


def tournament(rng):
    opening = Opening(1, NOON, rng.randint(0, 1), CUP, ("a", "b", "c"))
    entries = rng.choices(CUP_ENTRIES, k=rng.randint(0, 4))
    writes = [Write(rng.choice("xy"), rng.randint(2, 3), NOON, entry) for entry in entries]
    return Item(body=Tournament.of(opening, writes))


def random_copy(rng):
    copy = {SETTINGS: Item(facts(rng, name=["Mon", "Fri"], advice=[True, False]))}
    for one in PLAYERS:
        others = ["", *PLAYERS]
        copy[Key(PLAYER, one)] = Item(
            facts(
                rng,
                name=[one, one, "Max"],
                order=[1, 2],
                retired=[True, False],
                merged=["", "", *others],
            )
            | facts(rng, wallet=others, paypal=["", "one", "two"], iban=["", "NL91ABNA0417164300"])
        )
    copy |= {Key(GAME, origin): game(rng, origin) for origin in rng.sample("gh", rng.randint(0, 2))}
    for _ in range(rng.randint(0, 4)):
        numbers = (NOON + rng.randint(0, 1), rng.randint(0, 1), rng.randint(0, 1))
        paid = Payment(rng.choice("pq"), *rng.sample(PLAYERS[2:], 2), 5, *numbers)
        copy[Key(PAYMENT, paid.key)] = Item(facts(rng, undone=[True, False], twice=[True]), paid)
    if rng.random() < 0.7:
        copy[Key(TOURNAMENT, "cup")] = tournament(rng)
    if plan := facts(rng, plan=[[], [["a", "b", 5, ["p"]]]]):
        copy[PLAN] = Item(plan)
    return copy


@pytest.fixture(params=range(10))
def triples(request):
    rng = random.Random(request.param)
    return [[random_copy(rng) for _ in range(3)] for _ in range(15)]


def test_the_random_copies_have_every_kind_of_stored_thing(triples):
    kinds = {key.kind for copies in triples for copy in copies for key in copy}
    assert kinds == {part.kind for part in PARTS}


def test_merge_is_commutative_associative_and_idempotent(triples):
    for one, two, three in triples:
        whole = merge(one, merge(two, three))
        assert all(reduce(merge, order) == whole for order in permutations([one, two, three]))
        assert merge(one, one) == one
        assert merge(whole, two) == whole


def test_merge_drops_no_item_and_no_write(triples):
    for one, two, _ in triples:
        merged = merge(one, two)
        assert merged.keys() == one.keys() | two.keys()
        for cup, item in of_kind(one, TOURNAMENT).items():
            assert all(w in merged[Key(TOURNAMENT, cup)].body.writes for w in item.body.writes)
        for origin, item in of_kind(one, GAME).items():
            log = merged[Key(GAME, origin)].body
            assert item.body.write_ids <= log.write_ids
            for steps in (theirs.play.steps() for theirs in item.body.versions):
                assert any(ours.play.steps()[: len(steps)] == steps for ours in log.versions)


def test_a_copy_comes_back_unchanged_from_its_file(triples):
    for copies in triples:
        copy = reduce(merge, copies)
        players = Players({one: item.facts for one, item in of_kind(copy, PLAYER).items()})
        merges = players.merges(lambda some, others: {*some} & {*"abc"} and {*others} & {*"abc"})
        file = read_table_file(
            json.loads(json_file(write_table_file(file_of("t", copy, merges, []))))
        )
        assert copy_of(file, {one.name: one.id for one in file.everyone}, NOON) == copy
