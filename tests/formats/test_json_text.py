"""JSON of any size is read as it was written, or refused with its cause and place."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats import json_text
from scorekeeper.formats.game_file import load_game_file
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.table_file import MOST_BYTES, read_table_file
from scorekeeper.refusal import Refusal
from scorekeeper.wording.refusals import sentence
from tests.cases import DATA, game_file, round_

EXPORT = (DATA / "format-1" / "table.json").read_bytes()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | st.text('a"\\,]}é𝄞\n', max_size=30),
    lambda inner: st.lists(inner) | st.dictionaries(st.text("aé", max_size=3), inner),
    max_leaves=25,
)


@given(VALUES, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"]))
def test_every_encoding_gives_the_same_value(value, encoding):
    text = json.dumps([value], indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read_json(text.encode(encoding)) == [value]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_fault_is_placed_by_line_and_letter(encoding):
    with pytest.raises(Refusal) as refused:
        read_json('{\n"Zoë𝄞": ?oops\n}'.encode(encoding))
    assert sentence(refused.value) == "This is not JSON, at line 2, column 9: “?oops”."


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:1]:
            yield from places(value[key], (*path, key))


@pytest.mark.parametrize("filler", [[[]] * 300, ["Ann"] * 300, "a" + "\u0301\u0316" * 2000])
def test_something_long_in_any_place_is_refused_with_a_sentence(filler):
    for *path, last in list(places(json.loads(EXPORT)))[1:]:
        parent = export = json.loads(EXPORT)
        for key in path:
            parent = parent[key]
        parent[last] = filler
        try:
            read_table_file(read_json(json.dumps(export).encode()))
        except Refusal as refusal:
            assert len(sentence(refusal)) < 400  # noqa: PT017
        else:
            # These names are looked up only in the store, and the ids are only remembered.
            assert {"plan", "from", "to", "other_write_ids"} & {*path, last}


@pytest.mark.parametrize("item", [b"[],", b"{},", b"0,", b'"ab",', b'{"a":0},'])
def test_fifty_megabytes_of_junk_are_refused_unparsed(item):
    raw = b"[" + item * (50_000_000 // len(item)) + b"0]"
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="json_too_much"):
            read_json(raw)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_an_export_of_fifty_megabytes_is_not_taken_for_junk(monkeypatch):
    """Scales the limit down to one game that is as dense as an export gets."""
    played = round_(lowest="A", highest="B")
    game = game_file(*[played] * 1000, writes=[{"id": None, "at": "2026-01-02T20:00:00Z"}] * 1000)
    raw = json.dumps(game, separators=(",", ":")).encode()
    monkeypatch.setattr(json_text, "_MOST_VALUES", json_text._MOST_VALUES * len(raw) / MOST_BYTES)
    assert read_json(raw) == game


def test_a_long_game_names_the_entry_at_fault():
    log = [round_(drawn=True)] * 3000 + [{"type": "rond"}]
    with pytest.raises(Refusal) as refused:
        load_game_file(json.dumps(game_file(*log)).encode())
    assert refused.value.entry == 3001
