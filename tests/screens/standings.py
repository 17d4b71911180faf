"""The standings, and the pages that import old results."""

from urllib.parse import urlencode

from tests.serving import Table

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def _cells(names, year, nights):
    quoted = ['"' + name.replace('"', '""') + '"' for name in names]
    rows = [
        [
            f"{year}-{1 + night % 12:02}-15",
            *(f"${(n * 7 + night) % 5 - 2}.50" for n in range(len(names))),
        ]
        for night in range(nights)
    ]
    return "\n".join("\t".join(row) for row in [["Fridays"], ["Date", *quoted, "Notes"], *rows])


def _preview(send, cells):
    path = f"{Table(send).page}/spreadsheet"
    return send("POST", path, urlencode({"cells": cells}), FORM).headers["Location"]


def screens(send, names):
    table = Table(send, names[0])
    added = send("POST", f"{table.api}/results", _cells(names, 2025, 12).encode())
    assert added.status_code == 200, added.data
    paths = {
        "points": "/standings",
        "wins": "/standings?by=wins&period=dates&from=2025-01-01",
        "money": "/standings?by=money&period=night",
        "television": "/tv?standings",
        "history": "/history",
        "choose": "/spreadsheet",
        "added": "/spreadsheet/added",
    }
    return {name: table.page + path for name, path in paths.items()} | {
        "preview": _preview(send, _cells(names, 2024, 2)),
        "questions": _preview(send, "Date,Ann,Bob\n03/04/2025,1,2"),
        "faults": _preview(send, f"Date\tWinner\n{names[0]}\tAnn\n2025-03-14\t{'W' * 41}"),
    }
