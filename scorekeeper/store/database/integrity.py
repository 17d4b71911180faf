"""Rows that are missing, below the level of any game. `file_damage` looks at the file."""

from sqlalchemy import func, select, text

from scorekeeper.refusal import Refusal
from scorekeeper.store.database.connection import db, run
from scorekeeper.store.models import Game, Server, Write


def damage() -> list[Refusal]:
    faults = []
    if db.engine.dialect.name == "sqlite":
        orphaned = {row[0] for row in run(text("PRAGMA foreign_key_check"))}
        faults += [Refusal("rows_orphaned", name=table) for table in sorted(orphaned)]
    if not run(select(Server.host_key)).first():
        faults.append(Refusal("host_key_gone"))
    gapped = select(Game.public_id).join(Write).group_by(Game.id)
    gapped = gapped.having(func.max(Write.sequence) != func.count())
    return faults + [Refusal("log_gap", game=game_id) for game_id in run(gapped).scalars()]
