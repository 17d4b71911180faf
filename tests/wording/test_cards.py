"""Cards as they are shown and typed in each language."""

import pytest

from scorekeeper.engine.cards.deck import codes, pack
from scorekeeper.wording.cards import card_reader, example_hand, faces, pack_shown, with_pack_of
from scorekeeper.wording.languages import LANGUAGES, Reader, read_by, reader_of
from tests.cases import MORE_CASES, read_hand, refused

GERMAN_SUITS = Reader("de", "de_DE", german_suits=True)


@pytest.mark.parametrize(
    ("language", "typed"),
    [(language, one) for language, texts in MORE_CASES["typed_31"].items() for one in texts],
)
def test_the_worked_spellings_are_the_same_hand(language, typed):
    assert codes(card_reader(language).read_hand(typed)) == "AH QH JH"


@pytest.mark.parametrize(
    ("language", "typed", "hand"),
    [
        ("de", "Pik As, Kreuz König, Karo Zehn", "AS KC 10D"),
        ("de", "AS DS BS", "AS QS JS"),
        ("de", "asksdp", "AS KS QS"),
        ("de", "Herzdame Pikass KREUZKÖNIG", "QH AS KC"),
        ("de", "Eichel Ober, Grün Unter und Schellen Sau", "QC JS AD"),
        ("de", "AD DD 10D", "AD QD 10D"),
        ("nl", "HH HK HR", "KH KC KD"),
        ("nl", "AH KH 10H", "AH KH 10H"),
        ("nl", "KA KH KV", "AC KC QC"),
        ("nl", "schoppenaas ruitenheer klaverboer", "AS KD JC"),
        ("nl", "klaveren aas vrouw tien", "AC QC 10C"),
    ],
)
def test_cards_are_read_as_players_type_them(language, typed, hand):
    assert codes(card_reader(language).read_hand(typed)) == hand


def test_a_german_k_is_never_guessed_to_be_karo_or_kreuz():
    with refused("“D” has no suit"):
        card_reader("de").read_hand("DK 10H 9H")


@pytest.mark.parametrize("reader", [*map(reader_of, LANGUAGES), GERMAN_SUITS], ids=str)
def test_whatever_is_shown_is_read_back_and_so_is_every_code(reader):
    typing = card_reader(reader.language)
    with read_by(reader):
        assert codes(typing.read_hand(example_hand())) == "AH KH 9H"
        for card in pack(52):
            for typed in (pack_shown().face(card), pack_shown().name(card), card.code):
                assert typing.read_cards(typed) == (card,), typed


@pytest.mark.parametrize(
    ("reader", "shown"),
    [
        (reader_of("de"), "K♠ D♦ B♣"),
        (GERMAN_SUITS, "K♠ O♦ U♣"),
        (reader_of("nl"), "H♠ V♦ B♣"),
    ],
)
def test_cards_are_shown_with_the_readers_letters(reader, shown):
    with read_by(reader):
        assert faces(read_hand("KS QD JC")) == shown


@pytest.mark.parametrize("typed", ["HD PD KD", "Schellen A, Schellen K, OS"])
def test_an_english_suit_letter_is_not_guessed_at_among_german_cards(typed):
    with refused("has no suit"):
        card_reader("de").read_hand(typed)


def test_only_a_suits_name_makes_as_the_german_ace():
    assert codes(card_reader("de").read_hand("A♥ K♥ AS")) == "AH KH AS"
    assert codes(card_reader("de").read_hand("Herz As, Herz König, Pik As")) == "AH KH AS"


def test_hose_abe_shows_swiss_suits_to_those_who_read_german_and_reads_them_back():
    hand = card_reader("de").read_hand("Rosen Under, Schilten Banner, Eichel Ober")
    assert codes(hand) == "JH 10S QC"
    shown = {}
    for language in ("de", "en"):
        with read_by(with_pack_of("hose-abe", reader_of(language))):
            shown[language] = faces(hand)
    assert shown == {"de": "U♥ 10♠ O♣", "en": "J♥ 10♠ Q♣"}
    assert card_reader("de").read_hand(shown["de"]) == hand
    assert card_reader("de").read_hand("U🌹 10🛡\ufe0f O🌰") == hand
