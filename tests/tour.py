"""Tables that put every screen into its usual, its crowded and its empty state."""

import importlib
import pkgutil
import re
from datetime import UTC, datetime, timedelta

from tests import screens as features
from tests.cases import END, entry, round_
from tests.serving import Table

SIX = ["Ann", "Bob", "Cat", "Dan", "Eve", "Gran"]
AWKWARD = [
    "W" * 40,
    "<script>alert(1)</script>",
    "محمد عبد الرحمن",
    "🃏🎲 Zoë 👩‍👩‍👧",
    "漢" * 40,
    "Maximiliana Featherstonehaugh-Cholmondel",
    '"O\'Neil" & {{co}}',
    "=1+1",
    *["Ida", "Jo", "Kit", "Lou"],
]
TABLE_PAGES = (
    "", "/new", "/new/scat", "/money", "/money/pay", "/share", "/history", "/history?thrown",
    "/standings", "/trend", "/players", "/files", "/settings", "/delete", "/sync",
    "/tv", "/pair", "/money/wallets", "/money/links",
)  # fmt: skip
OPEN_PAGES = (
    "/", "/new/scat", "/new/stop-the-bus", "/new/no-elimination", "/rules", "/rules/switch",
    "/rules/hose-abe", "/rules/schwimmen/first-time", "/rules/stop-the-bus/first-time",
    "/hand?cards=9C+8C+7C&players=2",
    "/import", "/tv", "/nowhere", "/hand", "/hand?cards=AH+QH+10S&widow=8D+KC+6H&game=thirty-one",
    "/hand?cards=AD+2C+3C&against=AH+KH+JH&game=stop-the-bus", "/hand?cards=AH+AH+joker",
)  # fmt: skip


def open_screens(server_host_path):
    return {f"open{path}": path for path in OPEN_PAGES} | {"open/host": server_host_path}


def empty_screens(send):
    table = Table(send, "New table")
    return {f"empty{path}": table.page + path for path in TABLE_PAGES}


def feature_screens(send, label, names):
    """Gather what each module in tests/screens lists."""
    screens = {}
    for feature in pkgutil.iter_modules(features.__path__):
        listed = importlib.import_module(f"{features.__name__}.{feature.name}").screens(send, names)
        screens |= {f"{label}/{feature.name}/{name}": path for name, path in listed.items()}
    return screens


def played_screens(send, label, names):
    table = Table(send, names[0] if names is AWKWARD else "Fridays")
    first, second, last = names[0], names[1], names[-1]
    stakes = {"token_value": 25}

    def lost(name, **told):
        return round_(**told) | {"lowest": [name]}

    def won(name):
        return {"type": "round", "highest": [name]}

    for week in (3, 2, 1):
        started = (datetime.now(UTC) - timedelta(weeks=week)).isoformat()
        log = [won(names[(week * turn) % len(names)]) for turn in range(5)]
        table.start(*log, END, game="banking", players=names, rules=stakes, started=started)
    bet = entry("bet", last, taker=first, on=second, amount=250)
    knockouts = [lost(name, knocker=name) for name in [*names[2:], first] for _ in range(2)]
    done = table.start(bet, *knockouts, game="west-lansing", players=names)
    table.pay(first, second, 150)
    hands = {name: 20 + seat % 9 for seat, name in enumerate(names)} | {first: "AH KH 9H"}
    scat = [lost(first), round_(hands=hands), *[lost(last, knocker=second)] * 2]
    scat += [lost(last, knocker=second), *[lost(names[-2])] * 4] if len(names) > 2 else []
    games = {
        "pot": table.start(won(first), game="thirty-one", players=names, rules=stakes),
        "points": table.start(
            won(first) | {"lowest": [last]}, game="no-elimination", players=names
        ),
        "fire": table.start(game="schwimmen", players=names[:9]),
        "brag": table.start(game="stop-the-bus", players=names),
        "bets": table.start(
            bet, *knockouts[: 2 if len(names) > 2 else 1], game="west-lansing", players=names
        ),
        "scat": table.start(*scat, players=names, rules=stakes),
    }
    table.write(
        games["scat"], entry("correct", index=1, entry=lost(first, knocker=second, note="A note"))
    )
    game = f"/g/{games['scat']}"
    player = send("GET", f"{table.page}/players").data.decode().split("/players/")[1].split('"')[0]
    paths = {path: path for path in TABLE_PAGES}
    paths |= {f"/board-{name}": f"/g/{game_id}" for name, game_id in games.items()}
    paths |= {
        "/board-done": f"/g/{done}",
        "/sheet-done": f"/g/{done}/sheet?history=1",
        "/hands-brag": f"/g/{games['brag']}/hands",
        "/bet": f"/g/{games['bets']}/entries/new/bet",
        "/player": f"/players/{player}",
        "/player-edit": f"/players/{player}/edit",
        "/account": f"/money/{player}",
    }
    for path in (
        "sheet",
        "hands",
        "more",
        "away",
        "rules",
        "rules/first-time",
        "setup",
        "entries/2",
        "entries/1/before/round",
    ):
        paths[f"/{path}"] = f"{game}/{path}"
    for kind in ("join", "leave", "penalty", "dealer", "end"):
        paths[f"/{kind}"] = f"{game}/entries/new/{kind}"
    screens = {label + name: table.page + path for name, path in paths.items()}
    watched = {"": "", "/board": game, "/done": f"/g/{done}", "/money": "/money"}
    screens |= {f"{label}/watch{name}": table.watch_page + path for name, path in watched.items()}
    screens |= {label + name: path for name, path in money_screens(table, done).items()}
    screens |= feature_screens(send, label, names)
    return screens | {label + name: path for name, path in question_screens(table, game).items()}


def money_screens(table, done):
    """With a wallet and pay links, at one copy of the table in dollars and one in euros."""
    export, screens = table.export(), {"/settled": f"{table.page}/g/{done}/settled/undo"}
    names = [player["name"] for player in export["players"]]
    export["wallets"] = [{"holder": names[0], "members": names[2:4]}]
    for player in export["players"]:
        player["pay"] = dict.fromkeys(("paypal", "venmo", "cash_app"), "W" * 20)
        player["pay"]["iban"] = "MT84MALT011000012345MTLCAST001S"
    for currency in ("USD", "EUR"):
        export["table"]["currency"] = currency
        copy = Table(table.send, keys=table.call("POST", "/api/v1/imports", export, 201))
        screens[f"/money-{currency}"] = money = f"{copy.page}/money"
    transfer = re.search(r'href="([^"]*/transfer[^"]*)"', table.send("GET", money).data.decode())[1]
    payee = transfer.partition("/transfer")[0]
    return screens | {
        "/transfer": transfer,
        "/handles": f"{payee}/links",
        "/wallet": f"{payee}/wallet",
        "/wallets": f"{money}/wallets",
    }


def question_screens(table, game):
    """At a copy of the table that has met another, which had done some of the same things."""
    export, game_id = table.export(), game.removeprefix("/g/")
    names = table.file(game_id)["players"]
    copies = [
        Table(table.send, keys=table.call("POST", "/api/v1/imports", export, 201)) for _ in "ab"
    ]
    for copy, loser in zip(copies, names, strict=False):
        copy.pay(names[0], names[1], 5)
        copy.write(game_id, entry("undo"))
        copy.write(
            game_id, entry("correct", index=1, entry=round_() | {"lowest": [loser], "note": loser})
        )
    here, there = copies
    here.call("POST", f"{here.api}/merges", there.export())
    other = next(one["file"]["id"] for one in here.export()["games"] if "version_of" in one)
    paths = {"board": game, "other": f"/g/{other}", "money": "/money", "history": "/history"}
    return {f"/question-{name}": here.page + path for name, path in paths.items()}
