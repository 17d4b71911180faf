"""The first visit."""

import re

import pytest

from scorekeeper.phone.site.build import write
from tests.phone.handset import Game, until
from tests.serving import Server

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
IPHONE_APP = IPHONE.replace("Safari/604.1", "Mobile/15E148")
ANDROID_APP = "Mozilla/5.0 (Linux; Android 15; Pixel 9; wv) Chrome/140.0.0.0 Mobile Safari/537.36"


def pieces(host):
    return [path for path in host.asked if path.startswith("pieces/")]


def assert_nothing_installed(phone, host):
    assert not [path for path in host.asked if path.startswith(("pieces/", "pyodide/", "worker"))]
    assert phone.run("return [...await caches.keys(), ...await indexedDB.databases()]") == []


def before_each_page(phone, script):
    phone.browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=script)


def test_an_interrupted_download_carries_on_by_itself_and_uses_no_bad_piece(new_phone, host, site):
    every = [path for path in site if path.startswith("pieces/")]
    lost, spoiled = every[8], every[9]
    host.tamper = {lost: False, spoiled: b"A wifi sign-in page"}.get
    phone = new_phone()
    before_each_page(
        phone, "navigator.storage.persist = async () => (localStorage.asked = location.href)"
    )
    phone.open().sees("The download was interrupted")
    assert phone.run("return localStorage.asked") == host.url
    done, total = map(float, re.findall(r"\d+\.\d", phone.run("return size.textContent")))
    assert 0 < done < total < 9
    arrived = set(pieces(host)) - {lost, spoiled}
    assert arrived

    host.asked, host.tamper = [], lambda path: None
    phone.installed()
    assert {lost, spoiled} <= set(pieces(host)) == set(every) - arrived


def test_rounds_are_played_while_the_snapshot_is_made(new_phone, host):
    phone = new_phone().install()
    host.stop()
    game = Game(phone)
    assert phone.open(game.url).worker()["startedFrom"] == "bytecode"
    making = "return (await navigator.locks.query()).held.some(({ name }) => /snapshot/.test(name))"
    until(lambda: phone.run(making), "the snapshot to be begun")
    rounds = 0
    while rounds < 20 and phone.run(making):
        phone.save("Ann was highest", "Bob was lowest")
        rounds += 1
    phone.await_snapshot()
    phone.restart()
    assert phone.worker()["startedFrom"] == "snapshot"
    assert game.state()["rounds"] == rounds > 0


def test_a_link_into_the_app_installs_it_and_then_opens(new_phone, host):
    phone = new_phone().open("../elsewhere")
    phone.sees("404")
    link = "rules/schwimmen/first-time?cards=AH+QH+10S"
    phone.open(link).installed()
    assert phone.driver.current_url == host.url + link
    phone.sees("Schwimmen")


def test_an_iphone_is_first_told_about_the_home_screen(new_phone, host):
    phone = new_phone()
    phone.browser.devtools("Emulation.setUserAgentOverride", userAgent=IPHONE)
    phone.open().sees("First add it to your Home Screen")
    phone.sees("Safari may delete your scores")
    assert pieces(host) == []
    host.tamper = lambda path: False if path.startswith("pieces/") else None
    phone.tap("Use it in the browser anyway")
    until(lambda: pieces(host), "the download")

    before_each_page(phone, "navigator.standalone = true")
    phone.open().sees("The download was interrupted")


def test_a_home_screen_app_that_cannot_keep_the_screen_on_says_so_once(new_phone):
    phone = new_phone()
    phone.browser.devtools("Emulation.setUserAgentOverride", userAgent=IPHONE_APP)
    before_each_page(phone, "navigator.standalone = true; delete window.Iterator")
    phone.open().sees("Before iOS 18.4, a Home Screen app cannot keep the screen on.")
    phone.tap("Open Scorekeeper")
    phone.installed()


@pytest.mark.parametrize("agent", [ANDROID_APP, f"{IPHONE_APP} Instagram 350.0"])
def test_a_window_inside_another_app_is_sent_to_the_browser(new_phone, host, agent):
    phone = new_phone()
    phone.browser.devtools("Emulation.setUserAgentOverride", userAgent=agent)
    phone.open().sees("This window belongs to another app")
    assert phone.text("#address") == host.url
    assert_nothing_installed(phone, host)


@pytest.mark.parametrize(
    ("lack", "told"),
    [
        ("delete window.DecompressionStream", "This browser is too old"),
        # One that knows only classic workers never reads the option that asks for a module.
        ("navigator.serviceWorker.register = () => Promise.reject()", "This browser is too old"),
        ("delete window.WebAssembly; delete Navigator.prototype.serviceWorker", "Lockdown Mode"),
        ("delete Navigator.prototype.serviceWorker", "This window cannot keep the app"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_so_before_any_download(new_phone, host, lack, told):
    phone = new_phone()
    before_each_page(phone, lack)
    phone.open().sees(told)
    assert_nothing_installed(phone, host)


def test_plain_http_is_explained(new_phone, host):
    new_phone().open(host.url.replace("127.0.0.1", "table.test")).sees("starts with https")


def test_a_phone_that_is_too_full_is_told_so(new_phone, host):
    phone = new_phone()
    origin = phone.open("rescue.html").run("return location.origin")
    phone.browser.devtools("Storage.overrideQuotaForOrigin", origin=origin, quotaSize=2_000_000)
    phone.open().sees("This phone is too full")


@pytest.mark.parametrize(("asked", "shown"), [("fr,de-AT", "de"), ("nl-BE", "nl"), ("fr", "en")])
def test_the_loader_speaks_the_phones_language(new_phone, host, asked, shown):
    host.tamper = lambda path: False if path.startswith("pieces/") else None
    phone = new_phone(language=asked).open()
    assert [main.get_attribute("lang") for main in phone.find("main")] == [shown]
    until(lambda: phone.text("#interrupted:not([hidden])"))
    assert ("interrupted" in phone.text()) == (shown == "en")


def test_a_server_offers_it_once_built_and_is_then_not_needed(new_phone, site, tmp_path):
    with Server(tmp_path / "data") as server:
        assert b"Get the phone app" not in server.send("GET", "/").data
        assert b"scorekeeper site" in server.send("GET", "/phone/").data
        write(site, server.data_dir / "phone")
        followed = server.send("GET", "/phone/hand?cards=AH", None, {"Sec-Fetch-Mode": "navigate"})
        assert followed.headers["Location"] == "/phone/#hand?cards=AH"
        assert server.send("GET", "/phone/../scorekeeper.sqlite3").status_code == 404
        assert server.send("GET", "/phone/%2e%2e/scorekeeper.sqlite3").status_code == 404
        assert b"only be installed over https" in (
            server.send("GET", "/", headers={"Host": "table.test"}).data
        )

        phone = new_phone().open(f"http://127.0.0.1:{server.port}/")
        phone.leave_by("Get the phone app")
        phone.installed()
        # Its worker must be allowed WebAssembly too.
        phone.await_snapshot()
        assert [path for path in phone.cached() if path.endswith("snapshot-header")]
        # The worker leaves the server's own pages to the server.
        assert phone.run("return (await fetch('/healthz')).status") == 200
    phone.address = phone.driver.current_url
    assert Game(phone).play()["rounds"] == 1
    assert phone.run("return fetch('/healthz').then(() => 'answered', () => 'gone')") == "gone"
