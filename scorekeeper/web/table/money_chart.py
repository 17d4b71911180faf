"""Money won and lost over time, for the table's page and for each player's."""

from functools import partial
from itertools import groupby

from scorekeeper.store.games import totals
from scorekeeper.store.roster import Roster
from scorekeeper.web.shared.charts import Chart, line_chart
from scorekeeper.web.shared.context import access, table_time
from scorekeeper.wording.amounts import round_amount_text
from scorekeeper.wording.dates import date_text
from scorekeeper.wording.phrases import _


def money_chart(names: dict[int, str]) -> Chart | None:
    results = totals.nets_in_order(list(names))
    if not any(result[-1] for result in results):
        return None
    series = {player_id: [0] for player_id in names}
    for _game_pk, game in groupby(results, key=lambda result: result[1]):
        nets = {player_id: net for *_when, player_id, net in game}
        for player_id, running in series.items():
            running.append(running[-1] + nets.get(player_id, 0))
    return line_chart(
        _("Money won and lost, game by game"),
        {names[player_id]: running for player_id, running in series.items()},
        partial(round_amount_text, currency=access().currency),
        (date_text(table_time(results[0][0])), date_text(table_time(results[-1][0]))),
        {one.name: one.colour for one in Roster(access().table_id).people.values()},
    )
