"""Limits on how fast one address can make tables, send large files, or try codes."""

from sqlalchemy import delete, func, insert, select

from scorekeeper.clock import now
from scorekeeper.refusal import TooMany
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Attempt

NEW_TABLES_A_MINUTE = UPLOADS_A_MINUTE = 60


def count_new_table(address: str) -> None:
    if not count_attempt(address, NEW_TABLES_A_MINUTE):
        raise TooMany("too_many_tables", most=NEW_TABLES_A_MINUTE)


def check_new_table_rate(address: str) -> None:
    """Refuse early, before a file is read. `count_new_table` decides, under the server's lock."""
    if _lately(address) >= NEW_TABLES_A_MINUTE:
        raise TooMany("too_many_tables", most=NEW_TABLES_A_MINUTE)


def count_upload(address: str) -> None:
    if not count_attempt(f"upload {address}", UPLOADS_A_MINUTE):
        raise TooMany("too_many_uploads", most=UPLOADS_A_MINUTE)


def count_attempt(who: str, most_a_minute: int) -> bool:
    """Count one more attempt if it is within the limit, and return whether it was."""
    run(delete(Attempt).where(Attempt.at <= now() - 60))
    if _lately(who) >= most_a_minute:
        return False
    run(insert(Attempt).values(address=who, at=now()))
    return True


def _lately(who: str) -> int:
    theirs = select(func.count()).where(Attempt.address == who, Attempt.at > now() - 60)
    count: int = run(theirs).scalar_one()
    return count
