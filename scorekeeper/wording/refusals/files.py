"""What is wrong with a file, or with the body of a request. Field names stay as files have them."""

from difflib import get_close_matches
from functools import partial

from scorekeeper.wording.phrases import Phrase
from scorekeeper.wording.setting_words import Words

_WANTED = {
    "flag": Phrase("“{name}” must be true or false, not {given}."),
    "text": Phrase("“{name}” must be text, not {given}."),
    "number": Phrase("“{name}” must be a whole number, not {given}."),
    "list": Phrase("“{name}” must be a list, not {given}."),
    "object": Phrase("“{name}” must be an object, not {given}."),
    "seat": Phrase("“{name}” must be one player's name, not {given}."),
    "seats": Phrase("“{name}” must be a list of names, not {given}."),
    "hands": Phrase(
        "“{name}” must be an object with a total or three cards for each name, not {given}."
    ),
    "places": Phrase("“{name}” must be a list with a list of names for each place, not {given}."),
    "groups": Phrase("“{name}” must be a list with a list of names for each group, not {given}."),
    "numbers": Phrase("“{name}” must be a list of whole numbers, not {given}."),
    "nets": Phrase("“{name}” must be an object with whole cents for each name, not {given}."),
    "handovers": Phrase("“{name}” must be an object with a name for each name, not {given}."),
    "index": Phrase("“{name}” must be a whole number, counting the log from 1, not {given}."),
    "cents": Phrase("“{name}” must be a whole number of cents from 1 to 100,000,000, not {given}."),
    "id": Phrase("“{name}” must be 1 to 64 ASCII letters, digits, - or _, not {given}."),
    "moment": Phrase(
        "“{name}” must be an ISO 8601 time from 1971 to 2999, "
        "such as 2026-03-20T19:30:00Z, not {given}."
    ),
}
_PARTS = {
    "player": Phrase("Player {number}: {reason}"),
    "game": Phrase("Game {number}: {reason}"),
    "change": Phrase("Change {number}: {reason}"),
    "payment": Phrase("Payment {number}: {reason}"),
    "plan": Phrase("Plan line {number}: {reason}"),
    "tournament": Phrase("Tournament {number}: {reason}"),
    "merge": Phrase("Merge {number}: {reason}"),
}


def _unknown(plain: Phrase, helpful: Phrase, given: str, known: list[str], typed: str) -> str:
    # What they all begin with, such as "table.", would make any of them seem close.
    group = typed[: typed.rfind(".") + 1]
    group = group if all(one.startswith(group) for one in known) else ""
    names = [one.removeprefix(group) for one in known]
    close = get_close_matches(typed.removeprefix(group)[:40].lower(), names, n=1)
    return helpful(given=given, close=group + close[0]) if close else plain(given=given)


SENTENCES: dict[str, Words] = {
    "json_empty": Phrase("There is nothing to read: JSON was expected, but it is empty."),
    "not_json": Phrase("This is not JSON, at line {line}, column {column}: {given}."),
    "json_cut_short": Phrase("This is not JSON: it stops before its end, so a part is missing."),
    "json_spare_comma": Phrase("This is not JSON: remove the spare comma in line {line}."),
    "not_unicode": Phrase("Line {line} is not UTF-8 or UTF-16 text: save the file as UTF-8."),
    "json_repeated_key": Phrase("This JSON gives {given} twice in one object."),
    "json_too_deep": Phrase("This JSON is nested too deeply to be read."),
    "json_too_much": Phrase(
        "This JSON has a list, an object or a text far longer than any that Scorekeeper takes."
    ),
    "json_half_character": Phrase("This JSON holds a code that is only half a character."),
    "json_number_too_long": Phrase("This JSON holds a number too long to be read."),
    "json_not_a_number": Phrase("This is not JSON: {word} is not a number."),
    "not_an_object": Phrase("This must be a JSON object, not {given}."),
    "no_field": partial(
        _unknown,
        Phrase("There is no field {given}."),
        Phrase("There is no field {given} (did you mean “{close}”?)."),
    ),
    "no_setting": partial(
        _unknown,
        Phrase("There is no setting {given}."),
        Phrase("There is no setting {given} (did you mean “{close}”?)."),
    ),
    "field_missing": Phrase("This needs “{name}”."),
    "wrong_value": lambda name, given, wanted: _WANTED[wanted](name=name, given=given),
    "wrong_number": Phrase("“{name}” must be a whole number from {low} to {high}, not {given}."),
    "wrong_percentages": Phrase(
        "“{name}” must be a list of 1 to {most} whole percentages above 0, "
        "such as 50, 30, 20, not {given}."
    ),
    "percentages_not_whole": Phrase("“{name}” must add up to 100, not {total}."),
    "wrong_choice": Phrase("“{name}” must be {choices}, not {given}."),
    "text_too_long": Phrase("“{name}” must be text of at most {most} characters, not {given}."),
    "entry_type_missing": Phrase("“type” is missing: use {choices}."),
    "no_entry_type": Phrase("There is no entry type {given}: use {choices}."),
    "format_missing": Phrase("This is not a Scorekeeper file, whose “format” must be {ours}."),
    "wrong_format": Phrase("“format” must be {ours}, not {given}."),
    "later_format": Phrase(
        "This file has format {given}, and this Scorekeeper reads format {ours}: "
        "update Scorekeeper to open it."
    ),
    "game_file_too_large": Phrase("A game file is at most {megabytes} MB."),
    "table_file_too_large": Phrase("A table export is at most {megabytes} MB."),
    "in_part": lambda part, number, reason: _PARTS[part](number=str(number), reason=reason),
    "not_among_players": Phrase("{given} is not among the table's “players”."),
    "id_used_twice": Phrase("Its id {given} is used twice."),
    "changes_differ": Phrase(
        "Its “changes” do not lead to its “file”. If you edited the file, "
        "remove “changes” and “first_setup”."
    ),
    "too_many_writes_in_file": Phrase(
        "A game takes at most {most} changes, undos included. To import it as it stands, "
        "remove its “changes” and “first_setup”."
    ),
    "file_unopened": Phrase("The file cannot be opened: {detail}."),
}
