"""A table's results as CSV that a spreadsheet opens properly. Its columns are public."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from scorekeeper.formats.amounts import in_units

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    rf"""\s*[=+\-@'\#]
      | [\d\s.,:/%$€£()+\-]*\d(?:[\d\s.,:/%$€£()+\-]|e[+\-]?\d|[ap]m)*$
      | (?:true|false)$
      | [\d\s\-/]*{_MONTH}[\s\-/]*\d+$
      | \d+[\s\-/]*{_MONTH}$""",
    re.IGNORECASE | re.VERBOSE,
)
# A spreadsheet that splits on another separator ignores our quotes, and starts a cell mid-name.
_SIGN = "[-=+@－＝＋＠]"
_BEFORE_INNER_FORMULA = re.compile(rf'[,;|\t\r\n][\s"]*(?={_SIGN})|\s"*(?={_SIGN}\S)')
_ADDED_INSIDE = re.compile(rf"""(?<=[,;|\s"])'(?={_SIGN})""")
COLUMNS = (
    "started", "game", "game id", "rounds", "player", "won", "status", "score", "net", "currency",
    "paid", "place",
)  # fmt: skip


class ResultRow(NamedTuple):
    """One player in one finished game."""

    started: datetime
    game_name: str
    game_id: str
    rounds: int
    player: str
    won: bool
    status: str
    score: int
    net: int
    cash: bool
    place: int

    def values(self, currency: str) -> tuple[datetime | str | int | Decimal, ...]:
        """List the row's value in each of `COLUMNS`."""
        return (
            self.started.replace(tzinfo=None, second=0),
            self.game_name,
            self.game_id,
            self.rounds,
            self.player,
            int(self.won),
            self.status,
            self.score,
            in_units(self.net, currency),
            currency,
            "cash" if self.cash else "tab",
            self.place,
        )


def text_cell(text: str) -> str:
    """Put an apostrophe, which says "this is text", before all that a spreadsheet would change."""
    text = _BEFORE_INNER_FORMULA.sub(r"\g<0>'", text)
    return f"'{text}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", text)) else text


def from_text_cell(cell: str) -> str:
    """Take off the apostrophes that `text_cell` has added, and no others."""
    text = _ADDED_INSIDE.sub("", cell)
    return next((one for one in (text.removeprefix("'"), text) if text_cell(one) == cell), cell)


def write_results(rows: Iterable[ResultRow], currency: str) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for row in rows:
        as_text = row._replace(game_id=text_cell(row.game_id), player=text_cell(row.player))
        writer.writerow((f"{row.started:%Y-%m-%d %H:%M}", *as_text.values(currency)[1:]))
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return out.getvalue().encode("utf-8-sig")
