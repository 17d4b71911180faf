from tests.serving import Table
from tests.tournaments import Cup, result


def seated_by_four(names):
    """Seat by hand, since lots would give other screens each time."""
    tables = -(-len(names) // 4)
    return [names[table::tables] for table in range(tables)]


def screens(send, names):
    table = Table(send)
    entrants = [*names, *(f"Guest {letter}" for letter in "ABCDEF")]
    fresh = Cup(table, "fresh", entrants=entrants, fee=500)
    over = Cup(Table(send), name=names[0], entrants=entrants, sittings=1, prizes=[5000, 3000])
    over.play(seated_by_four(entrants))
    cup = Cup(table, name=names[0], entrants=entrants, fee=500, prizes=[5000, 3000, 2000])
    cup.play(seated_by_four(entrants))
    cup.write("withdraw", player=names[1])
    games = cup.draw(seated_by_four([names[0], *entrants[:1:-1]]))
    cup.write("enter", player="Late")
    cup.write("paid", player=names[0], paid=True)
    seated = [table.state(game)["players"][0]["name"] for game in games]
    table.write(games[0], result(seated[0]))
    table.write(games[1], {"type": "round", "lowest": [seated[1]]})
    found = {
        f"tournament{path.replace('/', ' ')}": cup.page + path
        for path in (
            "", "?names=1", "/standings", "/entrants", "/log", "/swap", "/settings", "/rules",
            "/tables/1", "/print", "/print/seating", "/print/cards", "/print/slips",
            "/print/standings",
        )
    }  # fmt: skip
    return found | {
        "new tournament": "/new/tournament",
        "tournaments": f"{table.page}/tournaments",
        "table with a tournament": table.page,
        "tournament before its draw": f"{fresh.page}/entrants",
        "group with no game": f"/t/{fresh.group_key(1)}/now",
        "tournament game over": f"{table.page}/g/{games[0]}",
        "tournament on a tv": f"{table.watch_page}/tv",
        "tournament over": f"{over.page}/standings",
        "tournament decider": f"{over.page}/decider",
        "tournament podium on a tv": f"{over.table.watch_page}/tv",
    }
