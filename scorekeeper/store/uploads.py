"""A file that waits between the preview of a merge and the keeper's answer."""

from sqlalchemy import delete, insert, select, update

from scorekeeper.clock import now
from scorekeeper.refusal import Missing
from scorekeeper.store.access import new_key
from scorekeeper.store.database.connection import run
from scorekeeper.store.models import Upload

_SECONDS_TO_ANSWER = 24 * 60 * 60


def add_upload(table_id: int, body: bytes) -> str:
    """Store a file in place of the table's last, so that none pile up. Returns its token."""
    abandoned = Upload.at < now() - _SECONDS_TO_ANSWER
    run(delete(Upload).where((Upload.table_id == table_id) | abandoned))
    token = new_key()
    run(insert(Upload).values(table_id=table_id, token=token, body=body, at=now()))
    return token


def read_upload(table_id: int, token: str) -> bytes:
    theirs = select(Upload.body).where(Upload.table_id == table_id, Upload.token == token)
    body: bytes | None = run(theirs).scalar()
    if body is None:
        raise Missing("upload_gone")
    return body


def drop_upload(table_id: int) -> None:
    run(delete(Upload).where(Upload.table_id == table_id))


def empty_upload(table_id: int, token: str) -> None:
    run(update(Upload).where(Upload.table_id == table_id, Upload.token == token).values(body=b""))
