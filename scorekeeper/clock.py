"""The time now, and the way between stored seconds, files' ISO 8601 and the local time."""

import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

# A longer break between games ends a night.
NIGHT_GAP = 6 * 60 * 60


def milliseconds() -> int:
    return int(time.time() * 1000)


def now() -> int:
    return milliseconds() // 1000


def seconds(moment: str, zone: str = "") -> int:
    """Read an ISO 8601 time. One that names no zone is in this one, or else in the machine's."""
    read = datetime.fromisoformat(moment)
    return int(read.replace(tzinfo=read.tzinfo or _zone(zone)).timestamp())


def iso(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).isoformat()


def local(at: int, zone: str) -> datetime:
    """Convert a stored time to a table's zone, or to the machine's if that is empty."""
    return datetime.fromtimestamp(at, UTC).astimezone(_zone(zone))


def _zone(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name else None
