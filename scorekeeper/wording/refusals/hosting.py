"""What goes wrong with a database, a folder or a port. `detail` is the system's own reason."""

from scorekeeper.wording.phrases import Phrase, Plural
from scorekeeper.wording.setting_words import Words

SENTENCES: dict[str, Words] = {
    "not_a_flag": Phrase("{name} must be true or false, not {given}."),
    "public_url": Phrase(
        "SCOREKEEPER_PUBLIC_URL must be an address with no path, "
        "such as https://cards.example.org, not {given}."
    ),
    "trusted_proxy": Phrase(
        "SCOREKEEPER_TRUSTED_PROXY must list addresses, networks or host names, not {given}."
    ),
    "no_stream_now": Phrase("This table cannot be followed live just now: try again later."),
    "upload_not_taken": Phrase(
        "The server is busy with other uploads, or this one took too long: try again in a minute."
    ),
    "disk_nearly_full": Phrase(
        "The server's disk is nearly full, so nothing was added. Games can go on. "
        "Ask the host to make room, then try again."
    ),
    "not_a_database_url": Phrase("SCOREKEEPER_DATABASE_URL is not a database address."),
    "database_unsupported": Phrase(
        "SCOREKEEPER_DATABASE_URL must name a PostgreSQL database or an SQLite file."
    ),
    "driver_missing": Phrase(
        "PostgreSQL needs its driver: install Scorekeeper's “postgres” extra."
    ),
    "database_not_utf8": Phrase(
        "This PostgreSQL database cannot hold every name: create it as UTF8."
    ),
    "no_database": Phrase("There is no database at {path}: check --data-dir, or serve once first."),
    "database_empty": Phrase("The database {path} holds no Scorekeeper data."),
    "database_unopened": Phrase("The database {path} cannot be opened: {detail}."),
    "database_unreadable": Phrase("The database cannot be read: {detail}."),
    "database_unwritable": Phrase("The database {path} cannot be written to: {detail}."),
    "database_newer": Phrase(
        "This database was written by a newer Scorekeeper, and has been left untouched: "
        "update Scorekeeper to open it."
    ),
    "upgrade_breaks_links": Phrase(
        "The upgrade would have broken links between rows, so it was not made."
    ),
    "folder_is_a_file": Phrase(
        "The data folder {path} cannot be written to (it is a file): "
        "choose another with --data-dir."
    ),
    "folder_unwritable": Phrase(
        "The data folder {path} cannot be written to ({detail}): choose another with --data-dir."
    ),
    "backup_exists": Phrase("{path} already exists: choose another name."),
    "backup_unwritten": Phrase("The backup {path} could not be written: {detail}."),
    "no_room_for_backup": Phrase("The disk is too full for a backup."),
    "backup_needs_pg_dump": Phrase("This database is PostgreSQL: back it up with pg_dump."),
    "pg_dump_failed": Phrase(
        "pg_dump could not back up the database before its upgrade ({detail}): back it up "
        "yourself, then start once with SCOREKEEPER_MIGRATION_BACKUP=false."
    ),
    "sqlite_too_old": Phrase(
        "This Python has SQLite {version}, and Scorekeeper needs {oldest} or later: "
        "use a newer Python, or PostgreSQL."
    ),
    "journal_unplayed": Phrase(
        "The database {path} was stopped in the middle of a write, and is read-only here: "
        "copy it with its “-journal” file to a folder that can be written to."
    ),
    "file_damaged": Phrase("SQLite reports: {detail}."),
    "file_emptied": Phrase("The file is empty."),
    "file_cut_short": Plural(
        "Its last {count} byte is missing.", "Its last {count} bytes are missing."
    ),
    "file_blanked": Phrase("Part of a row of “{name}” is blank."),
    "go_back": Phrase(
        "The database {path} is damaged. {reason} To go back to the latest sound backup, stop "
        "Scorekeeper, move the database and any “-journal” file beside it away, and copy "
        "{backup} into its place."
    ),
    "no_way_back": Phrase(
        "The database {path} is damaged. {reason} There is no automatic backup. Stop Scorekeeper "
        "and move the database and any “-journal” file beside it away. Then copy a backup of "
        "your own into its place, or start afresh and import your tables' exports."
    ),
    "rows_orphaned": Phrase("Rows of “{name}” point to rows that are gone."),
    "host_key_gone": Phrase("The host's key is gone."),
    "log_gap": Phrase("Game {game} has a gap in its log."),
    "at_table": Phrase("Table {given}: {reason}"),
    "game_unplayable": Phrase("Game {game} cannot be read. {reason}"),
    "game_unreadable": Phrase("Game {game} cannot be read ({detail})."),
    "summary_differs": Phrase("Game {game} has a summary that differs from its log."),
    "results_differ": Phrase("Game {game} has results that differ from its log."),
    "nets_unbalanced": Phrase("Game {game} has nets that do not add up to zero."),
    "balances_unbalanced": Phrase("The balances do not add up to zero."),
    "plan_unclear": Phrase("The suggested payments do not clear the balances."),
    "port_in_use": Phrase(
        "Port {port} is already in use: stop what uses it, or choose another with --port."
    ),
    "cannot_listen": Phrase("Scorekeeper cannot listen on {host}, port {port}: {detail}."),
}
