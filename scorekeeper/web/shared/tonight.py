"""The latest night at a table, and what each player made of it."""

from typing import NamedTuple

from scorekeeper.store.games import listings, totals
from scorekeeper.web.shared.context import table_time
from scorekeeper.wording.dates import day_text
from scorekeeper.wording.phrases import _

MOST_LISTED = 8


class Tonight(NamedTuple):
    # False once the night is over, and is only the last one played.
    current: bool
    started_at: int
    finished: int
    with_cash: bool
    nets: dict[int, int]

    @property
    def title(self) -> str:
        return _("Tonight") if self.current else day_text(table_time(self.started_at))


def tonight(table_id: int) -> Tonight | None:
    night = listings.latest_night(table_id)
    if night is None:
        return None
    nets, with_cash = totals.nets(table_id, night.started_at)
    best_first = dict(sorted(nets.items(), key=lambda item: -item[1]))
    finished = listings.count_finished(table_id, night.started_at)
    return Tonight(night.current, night.started_at, finished, with_cash, best_first)
