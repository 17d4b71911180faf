import shutil
from pathlib import Path

import pytest

from scorekeeper.phone.site import build, contents, node
from scorekeeper.phone.site.archives import archive
from scorekeeper.phone.site.packs import digest
from scorekeeper.refusal import Refusal
from scorekeeper.wording.refusals import sentence
from tests.needs import lacking
from tests.phone import sites
from tests.phone.browsers import Chromium, WebKit, screen
from tests.phone.handset import Handset
from tests.phone.host import Host

ENGINES = {"chromium": Chromium, "webkit": WebKit}


@pytest.fixture(scope="session")
def foundation(pytestconfig):
    try:
        return sites.one_at_a_time(pytestconfig, build.foundation)
    except Refusal as refusal:
        if refusal.code not in ("download_failed", "node_missing"):
            pytest.fail(sentence(refusal))
        lacking(sentence(refusal))


@pytest.fixture(scope="session")
def compiled_app(pytestconfig, foundation):
    packs = (pack.compressed for pack in foundation.packs.values())
    source = contents.app()
    key = digest(archive(source), *packs, *node.scripts().values())
    try:
        return sites.cached(
            pytestconfig, "app", key, lambda: build.compiled_app(foundation, source)
        )
    except Refusal as refusal:
        pytest.fail(sentence(refusal))


@pytest.fixture(scope="session")
def site(foundation, compiled_app):
    return build.site_files(foundation, compiled_app)


@pytest.fixture(scope="session")
def released_site(pytestconfig):
    return sites.cached(pytestconfig, "released", sites.RELEASED, sites.released_site)


@pytest.fixture(scope="session")
def site_with_trap(site):
    trap = Path(__file__).with_name("trap.js").read_bytes()
    return site | {"trap.js": trap, "worker.js": b'import "./trap.js";' + site["worker.js"]}


@pytest.fixture(scope="session")
def _address(tmp_path_factory):
    """Starts the one host of all tests, since a profile's storage belongs to an origin."""
    host = Host(tmp_path_factory.mktemp("site"))
    yield host
    host.stop()


@pytest.fixture
def host(_address, site):
    _address.publish(site)
    return _address


@pytest.fixture(scope="session")
def _display():
    with screen() as display:
        yield display


@pytest.fixture
def engine():
    """Names the browser. Tests that matter in both parametrize this."""
    return "chromium"


@pytest.fixture
def new_phone(request, engine, host, tmp_path):
    """Starts a browser that has never seen the app, or one on a given profile."""
    browsers = []

    def start(profile=None, **options):
        if engine == "webkit":
            options["DISPLAY"] = request.getfixturevalue("_display")
        browsers.append(ENGINES[engine](profile or tmp_path / f"new-{len(browsers)}", **options))
        browsers[-1].start()
        return Handset(browsers[-1], host.url)

    yield start
    for browser in browsers:
        browser.kill()
        if browser.profile.is_relative_to(tmp_path):
            shutil.rmtree(browser.profile, ignore_errors=True)


@pytest.fixture
def phone(new_phone, engine, host, site_with_trap, tmp_path, tmp_path_factory):
    """Opens the installed app in flight mode. It is installed once, and the profile copied."""
    installed = tmp_path_factory.getbasetemp() / f"installed-{engine}"
    if not installed.exists():
        host.publish(site_with_trap)
        first = new_phone().install()
        first.await_snapshot()
        first.browser.quit()
        first.browser.profile.rename(installed)
    host.stop()
    shutil.copytree(installed, tmp_path / "profile", symlinks=True)
    return new_phone(tmp_path / "profile").open()
