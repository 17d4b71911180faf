import gc
import os
import shutil
import uuid
from pathlib import Path

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from scorekeeper.config import Config
from scorekeeper.store.database import connection
from scorekeeper.store.database.connection import db
from scorekeeper.store.database.migrate import migrate
from scorekeeper.web.app import create_app
from tests import shortcuts
from tests.needs import is_slow, lacking
from tests.pages import sender
from tests.serving import Server, Table
from tests.syncing import PhoneApp

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


# Before pytest selects by `-m`.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(is_slow, items):
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    # Or each full garbage collection would go through every module and test.
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _compile_less():
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.compile_templates_once(patch)
        shortcuts.compile_routes_when_used(patch)
        shortcuts.compile_queries_once(patch)
        yield


@pytest.fixture(autouse=True)
def unsynced_commits(monkeypatch):
    """Apps in the tests' own process do not wait for the disk. Real servers do."""
    monkeypatch.setitem(connection.PRAGMAS, "synchronous", "OFF")


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    """A data folder with an empty database, which is quicker to copy than to migrate."""
    folder = tmp_path_factory.mktemp("migrated")
    migrate(Config(folder))
    return folder


@pytest.fixture
def installs():
    """The folder of the copies that were installed from a wheel and from git."""
    folder = os.environ.get("SCOREKEEPER_TEST_INSTALLS")
    return Path(folder or lacking("no installed copies: .ci/run makes them"))


@pytest.fixture
def postgres_url():
    """An empty database of the test's own."""
    server = os.environ.get("SCOREKEEPER_TEST_POSTGRES")
    if not server:
        lacking("no PostgreSQL: set SCOREKEEPER_TEST_POSTGRES to a server's address")
    name = f"scorekeeper_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def config(request, tmp_path):
    url = request.getfixturevalue("postgres_url") if request.param == "postgres" else None
    return Config(tmp_path / "data", url)


@pytest.fixture
def app(config, migrated_folder):
    if not (config.database_url or config.data_dir.exists()):
        shutil.copytree(migrated_folder, config.data_dir)
    app = create_app(config)
    yield app
    with app.app_context():
        db.engine.dispose()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def send(client):
    return sender(client)


@pytest.fixture
def table(send):
    return Table(send)


@pytest.fixture
def phone_apps(tmp_path, migrated_folder):
    """Makes the app as a phone is configured, but under this machine's Python."""
    made = []

    def phone_app(server=None):
        made.append(PhoneApp(tmp_path / f"phone-{len(made)}", server, migrated_folder))
        return made[-1]

    yield phone_app
    for one in made:
        one.close()


@pytest.fixture
def server(tmp_path, migrated_folder):
    with Server(shutil.copytree(migrated_folder, tmp_path / "data", dirs_exist_ok=True)) as server:
        yield server
