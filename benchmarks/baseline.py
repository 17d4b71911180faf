"""A bare Flask route that commits a row, on Scorekeeper's own server and database settings."""

import sys
from pathlib import Path

from flask import Flask, render_template
from jinja2 import DictLoader
from sqlalchemy import text

from scorekeeper.config import Config
from scorekeeper.server import listening
from scorekeeper.server.logs import keep_keys_out_of_logs
from scorekeeper.server.proxies import Proxies
from scorekeeper.store.database.connection import attach, database_url, db

app = Flask(__name__)
app.jinja_loader = DictLoader(
    {"small.html": "<h1>{{ title }}</h1>{% for n in range(6) %}<p>{{ n }}</p>{% endfor %}"}
)


@app.post("/commit")
def commit() -> str:
    db.session.execute(text("INSERT INTO lines (body) VALUES ('a round')"))
    db.session.commit()
    return render_template("small.html", title="Baseline")


def main(folder: Path) -> None:
    folder.mkdir()
    attach(app, database_url(Config(folder)))
    with app.app_context():
        db.session.execute(text("CREATE TABLE lines (id INTEGER PRIMARY KEY, body TEXT)"))
        db.session.commit()
    listener = listening.listen("127.0.0.1", 0)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    keep_keys_out_of_logs()
    listening.serve(app, listener, Proxies())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
