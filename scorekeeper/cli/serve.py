"""`scorekeeper serve`."""

import io
import os
from contextlib import nullcontext
from pathlib import Path

import click

from scorekeeper.cli import options


@click.command()
@options.host
@options.port
@options.data_dir
def serve(host: str, port: int, data_dir: Path) -> None:
    """Migrate the database and serve, printing the host's link and its QR code."""
    # Imported here, so that the commands that need no server start quickly.
    import segno

    from scorekeeper.server import listening, safekeeping
    from scorekeeper.server.addresses import listening_url
    from scorekeeper.server.application import served_app
    from scorekeeper.server.logs import keep_keys_out_of_logs
    from scorekeeper.server.proxies import Proxies
    from scorekeeper.store.access import host_key
    from scorekeeper.store.database.automatic_backups import automatic_backups
    from scorekeeper.store.database.connection import database_url, sqlite_file

    config = options.config_for(data_dir, host)
    proxies = Proxies(os.environ.get("SCOREKEEPER_TRUSTED_PROXY", ""))
    # The port first: if another copy holds it, its data is best left alone.
    with listening.listen(host, port) as listener:
        keep_keys_out_of_logs()
        file = sqlite_file(database_url(config))
        if file and safekeeping.make_or_check(file) and (earlier := automatic_backups(file)):
            click.echo(f"The database was gone, so this is a new one. Last backup: {earlier[0]}")
        app = served_app(config)
        origin = config.public_url or listening_url(host, listener.getsockname()[1])
        with app.app_context():
            link = f"{origin}/host/{host_key()}"
        code = io.StringIO()
        segno.make(link, micro=False).terminal(code, compact=True, border=2)
        click.echo(f"Data folder: {config.data_dir}")
        if config.database_url:
            click.echo("Database: the one in SCOREKEEPER_DATABASE_URL")
        click.echo(f"Host's link: {link}")
        click.echo(code.getvalue())
        click.echo("Point your phone at the code. It opens every table, so it is for you alone.")
        click.echo("Press Ctrl+C to stop.")
        with safekeeping.backing_up(file) if file and config.automatic_backups else nullcontext():
            listening.serve(app, listener, proxies)
