"""Rows as CSV that a spreadsheet opens properly."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal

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


def text_cell(text: str) -> str:
    """A leading apostrophe is how a spreadsheet is told "this is text"."""
    return f"'{text}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", text)) else text


def csv_bytes(rows: Iterable[Sequence[str | int | Decimal]]) -> bytes:
    out = io.StringIO()
    # Quoting every text keeps a semicolon from splitting a name where that is the separator.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    return out.getvalue().encode("utf-8-sig")
