from tests.cases import END, REDO, UNDO, entry, round_
from tests.serving import Table


def screens(send, names):
    def lost(*losers):
        return round_() | {"lowest": list(losers)}

    table = Table(send)
    redone = table.start(lost(names[0]), lost(names[1]), lost(names[0]), players=names)
    for change in (UNDO, UNDO, REDO):
        table.write(redone, change)
    cash = table.start(lost(names[0]), END, players=names, cash=True, rules={"token_value": 2500})
    hall, crowd = Table(send), [f"Player {number}" for number in range(200)]
    result = hall.start(entry("result", places=[[name] for name in crowd]), players=crowd)
    two = Table(send)
    bet = entry("bet", names[0], taker=names[1], on=names[0], amount=100)
    two.start(bet, lost(names[-1]), game="west-lansing", players=names)
    two.start(END, players=["Yan", "Zoe"])
    return {
        "a board with Redo": f"{table.page}/g/{redone}",
        "a win paid in cash": f"{table.page}/g/{cash}",
        "a result of 200": f"{hall.page}/g/{result}",
        "a result of 200 on a television": f"{hall.watch_page}/tv",
        "two games on a television": f"{two.watch_page}/tv",
    }
