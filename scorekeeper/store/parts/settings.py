"""A table's settings."""

from msgspec.structs import asdict

from scorekeeper.copies.facts import values_of
from scorekeeper.copies.merge import SETTINGS
from scorekeeper.formats.table_file import TableSettings
from scorekeeper.store import items, tables
from scorekeeper.store.access import full_access
from scorekeeper.store.parts.part import Part


def set_settings(table_id: int, **settings: object) -> None:
    """Stamp only those that differ, so that another copy's change to the others still counts."""
    before = asdict(full_access(table_id).settings)
    if changed := {name: value for name, value in settings.items() if value != before[name]}:
        items.set_facts(table_id, SETTINGS, changed)
        _derive(table_id)


def _derive(table_id: int) -> bool:
    facts = items.facts_of(table_id, SETTINGS.kind)[SETTINGS.id]
    tables.set_table(table_id, **asdict(values_of(facts, TableSettings)))
    return True


PART = Part(SETTINGS.kind, (), _derive)
