"""Workbooks and old encodings, whose libraries a phone loads only when they are needed."""

from datetime import date

from tests.workbooks import sheets_of, workbook


def test_a_workbook_goes_in_and_comes_out(phone, tmp_path):
    key = phone.send("POST", "tables", {"name": "Küche", "currency": "EUR"})[1]["key"]
    rows = [[date(2025, 3, 14), "Łukasz", 1.5], [date(2025, 3, 14), "Jürgen", -1.5]]
    files = {
        "old.xlsx": workbook(Abende=[["Datum", "Spieler", "Gewinn"], *rows]),
        "older.csv": "Datum;Sieger\r\n7. März 2025;Jürgen\r\n".encode("cp1252"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        phone.open(f"t/{key}/spreadsheet").find("input[type=file]")[0].send_keys(
            str(tmp_path / name)
        )
        phone.leave_by("Show a preview")
        phone.leave_by("Add 1 game")
        phone.sees("1 game added")

    phone.open(f"t/{key}/files")
    phone.leave_by(phone.find("a[href$='.xlsx']")[0])
    phone.catch_files()
    phone.tap("Download")
    name, content = phone.caught()
    assert name == "Küche-results.xlsx"
    assert sheets_of(content)["Standings"][1:] == [
        (1, "Łukasz", 1, 1, 1, 1, 1.5),
        (2, "Jürgen", 0, 2, 2, 1, -1.5),
    ]
