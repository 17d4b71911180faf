"""The automatic backups of an SQLite database, and the way back to one after damage."""

import glob
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from scorekeeper.clock import now
from scorekeeper.refusal import Refusal
from scorekeeper.store.database.backup import copy_sqlite
from scorekeeper.store.database.file_damage import Damaged, check_pages, reading
from scorekeeper.store.database.partial_files import clear_abandoned

# Days too, or one evening's restarts would push out every backup from before a mistake.
LATEST, EARLIER_DAYS = 3, 3
# A backup must leave this much of the disk for the games themselves.
_SPARE_BYTES = 10 * 2**20
_STAMP = "%Y%m%d-%H%M%S"


def folder_for(file: Path) -> Path:
    return file.with_name("backups")


def automatic_backups(file: Path) -> list[Path]:
    """List the automatic backups beside this database file, newest first."""
    pattern = f"{glob.escape(file.stem)}-{'[0-9]' * 8}-{'[0-9]' * 6}.sqlite3"
    return sorted(folder_for(file).glob(pattern), reverse=True)


def back_up_if_due(file: Path, seconds_apart: int = 0) -> None:
    """Back up a database that has changed and has a table, then delete its surplus backups."""
    clear_abandoned(folder_for(file))
    changed_at, earlier = file.stat().st_mtime_ns, automatic_backups(file)
    # Those that a wrong clock has dated ahead must not stand in for the newest.
    newest = next((one for one in earlier if _made_at(one) <= now()), None)
    if newest and (
        newest.stat().st_mtime_ns == changed_at or now() - _made_at(newest) < seconds_apart
    ):
        return
    with naming_the_way_back(file):
        with reading(file) as database:
            if not database.execute("SELECT 1 FROM tables").fetchone():
                return
        folder_for(file).mkdir(exist_ok=True)
        if shutil.disk_usage(folder_for(file)).free < file.stat().st_size + _SPARE_BYTES:
            raise Refusal("no_room_for_backup")
        if _named(file, now()).exists():
            # After a quick restart. A name dated ahead would be in the way of the next.
            time.sleep(1)
        target = _named(file, now())
        copy_sqlite(file, target)
    os.utime(target, ns=(changed_at, changed_at))
    # If the database was lost and begun afresh, the old one's backups are all that is left of it.
    keys = _keys_in(target)
    _thin_out([target, *(one for one in earlier if keys & _keys_in(one))])


@contextmanager
def naming_the_way_back(file: Path) -> Iterator[None]:
    """Turn damage found in this block into a refusal that names the latest sound backup."""
    try:
        yield
    except Damaged as damage:
        before_upgrades = folder_for(file).glob("schema-*.sqlite3")
        found = [*automatic_backups(file), *before_upgrades]
        found.sort(key=lambda one: one.stat().st_mtime, reverse=True)
        if backup := next(filter(_is_sound, found), None):
            raise Refusal("go_back", path=str(file), reason=damage, backup=str(backup)) from None
        raise Refusal("no_way_back", path=str(file), reason=damage) from None


def _named(file: Path, at: int) -> Path:
    return folder_for(file) / f"{file.stem}-{datetime.fromtimestamp(at, UTC):{_STAMP}}.sqlite3"


def _made_at(backup: Path) -> int:
    return int(datetime.strptime(backup.stem[-15:], _STAMP).replace(tzinfo=UTC).timestamp())


def _keys_in(backup: Path) -> set[str]:
    """Read the host's and the tables' keys. Backups that share one are of the same database."""
    with suppress(Refusal), reading(backup) as database:
        keys = database.execute("SELECT host_key FROM server UNION SELECT key FROM tables")
        return {key for (key,) in keys}
    return set()


def _thin_out(newest_first: list[Path]) -> None:
    days = {_day(one) for one in newest_first[:LATEST]}
    room = len(days) + EARLIER_DAYS
    for backup in newest_first[LATEST:]:
        if _day(backup) in days or len(days) == room:
            backup.unlink(missing_ok=True)
        else:
            days.add(_day(backup))


def _day(backup: Path) -> int:
    return _made_at(backup) // (24 * 60 * 60)


def _is_sound(backup: Path) -> bool:
    with suppress(Refusal), reading(backup) as database:
        check_pages(database)
        return True
    return False
