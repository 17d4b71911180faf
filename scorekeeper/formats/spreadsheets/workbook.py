"""Writes a table's results, standings and balances as an .xlsx workbook."""

import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.formats.currencies import decimals

Value = str | int | float | Decimal | datetime
_WIDEST = 42


class Page(NamedTuple):
    """One sheet of a workbook. Its decimals are money."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Value]]


def write_workbook(pages: Iterable[Page], currency: str) -> bytes:
    # Imported when used, since it would slow every start.
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(write_only=True), io.BytesIO()
    formats = {datetime: "yyyy-mm-dd hh:mm", Decimal: f"#,##{0:.{decimals(currency)}f}", str: "@"}
    for page in pages:
        sheet = book.create_sheet(page.title)
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(page.headings, *page.rows, strict=True), 1):
            width = min(max(len(str(value)) for value in column) + 3, _WIDEST)
            sheet.column_dimensions[get_column_letter(number)].width = width
        for row in (page.headings, *page.rows):
            cells = [WriteOnlyCell(sheet, _writable(value)) for value in row]
            for cell, value in zip(cells, row, strict=True):
                if type(value) in formats:
                    cell.number_format = formats[type(value)]
                if isinstance(value, str):
                    # Or a name that starts with = would be a formula.
                    cell.data_type = "s"
                if row is page.headings:
                    cell.font = Font(bold=True)
            sheet.append(cells)
    book.save(file)
    return file.getvalue()


def _writable(value: Value) -> str | float | datetime:
    if isinstance(value, Decimal):
        return float(value)
    # A name may have these two characters, and XML may not.
    return value.translate({0xFFFE: "�", 0xFFFF: "�"}) if isinstance(value, str) else value
