"""A table's results as files for a spreadsheet."""

from scorekeeper.clock import local
from scorekeeper.formats.amounts import in_units
from scorekeeper.formats.results_csv import COLUMNS, ResultRow, write_results
from scorekeeper.formats.spreadsheets.workbook import Page, write_workbook
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games import listings
from scorekeeper.store.games.standings import Period, read_standings
from scorekeeper.store.parts import payments
from scorekeeper.store.roster import Roster
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.languages import ENGLISH, read_by

_OF_STANDINGS = ("rank", "player", "points", "nights", "games", "wins", "net")


def export_csv(access: Access) -> bytes:
    rows = read_steadily(access.table_id, lambda: _result_rows(access))
    return write_results(rows, access.currency)


def export_workbook(access: Access) -> bytes:
    return write_workbook(read_steadily(access.table_id, lambda: _pages(access)), access.currency)


def _pages(access: Access) -> list[Page]:
    table_id, currency = access.table_id, access.currency
    results = [row.values(currency) for row in _result_rows(access)]
    standings = [
        (
            one.rank,
            person.name,
            one.points,
            len(one.by_night),
            one.games,
            one.wins,
            in_units(one.net, currency),
        )
        for person, one in read_standings(table_id, Period()).rows
    ]
    owed = payments.balances(table_id)
    balances = [
        (name, in_units(owed[player_id], currency), currency)
        for player_id, name in Roster(table_id).names.items()
    ]
    return [
        Page("Results", COLUMNS, results),
        Page("Standings", _OF_STANDINGS, standings),
        Page("Balances", ("player", "balance", "currency"), balances),
    ]


def _result_rows(access: Access) -> list[ResultRow]:
    games, names = listings.finished_games(access.table_id), Roster(access.table_id).every_name
    # The file is the same whoever asks for it, since formulas may look for a game by its name.
    with read_by(ENGLISH):
        titles = {preset: words.name() for preset, words in GAMES.items()}
    return [
        ResultRow(
            local(game.started_at, access.time_zone),
            titles[game.preset],
            game.id,
            game.summary.rounds,
            names[seat.player_id],
            seat.won,
            seat.status,
            seat.score,
            seat.net,
            game.summary.cash,
            seat.place,
        )
        for game in reversed(games)
        for seat in game.summary.seats
    ]
