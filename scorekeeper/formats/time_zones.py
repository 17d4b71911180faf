"""IANA's names for time zones. They are tzdata's, so that every system knows the same ones."""

from functools import cache
from importlib.resources import files

from scorekeeper.refusal import Refusal


def known_zone(typed: str) -> str:
    """Return a zone's name as IANA spells it, or nothing if there is no such zone."""
    return _zones().get(typed.strip().lower(), "")


def check_time_zone(typed: str) -> str:
    """Return a zone's IANA name, or refuse it. Empty stands for the machine's own zone."""
    if typed and not known_zone(typed):
        raise Refusal("no_time_zone", field="time_zone", given=typed)
    return typed and known_zone(typed)


def zones_on_offer() -> list[str]:
    """List the time zones of every country, without their older names."""
    rows = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8").splitlines()
    return ["UTC", *(row.split("\t")[2] for row in rows if not row.startswith("#"))]


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in (files("tzdata") / "zones").read_text("utf-8").split()}
