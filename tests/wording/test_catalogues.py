"""No language lacks a message, and none has lost a fact on the way."""

import re
from itertools import combinations
from string import Formatter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.wording.languages import LANGUAGES, read_by, reader_of
from tests.cases import game_file, narrated, round_
from tests.strategies import game_files
from tools.catalogues import TRANSLATED, forms, messages_in_source, read_catalogue


def keys(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def facts(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


@pytest.fixture(scope="module")
def in_source():
    return keys(messages_in_source())


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_exactly_the_messages_of_the_source(in_source, language):
    assert len(in_source) > 1000
    assert keys(read_catalogue(language)) ^ in_source == set(), "run: make words"


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_with_the_same_facts(language):
    catalogue, wrong = read_catalogue(language), []
    for message in catalogue:
        texts, wanted = forms(message.string), facts(forms(message.id)[-1])
        # A form for one may spell its number out.
        spare = {("count", "", None)} if message.pluralizable else set()
        whole = len(texts) == (catalogue.num_plurals if message.pluralizable else 1) and all(texts)
        same = all(facts(text) | spare == wanted | spare for text in texts)
        if message.id and (message.fuzzy or not whole or not same):
            wrong.append(message.id)
    assert wrong == []


@pytest.mark.parametrize(("one", "other"), list(combinations(TRANSLATED, 2)))
def test_no_language_has_been_given_anothers_sentences(one, other):
    def sentences(language):
        texts = (text for message in read_catalogue(language) for text in forms(message.string))
        return {text for text in texts if len(text.split()) > 4}

    assert sentences(one) & sentences(other) == set()


@settings(max_examples=60)
@given(game_files, st.sampled_from(list(LANGUAGES)))
def test_every_entry_is_told_in_whole_sentences(file, language):
    with read_by(reader_of(language)):
        told = narrated(file)
    assert all(one.text.endswith((".", "!")) and "{" not in "".join(one) for one in told)


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", ["Ann und Bob schwimmen", "Ann ist ertrunken", "Schnauz", "Feuer", "klopft"]),
        ("nl", ["Ann en Bob zwemmen", "verbied", "past"]),
    ],
)
def test_results_use_the_words_that_players_use(language, words):
    log = [round_(knocker="Cat", lowest="Ann Bob"), round_(blitz="Cat", lowest="Ann")]
    file = game_file(*log, round_(fire="Bob"), game="schwimmen", rules={"lives": 1})
    with read_by(reader_of(language)):
        told = " ".join(one.text for one in narrated(file))
    assert [word for word in words if word not in told] == []


@pytest.mark.parametrize(
    ("language", "strangers"), [("de", r"[Ss]torn|\bPatt\b|^Erneut$"), ("nl", "[Gg]elijkspel")]
)
def test_no_word_is_borrowed_from_tills_chess_or_football(language, strangers):
    texts = (text for message in read_catalogue(language) for text in forms(message.string))
    assert [text for text in texts if re.search(strangers, text)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_undo_does_not_read_as_back(language):
    catalogue = read_catalogue(language)
    assert catalogue.get("Undo", "a small button").string != catalogue.get("Back").string
