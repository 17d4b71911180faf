import io
import zipfile
from datetime import UTC, date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.formats.results_csv import from_text_cell, text_cell
from scorekeeper.formats.spreadsheets import dates, headings
from scorekeeper.formats.spreadsheets.reading import Context
from scorekeeper.formats.spreadsheets.results import read_results
from scorekeeper.refusal import Refusal
from scorekeeper.wording.languages import LANGUAGES
from scorekeeper.wording.refusals import sentence
from tests.workbooks import workbook

NOW = datetime(2026, 6, 1, tzinfo=UTC)
DAY = date(2026, 3, 20)
ANN_BOB = [["Ann"], ["Bob"]]


def reading(file, currency="EUR", **answers):
    raw = file.encode() if isinstance(file, str) else file
    return read_results(raw, Context(currency, NOW, **answers))


def games(file, **given):
    found = reading(file, **given)
    found.check()
    return found.games


def places(file, **given):
    return [game.places for game in games(file, **given)]


def refusal(file, **given):
    with pytest.raises(Refusal) as refused:
        games(file, **given)
    return sentence(refused.value)


def test_headings_and_months_are_known_in_every_language():
    assert set(headings.LANGUAGES) == set(LANGUAGES)
    assert set(dates.LOCALES) >= set(LANGUAGES.values())


@pytest.mark.parametrize(
    "file",
    [
        "Date,Player,Place\n2026-03-20,Bob,2\n2026-03-20,Ann,1",
        "DATUM;SPIELER;PLATZ\r\n20.03.2026;Ann;1.\r\n20.03.2026;Bob;2.\r\n",
        "datum\tspeler\tplaats\r20-3-2026\tAnn\t1e\r20-3-2026\tBob\t2e",
        "sep=;\nDate;Name;Points\n2026-03-20;Ann;10,5\n2026-03-20;Bob;9",
        "Date, Name, Net (€)\n2026-03-20, Ann , 1\n2026-03-20, Bob, -1\nTotal,,0",
        "Date,Name,Won\n2026-03-20,Bob,\n2026-03-20,Ann,x",
        "Date,Name,Winner\n2026-03-20,Bob,no\n2026-03-20,Ann,Yes",
        "Date,Name,Winner\n2026-03-20,Bob,Ann\n2026-03-20,Ann,Ann",
        "Day,Date,Player,Place,Net\nFri,2026-03-20,Ann,1,-5\nFri,2026-03-20,Bob,2,5",
        "Date,Player,Place\n2026-03-20,Ann,1\n,Bob,2",
        "Date,Player,Place\n2026-03-20,Ann,1\nDate,Player,Place\n2026-03-20,Bob,-",
        "Date,Player,Place,Points\n2026-03-20,Ann,Home,5\n2026-03-20,Bob,Home,3",
        ",Ann,Bob,Cat,Total\n2026-03-20,1 €,-1 €,-,0 €\n,1 €,-1 €,,0 €",
        "Fridays\nDate:,2026-04-01\n\nWeek,Date,Ann,Bob\n1,2026-03-20,€2,€1\nkept by Gran",
        "Date,Where,Ann,Bob\n2026-03-20,Room 2,€2,€1",
        "Datum;Gewinner;Spieler\n20.3.26;Ann;Ann, Bob",
        'Date,Winner,Players,Pot\n2026-03-20,Ann,"Bob and Ann",5',
        "Date,Ann,Bob,Winner\n2026-03-20,€2,€1,Ann",
        "| Date | Winner | Players |\n|---|---|---|\n| 2026-03-20 | Ann | Bob |",
    ],
)
def test_the_same_game_is_found_however_it_is_laid_out(file):
    assert [(game.started, game.places) for game in games(file)] == [(DAY, ANN_BOB)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_names_survive_each_way_of_saving(encoding):
    file = "Datum\tJürgen\tZoë\n20.03.2026\t1 €\t2 €\n".encode(encoding)
    assert places(file) == [[["Zoë"], ["Jürgen"]]]


@pytest.mark.parametrize(
    "written",
    [
        *["2026-03-20", "2026/3/20", "20260320", "20/03/2026", "3/20/26", "20.03.26", "46101"],
        *["20 March 2026", "Mar 20th, 2026", "Fr., 20. März 2026", "20-Mrz-26", "20 mrt. 2026"],
        *["vrijdag 20 maart 2026", "2026-03-20 00:00:00", "20. 3. 2026", "'2026-03-20"],
    ],
)
def test_a_date_is_read_as_people_write_it(written):
    assert games(f"Date\tWinner\n{written}\tAnn")[0].started == DAY


@pytest.mark.parametrize(
    "written", ["2026-03-20 19:30", "3/20/2026 7:30 PM", "2026-03-20T21:30:00+02:00", "46101.8125"]
)
def test_a_time_of_day_is_kept(written):
    assert games(f"Date\tWinner\n{written}\tAnn")[0].started == datetime.fromisoformat(
        "2026-03-20T19:30"
    )


def test_the_order_of_day_and_month_is_asked_only_if_no_date_tells():
    file = "Date,Winner\n03/04/2026,Ann\n"
    assert "“03/04/2026”, the day or the month could come first" in refusal(file)
    assert games(file, dates="mdy")[0].started == date(2026, 3, 4)
    assert games(file + "24/04/2026,Bob", dates="mdy")[0].started == date(2026, 4, 3)
    assert games(file.replace("/", "."))[0].started == date(2026, 4, 3)
    assert games(file.replace("04", "03"))[0].started == date(2026, 3, 3)
    assert refusal(file + "24/04/2026,Bob\n04/25/2026,Bob").startswith("Row 4: “04/25/2026” is not")


@pytest.mark.parametrize(
    "written",
    [
        "-1234.5",
        "−1.234,50 €",
        "€ -1,234.50",
        "-€1234.50",
        "(1,234.50)",
        "1 234,50-",
        "-1.2345E+03",
        "－１２３４.５",
        "-1234.4999999",
    ],
)
def test_a_loss_is_read_as_people_write_it(written):
    assert games(f"Date\tName\tNet\n2026-03-20\tAnn\t{written}")[0].nets == {"Ann": -123450}


def test_bare_numbers_mean_what_the_person_says():
    file = "Date,Ann,Bob,Cat\n2026-03-20,1,2,2"
    assert "give “numbers” as money, places or points" in refusal(file)
    assert places(file, numbers="places") == [[["Ann"], ["Bob", "Cat"]]]
    [points], [money] = games(file, numbers="points"), games(file, numbers="money")
    assert points.places == money.places == [["Bob", "Cat"], ["Ann"]]
    assert (points.nets, money.nets) == ({}, {"Ann": 100, "Bob": 200, "Cat": 200})
    assert "give “numbers”" in refusal("Date,Name,Result\n2026-03-20,Ann,1")


def test_a_player_whose_name_is_also_a_heading_is_read_once_the_table_has_them():
    file = "Datum,Ann,Bob,Dag\n2026-03-20,€2,€1,€3"
    assert reading(file).passed_over.columns == ["Dag"]
    assert places(file, spelling={"Dag": "Dag"}.get) == [[["Dag"], *ANN_BOB]]


def test_a_games_number_tells_the_games_of_one_date_apart():
    rows = ["2026-03-20,1,Ann,1", ",,Bob,2", ",2,Bob,1", ",,Ann,2", "2026-03-27,1,Ann,1"]
    found = places("\n".join(["Date,Game,Player,Place", *rows]))
    assert found == [ANN_BOB, ANN_BOB[::-1], [["Ann"]]]


@pytest.mark.parametrize(
    ("row", "why"),
    [
        (",Cat,3", "The date is missing."),
        ("2026-02-30,Cat,1", "“2026-02-30” is not a date."),
        ("20 March,Cat,1", "“20 March” is not a date."),
        ("2062-03-20,Cat,1", "“2062-03-20” is not between 1971 and today."),
        ("2026-03-20,,3", "A name cannot be empty."),
        ("2026-03-20,ann,3", "“Ann” is in this game twice."),
        ("2026-03-20,Cat,", "“Cat” has no number."),
        ("2026-03-20,Cat,lots", "“lots”"),
        ("2026-03-20,Cat,$3", "“$3”"),
        ("2026-03-20,Cat,1.234", "“1.234”"),
        ("2026-03-20,Cat,1,50", "It has more cells than there are headings."),
        ('2026-03-20,"Cat,1\n2026-03-21,Cat,1', "A quotation mark is not closed"),
    ],
)
def test_a_row_that_cannot_be_read_is_named_as_the_spreadsheet_numbers_it(row, why):
    said = refusal(f"Date,Player,Net\n2026-03-20,Ann,1\n2026-03-20,Bob,2\n\n{row}")
    assert said.startswith("Row 5: ")
    assert why in said


def test_what_is_passed_over_is_listed():
    file = "Fridays;;;\n;;;\nDate;Ann;Bob;Host\n20.3.2026;1 €;2 €;Gran\n27.3.2026;;;\nSum;1;2;"
    passed = reading(file).passed_over
    assert [(row.number, row.text) for row in passed.rows] == [
        (1, "Fridays"),
        (5, "27.3.2026"),
        (6, "Sum"),
    ]
    assert (passed.columns, passed.empty_rows) == (["Host"], 1)


def test_a_workbook_gives_its_dates_its_money_and_every_sheet_like_the_first():
    book = openpyxl.load_workbook(
        io.BytesIO(
            workbook(
                Notes=[["Bring cards"]],
                Spring=[["Date", "Ann", "Bob"], [DAY, 0.1 + 0.2, -10 / 3]],
                Summer=[["Date", "Bob", "Ann"], [date(2026, 5, 1), 1, 2]],
                Hidden=[["Date", "Ann", "Bob"], [DAY, 1, 2]],
                Winners=[["Date", "Winner"], [DAY, "Ann"]],
            )
        )
    )
    book["Spring"]["B2"].number_format = "#,##0.00\\ [$€-407]"
    book["Hidden"].sheet_state = "hidden"
    book.save(file := io.BytesIO())
    found = reading(file.getvalue(), numbers="money")
    assert [game.nets for game in found.games] == [
        {"Ann": 30, "Bob": -333},
        {"Bob": 100, "Ann": 200},
    ]
    assert found.passed_over.sheets == ["Notes", "Winners"]
    said = refusal(file.getvalue(), currency="USD", numbers="money")
    assert said.startswith("Sheet “Spring”: Row 2: “0.3 €”")


def _zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip_:
        for name, content in parts.items():
            zip_.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "why"),
    [
        (lambda: b" \n", "There is nothing to read"),
        (lambda: b"Ann,Bob\n1,2", "No results were found."),
        (lambda: b"Date,Winner\n2026-03-20,\x81\xfc", "cannot be read as text"),
        (lambda: b"Date,Winner\n", "There are no results below the headings."),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(99), "This is an old .xls workbook"),
        (lambda: workbook(One=[["Date"]])[:-99], "it is damaged"),
        (lambda: _zipped(mimetype="application/vnd.oasis"), "This is not an .xlsx workbook"),
        (lambda: bytes(5 * 2**20 + 1), "at most 5 MB"),
        (lambda: _zipped(sheet=bytes(50 * 2**20 + 1)), "at most 50 MB when unpacked"),
        (lambda: _zipped(sheet=b"<row><c><v>1</v></c></row>" * 60_000), "at most 50,000 rows"),
        (lambda: b"Date,Name,Net\n" + b"2026-03-20,A,1\n" * 50_001, "at most 50,000 rows"),
        (lambda: b"Date,Winner" + b",x" * 249, "at most 250 columns"),
        (lambda: b"Date,Winner\n" + b"2026-03-20,A\n" * 20_001, "20,000 games"),
        (lambda: b"Date;Winner;Players\n" + (b"20.3.26;A;" + b"B," * 999 + b"\n") * 201, "200,000"),
    ],
)
def test_a_file_that_has_no_results_or_too_many_says_so(file, why):
    assert why in refusal(file())


@given(st.text("'=+-@,; \"1aA", max_size=6))
def test_a_name_comes_back_from_our_csv(name):
    assert text_cell(from_text_cell(text_cell(name))) == text_cell(name)
    assert "'" in name or from_text_cell(text_cell(name)) == name


def on_one_day(headings, *rows):
    return "\n".join([f"Datum;{headings}", *(f"20.03.2026;{row}" for row in rows)])


def test_pl_is_a_place_unless_it_has_losses():
    [german] = games(on_one_day("Name;Pl.", "Bob;2.", "Ann;1."))
    [english] = games(on_one_day("Name;PL", "Bob;-2", "Ann;2"))
    assert german.places == english.places == ANN_BOB
    assert (german.nets, english.nets) == ({}, {"Ann": 200, "Bob": -200})


@pytest.mark.parametrize(
    "labels", ["Durchgang;Tisch", "Runde;Spiel", "Sitting;Round", "Ronde;Tafel", "Table;Game"]
)
def test_sitting_table_and_game_together_tell_games_apart(labels):
    rows = ["1;1;Ann;1", "1;1;Bob;2", "1;2;Cat;1", "1;2;Dan;2", "2;1;Bob;1", "2;1;Ann;2"]
    merged = ["1;1;Ann;1", ";;Bob;2", ";2;Cat;1", ";;Dan;2", "2;1;Bob;1", ";;Ann;2"]
    for some in (rows, merged):
        found = places(on_one_day(f"{labels};Name;Platz", *some))
        assert found == [ANN_BOB, [["Cat"], ["Dan"]], ANN_BOB[::-1]]


@pytest.mark.parametrize(
    ("names", "first", "second"),
    [
        ("Vorname;Name", "Ann;Müller", "Bob;Müller"),
        ("Nachname;Vorname", "Müller;Ann", "Müller;Bob"),
        ("Name;Surname", "Ann;Müller", "Bob;Müller"),
        ("Voornaam;Speler", "Ann;Ann Müller", "Bob;Bob Müller"),
    ],
)
def test_first_name_and_surname_are_joined(names, first, second):
    file = on_one_day(f"{names};Platz", f"{first};1", f"{second};2")
    assert places(file) == [[["Ann Müller"], ["Bob Müller"]]]


@pytest.mark.parametrize(
    "file",
    [
        on_one_day("Name;Gewinn;Verlust", "Cat;;3", "Bob;0;-2", "Ann;6;1"),
        on_one_day("Name;Netto;Verlust", "Cat;-3;3", "Bob;-2;2", "Ann;5;1"),
    ],
)
def test_a_column_of_losses_is_taken_off_the_winnings(file):
    [game] = games(file)
    assert (game.places, game.nets) == ([*ANN_BOB, ["Cat"]], {"Ann": 500, "Bob": -200, "Cat": -300})


def test_a_player_who_was_mostly_away_keeps_their_games():
    file = on_one_day("Ann;Bob;Cat", "1;2;x", "1;2;krank", "2;3;1")
    assert places(file, numbers="places") == [ANN_BOB, ANN_BOB, [["Cat"], *ANN_BOB]]
    unknown = file.replace("krank", "Kur").replace("x", "Kur")
    assert refusal(unknown, numbers="places").startswith("Row 2: “Kur”")
