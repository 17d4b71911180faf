"""Turns a spreadsheet's bytes into rows of cells, and refuses one that is past the limits."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from scorekeeper.refusal import Refusal, TooLarge

MOST_MEGABYTES, MOST_UNPACKED_MEGABYTES = 5, 50
MOST_BYTES = MOST_MEGABYTES * 2**20
MOST_ROWS, MOST_COLUMNS = 50_000, 250
# The headings are among this many rows that are not empty.
TOP_ROWS = 50
SEPARATORS = "\t;,|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_EXCEL_ROW = 2**20
# Each row of a worksheet that has a value, and the currency in a format such as [$€-407]0.00.
_FILLED_ROW = re.compile(rb"</(?:\w+:)?(?:v|is)>(?:[^<]*+<(?!/(?:\w+:)?row>))*+")
_SIGN = re.compile(r"\[\$([^\]-]+)|([€£¥₹])|(?<!\[)(\$)")


class Number(NamedTuple):
    value: Decimal
    # The currency's sign, if it is formatted as money.
    sign: str = ""

    def __str__(self) -> str:
        return f"{self.value:f}"


# An empty cell is an empty string.
Cell = str | Number | date


class Row(NamedTuple):
    # As the spreadsheet shows it, counting empty rows.
    number: int
    cells: list[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Grid(NamedTuple):
    """One sheet's rows that are not empty, each read when it is asked for."""

    name: str
    rows: Iterator[Row]


def is_workbook(raw: bytes) -> bool:
    return raw.startswith((_ZIP, _OLD_EXCEL))


def looks_like_spreadsheet(raw: bytes) -> bool:
    """Whether this is a workbook, or lines of cells that are not meant as JSON."""
    start = raw[:4096].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    with_cells = [line for line in start.splitlines() if re.search(rb"[\t;,]", line)]
    as_json = start.startswith((b"{", b"[")) or re.search(rb'"\s*:', start)
    return is_workbook(raw) or (not as_json and len(with_cells) > 1)


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge("spreadsheet_too_large", megabytes=MOST_MEGABYTES)


def text_of(raw: bytes) -> str:
    # Imported when used, since it would slow every start.
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "cp1252"])
    if decoded.contains_replacement_characters:
        raise Refusal("spreadsheet_not_text")
    return decoded.unicode_markup or ""


def text_grid(text: str, separator: str) -> Grid:
    def records() -> Iterator[list[Cell]]:
        lines, read = io.StringIO(text, newline=""), 0
        try:
            # Strict, or one stray quotation mark would swallow all the rows after it.
            for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
                read += 1
                yield [cell.strip() for cell in cells]
        except csv.Error:
            raise Refusal("in_row", row=str(read + 1), reason=Refusal("stray_quote")) from None

    return Grid("", _filled(records()))


def workbook_grids(raw: bytes) -> list[Grid]:
    """Open the sheets that are not hidden. A formula gives the value that was saved with it."""
    if raw.startswith(_OLD_EXCEL):
        raise Refusal("old_workbook")
    import openpyxl

    try:
        _check_packed(raw)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    except Refusal:
        raise
    # A damaged workbook may fail anywhere in zipfile, the XML parser or openpyxl.
    except Exception:
        raise Refusal("not_a_workbook") from None
    return [Grid(sheet.title, _filled(_records(sheet))) for sheet in shown]


def _check_packed(raw: bytes) -> None:
    """Refuse too many bytes or rows without parsing them, which takes seconds."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_MEGABYTES * 2**20:
            raise TooLarge("workbook_too_large", megabytes=MOST_UNPACKED_MEGABYTES)
        for part in archive.infolist():
            # A part is read only up to the size that it declares, which was checked above.
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)
            if sum(1 for _ in _FILLED_ROW.finditer(xml)) > MOST_ROWS + TOP_ROWS:
                raise Refusal("too_many_rows", most=MOST_ROWS)


def _records(sheet: Any) -> Iterator[list[Cell]]:
    # Some programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    try:
        for _, cells in zip(range(_LAST_EXCEL_ROW), sheet.iter_rows(), strict=False):
            yield [_cell(one) for one in cells]
    except Exception:
        raise Refusal("not_a_workbook") from None


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, date):
        return value
    if isinstance(value, int | float) and not isinstance(value, bool):
        sign = _SIGN.search(cell.number_format)
        # A spreadsheet itself shows no more than 15 digits.
        number = Decimal(f"{value:.15g}")
        if number.is_finite():
            return Number(number, sign[sign.lastindex or 0] if sign else "")
    return str(value).strip()


def _filled(records: Iterable[list[Cell]]) -> Iterator[Row]:
    count = 0
    for number, cells in enumerate(records, 1):
        if any(cells):
            count += 1
            if count > MOST_ROWS + TOP_ROWS:
                raise Refusal("too_many_rows", most=MOST_ROWS)
            if any(cells[MOST_COLUMNS:]):
                raise Refusal("too_many_columns", most=MOST_COLUMNS)
            yield Row(number, cells[:MOST_COLUMNS])
