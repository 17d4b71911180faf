"""`scorekeeper tables`, `check` and `backup`.

The database layers are imported inside each, so that the other commands start quickly.
"""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from scorekeeper.cli import options
from scorekeeper.config import Config
from scorekeeper.refusal import Refusal
from scorekeeper.wording.refusals import sentence


@click.command()
@options.data_dir
@options.host
@options.port
@click.option(
    "--new-host-link", is_flag=True, help="Replace the host's link; the old one stops working."
)
def tables(data_dir: Path, host: str, port: int, new_host_link: bool) -> None:
    """List the tables with their links."""
    from scorekeeper.actions.tables import replace_host_link
    from scorekeeper.server.addresses import listening_url
    from scorekeeper.store.access import every_table, host_key

    config = options.config_for(data_dir)
    origin = config.public_url or listening_url(host, port)
    with _opened(config, to_write=new_host_link):
        if new_host_link:
            replace_host_link()
        click.echo(f"Host's link: {origin}/host/{host_key()}")
        found = every_table()
    for table in found:
        click.echo(f"\n{table.name}")
        click.echo(f"  keeper  {origin}/t/{table.key}\n  watch   {origin}/t/{table.watch_key}")
    if not found:
        click.echo("There are no tables yet.")


@click.command()
@options.data_dir
def check(data_dir: Path) -> int:
    """Replay every game, and check its summary and that the money adds up."""
    from scorekeeper.actions.upkeep import check_everything

    with _opened(options.config_for(data_dir)):
        table_count, game_count, faults = check_everything()
    for fault in faults:
        click.echo(sentence(fault))
    verdict = _counted(len(faults), "fault") if faults else "all is well"
    click.echo(
        f"Checked {_counted(game_count, 'game')} at {_counted(table_count, 'table')}: {verdict}."
    )
    return int(bool(faults))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@options.data_dir
def backup(file: Path, data_dir: Path) -> None:
    """Copy the SQLite database to FILE, even while serving."""
    from scorekeeper.store.database.automatic_backups import naming_the_way_back
    from scorekeeper.store.database.backup import copy_sqlite

    source = _existing_file(options.config_for(data_dir))
    if source is None:
        raise Refusal("backup_needs_pg_dump")
    with naming_the_way_back(source):
        copy_sqlite(source, file)
    click.echo(f"Backed up to {file}.")
    click.echo(f"To restore it, stop Scorekeeper, move {source}* away, and copy it to {source}.")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _existing_file(config: Config) -> Path | None:
    """Return the SQLite file, or None for PostgreSQL. A mistyped folder is refused."""
    from scorekeeper.store.database.connection import database_url, sqlite_file

    file = sqlite_file(database_url(config))
    if file and not file.is_file():
        raise Refusal("no_database", path=str(file))
    return file


@contextmanager
def _opened(config: Config, *, to_write: bool = False) -> Iterator[None]:
    """Open the database for a command, creating no schema and rebuilding no summary."""
    from flask import Flask
    from sqlalchemy.exc import DBAPIError

    from scorekeeper.store.database.automatic_backups import naming_the_way_back
    from scorekeeper.store.database.backup import copy_in_memory
    from scorekeeper.store.database.connection import attach, attach_copy, database_url, db
    from scorekeeper.store.database.migrate import migrate, migrate_copy

    app, file = Flask(__name__), _existing_file(config)
    try:
        with ExitStack() as stack:
            if file:
                with naming_the_way_back(file):
                    copy = stack.enter_context(closing(copy_in_memory(file)))
            if file and not to_write:
                attach_copy(app, copy)
                with app.app_context(), db.engine.begin() as connection:
                    migrate_copy(connection, file)
            else:
                migrate(config, create=False)
                attach(app, database_url(config))
            with app.app_context():
                yield
    except DBAPIError as error:
        raise Refusal("database_unreadable", detail=str(error.orig).splitlines()[0]) from None
