"""Damage to the database itself, below the level of any game."""

from sqlalchemy import func, select, text

from scorekeeper.store.database import db, run
from scorekeeper.store.models import Game, Server, Write


def damage() -> list[str]:
    faults = []
    if db.engine.dialect.name == "sqlite":
        reports = run(text("PRAGMA integrity_check")).scalars()
        faults += [
            f"The database file is damaged: {report}." for report in reports if report != "ok"
        ]
        orphaned = {row[0] for row in run(text("PRAGMA foreign_key_check"))}
        faults += [f"Rows of “{table}” point to rows that are gone." for table in sorted(orphaned)]
    if not run(select(Server.host_key)).first():
        faults.append("The host's key is gone.")
    gapped = select(Game.public_id).join(Write).group_by(Game.id)
    gapped = gapped.having(func.max(Write.sequence) != func.count())
    return faults + [f"Game {game_id} has a gap in its log." for game_id in run(gapped).scalars()]
