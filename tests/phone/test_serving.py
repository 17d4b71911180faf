"""The worker in the place of a server."""

import json

from tests.phone.handset import Game, until

_SHARING = """navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  if (window.refusing) throw new DOMException("", window.refusing);
  window.caught = files[0];
};"""


def test_each_language_is_spoken_and_a_choice_outlives_a_restart(phone):
    def spoken():
        return phone.run("return document.documentElement.lang"), phone.text("main")

    english = spoken()
    phone.browser.language = "de-DE"
    phone.restart()
    german = spoken()
    phone.leave_by("Nederlands")
    phone.restart()
    languages, texts = zip(english, german, spoken(), strict=True)
    assert languages == ("en", "de", "nl")
    assert len(set(texts)) == 3


def test_a_start_from_the_snapshot_has_its_own_chance_and_time_zone(phone):
    keys = set()
    for zone, clock in {"Asia/Tokyo": "21:05", "America/Lima": "07:05"}.items():
        phone.browser.language, phone.browser.environment = "en-GB", {"TZ": zone}
        phone.restart()
        key = phone.send("POST", "tables", {"name": zone})[1]["key"]
        file = {"format": 1, "game": "scat", "players": ["Ann", "Bob"]}
        phone.send("POST", f"tables/{key}/games", file | {"started": "2026-01-09T12:05:00Z"})
        phone.open(f"t/{key}/history").sees(clock)
        keys.add(key)
    assert len(keys) == 2


def test_pages_keep_the_apps_own_headers(phone):
    headers = phone.run("return Object.fromEntries((await fetch(location.href)).headers)")
    assert "script-src 'self'" in headers["content-security-policy"]
    inline = """const script = document.createElement("script");
        script.textContent = "window.ran = true";
        document.head.append(script);
        return Boolean(window.ran);"""
    assert phone.run(inline) is False


def test_another_sites_form_is_refused(phone, host):
    game = Game(phone)
    host.start()
    target = f"{host.url}t/{game.table['key']}/share/watch"
    form = f'<form method="post" action="{target}"><button>Send</button></form>'
    host.tamper = {"elsewhere.html": form.encode()}.get
    phone.open(host.url.replace("127.0.0.1", "table.test") + "elsewhere.html").leave_by("Send")
    phone.sees("This came from another site, and was refused.")
    assert phone.send("GET", f"tables/{game.table['watch_key']}/balances")[0] == 200


def test_the_api_streams_each_change_until_its_key_is_replaced(phone):
    game = Game(phone)
    phone.run(
        """window.heard = [];
        const { body } = await fetch(given[0]);
        const reader = body.pipeThrough(new TextDecoderStream()).getReader();
        (async () => {
          for (let read; !(read = await reader.read()).done; ) heard.push(read.value);
          heard.push("ended");
        })();""",
        f"api/v1/tables/{game.table['watch_key']}/events",
    )
    game.play()
    phone.run("await fetch(given[0], { method: 'POST' })", f"t/{game.table['key']}/share/watch")
    until(lambda: "ended" in phone.run("return heard"), "the stream's end")
    first, second, _ = phone.run("return heard")
    revision = int(first.removeprefix('data: {"revision": ').removesuffix("}\n\n"))
    assert second == f'data: {{"revision": {revision + 1}}}\n\n'


def test_a_file_goes_to_the_share_sheet_in_a_type_that_the_browser_allows(phone):
    game = Game(phone)
    phone.browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=_SHARING)
    phone.open(f"{game.url}/sheet").leave_by("Save as a file")
    phone.run("window.refusing = 'AbortError'")
    phone.tap("Send or save…")
    assert "handed to your phone" not in phone.text()

    phone.run("window.refusing = null")
    phone.tap("Send or save…")
    name, content = phone.caught()
    assert name.endswith(".json.txt")
    assert b'"no-elimination"' in content
    phone.sees("handed to your phone")

    phone.open(f"t/{game.table['key']}/results.csv").tap("Send or save…")
    assert phone.caught()[0] == "Fridays-results.csv"


def test_a_backup_counts_as_saved_only_once_it_is_known_to_be(phone):
    table = f"t/{Game(phone).table['key']}"
    noted = "return Object.keys(localStorage).some((key) => key.startsWith('saved:'))"
    phone.browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=_SHARING)
    for button in ("Download", "Send or save…"):
        phone.open(f"{table}/table.json").catch_files()
        phone.run("window.refusing = 'NotAllowedError'")
        phone.tap(button)
        phone.sees("If it is not there, it has not been saved.")
        assert "handed to your phone" not in phone.text()
        assert not phone.run(noted)
    phone.tap("I have the file")
    assert phone.run(noted)


def test_an_upload_leaves_the_page_as_bytes(phone, tmp_path):
    watching = """const send = fetch;
    window.fetch = (address, options) => {
      if (options?.body) sessionStorage.sent = options.body.constructor.name;
      return send(address, options);
    };"""
    key = phone.send("POST", "tables", {"name": "Küche"})[1]["key"]
    file = tmp_path / 'Die "Küche".json'
    file.write_text(json.dumps(phone.send("GET", f"tables/{key}/file")[1]))
    phone.browser.devtools("Page.addScriptToEvaluateOnNewDocument", source=watching)
    phone.open("import").find("input[type=file]")[0].send_keys(str(file))
    phone.tap("Import")
    phone.sees("You already have all of this.")
    assert phone.run("return sessionStorage.sent") == "ArrayBuffer"


def test_a_workbook_can_be_written_and_read(phone):
    source = """import datetime, io, openpyxl
book, file = openpyxl.Workbook(), io.BytesIO()
book.active.append(["Jürgen", 2.5, datetime.date(2026, 1, 9)])
book.save(file)
[[name, amount, day]] = openpyxl.load_workbook(file, read_only=True).active.values
f"{name} {amount} {day:%F}"
"""
    assert phone.python(source) == "Jürgen 2.5 2026-01-09"


def test_a_download_reaches_the_disk_with_no_network(phone, tmp_path):
    game = Game(phone)
    phone.browser.devtools(
        "Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path)
    )
    phone.open(f"t/{game.table['key']}/table.json").tap("Download")
    until((tmp_path / "Fridays.json").exists, "the file")
    assert '"Fridays"' in (tmp_path / "Fridays.json").read_text()
