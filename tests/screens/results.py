from tests.cases import entry
from tests.serving import Table


def screens(send, names):
    table = Table(send)
    waiting = f"{table.page}/g/{table.start(players=names)}"
    result = entry("result", places=[[name] for name in names], nets={names[0]: 5, names[1]: -5})
    finished = f"{table.page}/g/{table.start(result, players=names)}"
    return {
        "a new result": f"{table.page}/results/new",
        "entering a result": f"{waiting}/result",
        "correcting a result": f"{finished}/result",
        "a game that is only a result": finished,
        "the sheet of a result": f"{finished}/sheet",
        "a game's date": f"{finished}/date",
        "giving a life": f"{waiting}/entries/new/rebuy",
    }
