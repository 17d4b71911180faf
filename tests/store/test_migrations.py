import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

from scorekeeper.actions.upkeep import check_everything, rebuild_summaries
from scorekeeper.store.database.connection import FILE_NAME, db
from scorekeeper.store.database.migrate import MIGRATIONS, migrate
from scorekeeper.store.models import Base
from scorekeeper.wording.refusals import sentence
from tests.cases import END, refused, round_

NEXT = """
import sqlalchemy as sa
from alembic import op

revision = "next"
down_revision = "{head}"


def upgrade():
    rebuild = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("games", recreate=rebuild) as games:
        games.add_column(sa.Column("weather", sa.String()))
    {then}
"""


@pytest.fixture
def game(table):
    return table.start(round_(lowest="Ann"), END, rules={"token_value": 25})


def sql(app, statement):
    with app.app_context():
        result = db.session.execute(text(statement))
        found = result.scalar() if result.returns_rows else None
        db.session.commit()
    return found


def with_next_migration(app, tmp_path, then=""):
    folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    head = sql(app, "SELECT version_num FROM alembic_version")
    (folder / "versions" / "next.py").write_text(NEXT.format(head=head, then=then))
    return folder


def columns_of_games(app):
    with app.app_context():
        return {column["name"] for column in inspect(db.engine).get_columns("games")}


def test_the_migrations_build_what_the_models_describe(app):
    with app.app_context():
        assert (
            compare_metadata(MigrationContext.configure(db.session.connection()), Base.metadata)
            == []
        )


def test_a_migration_is_backed_up_first_and_keeps_child_rows(app, config, table, game, tmp_path):
    before = table.export()
    migrate(config)
    assert not (config.data_dir / "backups").exists()
    migrate(config, with_next_migration(app, tmp_path))
    assert "weather" in columns_of_games(app)
    assert table.export() == before
    [backup] = (config.data_dir / "backups").iterdir()
    if config.database_url:
        assert backup.read_bytes().startswith(b"PGDMP")
    else:
        with closing(sqlite3.connect(backup)) as copy:
            assert "weather" not in "".join(copy.iterdump())
            assert copy.execute("SELECT public_id FROM games").fetchall() == [(game,)]


def test_a_migration_that_fails_changes_nothing(app, config, table, game, tmp_path):
    with pytest.raises(ZeroDivisionError):
        migrate(config, with_next_migration(app, tmp_path, "1 / 0"))
    assert "weather" not in columns_of_games(app)
    assert table.state(game)["finished"]


def test_a_newer_schema_is_left_exactly_as_it_was(app, config):
    sql(app, "UPDATE alembic_version SET version_num = 'future'")
    file = config.data_dir / FILE_NAME
    before = None if config.database_url else file.read_bytes()
    with refused("newer Scorekeeper"):
        migrate(config)
    assert sql(app, "SELECT version_num FROM alembic_version") == "future"
    assert config.database_url or file.read_bytes() == before


def test_summaries_of_another_version_are_rebuilt(app, table, game):
    books = table.books()
    sql(app, "UPDATE games SET summary = 'old', summary_version = 0")
    sql(app, "DELETE FROM results")
    with app.app_context():
        rebuild_summaries()
        assert check_everything() == (1, 1, [])
    assert table.books() == books


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [
        ("UPDATE games SET summary = replace(summary, '-25', '-26')", "summary that differs"),
        ("UPDATE games SET summary = 'x', summary_version = 0", "cannot be read"),
        ("UPDATE writes SET at = at + 1", "log that was changed"),
        ("UPDATE results SET knocks = 9", "results that differ"),
        ("UPDATE results SET debt = debt + 1", "do not add up to zero"),
        ("UPDATE plan_lines SET owed = owed + 1", "do not clear"),
        ("DELETE FROM writes WHERE sequence = 1", "gap in its log"),
    ],
)
def test_check_finds_tampering(app, game, tampering, fault):
    sql(app, tampering)
    with app.app_context():
        assert fault in " ".join(map(sentence, check_everything()[2]))


def test_one_damaged_game_does_not_stop_the_others_being_rebuilt(app, table, game, caplog):
    sql(app, "UPDATE writes SET body = 'junk'")
    table.start(END)
    sql(app, "UPDATE games SET summary = 'old', summary_version = 0")
    with app.app_context():
        rebuild_summaries()
        [fault] = check_everything()[2]
    assert f"Game {game} cannot be read" in sentence(fault)
    assert game in caplog.text


def test_looking_at_an_empty_database_creates_nothing(config):
    for _ in range(2):
        with refused("holds no Scorekeeper data"):
            migrate(config, create=False)
