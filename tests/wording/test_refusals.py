"""Holds the codes that the source raises and the sentences for them to each other."""

import ast
import inspect
from pathlib import Path
from string import Formatter

import scorekeeper
from scorekeeper.refusal import Refusal
from scorekeeper.wording import refusals
from scorekeeper.wording.phrases import Phrase, Plural
from scorekeeper.wording.refusals import SENTENCES, sentence

# What `Seating` makes of the engine's facts.
NAMED = {"seat": "player", "seats": "players"}


def raised():
    """The code and the facts' names of every refusal in the source."""
    files = Path(scorekeeper.__file__).parent.rglob("*.py")
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]
    sorts = {"Refusal"} | {
        node.name
        for node in nodes
        if isinstance(node, ast.ClassDef) and "Refusal" in map(ast.unparse, node.bases)
    }
    for node in nodes:
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in sorts:
            facts = {NAMED.get(one.arg, one.arg) for one in node.keywords} - {"entry", "field"}
            yield ast.literal_eval(node.args[0]), facts


def needed(words):
    if isinstance(words, Phrase | Plural):
        text = words.message if isinstance(words, Phrase) else words.many
        return {name for _, name, _, _ in Formatter().parse(text) if name}
    return set(inspect.signature(words).parameters) - {"typed"}


def test_every_code_has_a_sentence_and_every_sentence_a_code():
    assert {code for code, _ in raised()} == SENTENCES.keys()


def test_no_two_areas_use_the_same_code():
    areas = [one for one in vars(refusals).values() if inspect.ismodule(one)]
    assert sum(len(area.SENTENCES) for area in areas) == len(SENTENCES)


def test_every_refusal_brings_the_facts_that_its_sentence_needs():
    lacking = {code: needed(SENTENCES[code]) - facts for code, facts in raised()}
    assert {code: names for code, names in lacking.items() if names} == {}


def test_whatever_was_given_is_shown_short_printable_and_as_text():
    def shown(given):
        return sentence(Refusal("not_an_object", given=given)).partition("not ")[2]

    assert shown([1, None, "{x}"]) == '[1, null, "{x}"].'
    assert shown("a\nb") == "“a�b”."
    assert len(shown(list(range(1_000_000)))) == len(shown("x" * 99)) - 2 == 47
