"""Televisions that are waiting to be given a table. Each shows a code, for a keeper to type."""

import secrets
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from scorekeeper.clock import now
from scorekeeper.store.access import new_key
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Screen

CODE_MINUTES = 10
_CODE_LENGTH = 6
# None that can be taken for another from across a room.
_CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY34679"
_WAITING = select(Screen.secret, Screen.code, Screen.watch_key)


class Waiting(NamedTuple):
    # Only the television has this, so that seeing its code gives nobody the table.
    secret: str
    code: str
    watch_key: str | None


def waiting_screen(secret: str) -> Waiting | None:
    row = run(_WAITING.where(Screen.secret == secret, Screen.until > now())).first()
    return None if row is None else Waiting(*row)


def add_screen() -> Waiting:
    run(delete(Screen).where(Screen.until <= now()))
    while True:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        if not run(_WAITING.where(Screen.code == code)).first():
            break
    screen = Waiting(new_key(), code, None)
    run(insert(Screen).values(**screen._asdict(), until=now() + CODE_MINUTES * 60))
    return screen


def give_table(code: str, watch_key: str) -> bool:
    """Whether a television is showing that code, and has no other table."""
    if not set(code) <= set(_CODE_LETTERS):
        return False
    free = Screen.watch_key.is_(None) | (Screen.watch_key == watch_key)
    showing = update(Screen).where(Screen.code == code, Screen.until > now(), free)
    return bool(run(showing.values(watch_key=watch_key)).rowcount)


def remove_screen(secret: str) -> None:
    run(delete(Screen).where(Screen.secret == secret))
