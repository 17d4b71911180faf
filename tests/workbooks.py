"""Making and reading .xlsx workbooks."""

import io

import openpyxl


def workbook(**sheets):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def sheets_of(raw):
    """Read each sheet's values. A formula, which has no saved value, reads as None."""
    book = openpyxl.load_workbook(io.BytesIO(raw), data_only=True)
    return {sheet.title: list(sheet.values) for sheet in book}
