"""Why a spreadsheet, or a request for standings, is refused."""

from scorekeeper.wording.phrases import Phrase
from scorekeeper.wording.setting_words import Words

SENTENCES: dict[str, Words] = {
    "spreadsheet_for_json": Phrase(
        "This looks like a spreadsheet, but JSON is expected here. "
        "Old results go to POST /api/v1/tables/KEY/results."
    ),
    "spreadsheet_empty": Phrase("There is nothing to read: paste some cells, or choose a file."),
    "spreadsheet_too_large": Phrase("A spreadsheet is at most {megabytes} MB. Import it in parts."),
    "workbook_too_large": Phrase(
        "A workbook is at most {megabytes} MB when unpacked. Import it in parts."
    ),
    "too_many_rows": Phrase("A spreadsheet has at most {most} rows. Import it in parts."),
    "too_many_columns": Phrase("A spreadsheet has at most {most} columns."),
    "too_many_results": Phrase(
        "A spreadsheet has at most {most} results, one for each player in each game. "
        "Import it in parts."
    ),
    "old_workbook": Phrase(
        "This is an old .xls workbook, or one with a password. "
        "Save it as .xlsx or CSV without a password, or paste its cells."
    ),
    "not_a_workbook": Phrase(
        "This is not an .xlsx workbook, or it is damaged. "
        "Save it as .xlsx or CSV, or paste its cells."
    ),
    "spreadsheet_not_text": Phrase(
        "This cannot be read as text. Save it as .xlsx or as CSV in UTF-8, or paste its cells."
    ),
    "no_headings": Phrase(
        "No results were found. They need a row of headings such as “Date, Player, Place”, "
        "“Date, Winner”, or “Date” and then the players' names."
    ),
    "no_results": Phrase("There are no results below the headings."),
    "numbers_unknown": Phrase(
        "The spreadsheet does not say what its numbers are: "
        "give “numbers” as money, places or points."
    ),
    "dates_unknown": Phrase(
        "In {given}, the day or the month could come first: give “dates” as dmy or mdy."
    ),
    "in_row": Phrase("Row {row}: {reason}"),
    "in_sheet": Phrase("Sheet {given}: {reason}"),
    "stray_quote": Phrase("A quotation mark is not closed, or is out of place."),
    "too_many_cells": Phrase(
        "It has more cells than there are headings. "
        "Put quotation marks around a number or a list that has a comma."
    ),
    "date_missing": Phrase("The date is missing."),
    "not_a_date": Phrase("{given} is not a date. Write one like 2026-03-20."),
    "date_out_of_range": Phrase("{given} is not between {first} and today."),
    "not_a_place": Phrase("{given} is not a place, such as 1, 2 or 3."),
    "not_points": Phrase("{given} cannot be read as points. Write them like 1250 or 2.5."),
    "not_a_mark": Phrase("{given} does not say whether they won. Write yes or no."),
    "number_lacking": Phrase("{given} has no number."),
    "nobody_won": Phrase("Nothing says who won this game."),
    "twice_in_a_game": Phrase(
        "{given} is in this game twice. Several games on one date each need a number, "
        "in a column headed “Game”."
    ),
    "parameter_not_a_choice": Phrase("“{name}” must be {choices}, not {given}."),
    "in_parameter": Phrase("“{name}”: {reason}"),
    "period_backwards": Phrase("The period ends before it begins."),
}
