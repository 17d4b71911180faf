"""Between the ISO 8601 of files and the seconds that are stored."""

from datetime import UTC, datetime


def seconds(moment: str) -> int:
    """A time without a zone is the server's local time."""
    return int(datetime.fromisoformat(moment).timestamp())


def iso(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()


def local(at: int) -> datetime:
    """In the server's time zone, which at a card table is the players' own."""
    return datetime.fromtimestamp(at, UTC).astimezone()


def date_text(at: int) -> str:
    moment = local(at)
    return f"{moment.day} {moment:%b %Y}"
