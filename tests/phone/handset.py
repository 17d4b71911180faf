"""A phone with the app on it, as a test drives it."""

import base64
import json
import time
from contextlib import suppress
from functools import partial
from urllib.parse import urljoin

from selenium.common.exceptions import InvalidSessionIdException, WebDriverException
from selenium.webdriver.common.by import By

PATIENCE = 120
PLAYERS = ["Ann", "Bob", "Cat"]

# The visible control with this accessible name, or else the link whose first line is this.
_CONTROL = """
const squeezed = (text) => text?.replace(/[\\u2066-\\u2069]/g, "").replace(/\\s+/g, " ").trim();
const names = (one) => [one.getAttribute("aria-label"), one.labels?.[0]?.textContent,
  one.textContent, one.innerText.trim().split("\\n")[0]].map(squeezed);
return [...document.querySelectorAll("a, button, input, select, summary, textarea")].find(
  (one) => one.getClientRects().length && !one.disabled && names(one).includes(arguments[0]));
"""


def until(condition, what="the condition"):
    """Returns the condition's first true value. The driver may raise while a page is replaced."""
    deadline, error, pause = time.monotonic() + PATIENCE, None, 0.02
    while time.monotonic() < deadline:
        try:
            if value := condition():
                return value
        except InvalidSessionIdException:
            raise
        except WebDriverException as raised:
            error = raised.msg
        # Asking often would take the processor from what is being waited for.
        time.sleep(pause := min(pause * 1.3, 1))
    raise AssertionError(f"Gave up waiting for {what}. {error or ''}")


class Handset:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    @property
    def driver(self):
        return self.browser.driver

    def run(self, body, *arguments):
        """Runs the body of an async function in the page, with its arguments as `given`."""
        script = f"""const given = [...arguments], done = given.pop();
            (async () => {{ {body} }})().then((value) => done({{ value }}),
                                              (error) => done({{ thrown: String(error) }}));"""
        outcome = self.driver.execute_async_script(script, *arguments)
        assert "thrown" not in outcome, outcome["thrown"]
        return outcome.get("value")

    def open(self, path=""):
        self.driver.get(urljoin(self.address, path))
        return self

    def install(self):
        self.open().installed()
        return self

    def installed(self):
        until(lambda: self.find("#page") or self.find("#failed:not([hidden])"), "the first screen")
        assert self.find("#page"), self.text()

    def restart(self, path=""):
        self.browser.kill()
        self.browser.start()
        self.open(path)

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, where="body"):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.innerText)"
        text = " ".join(self.driver.execute_script(script, where))
        return " ".join(text.translate(dict.fromkeys(range(0x2066, 0x206A))).split())

    def sees(self, text, where="body"):
        with suppress(AssertionError):
            until(lambda: text in self.text(where))
        assert text in (shown := self.text(where)), f"“{text}” is not in “{shown}”"

    def control(self, name):
        return until(lambda: self.driver.execute_script(_CONTROL, name), f"the control “{name}”")

    def tap(self, *names):
        for name in names:
            until(lambda: self.driver.execute_script("return document.readyState") == "complete")
            until(partial(self._click, name), f"a tap on “{name}”")

    def _click(self, name):
        """Finds and clicks in one step, since the page may redraw between two."""
        finding = f"(function () {{ {_CONTROL} }})(arguments[0])"
        # Not the driver's click: two of those in a row would count as a double tap.
        script = f"""const control = {finding if isinstance(name, str) else "arguments[0]"};
            control?.scrollIntoView({{block: 'center'}});
            control?.click();
            return Boolean(control);"""
        return self.driver.execute_script(script, name)

    def leave_by(self, name):
        self.driver.execute_script("window.left = false")
        self.tap(name)
        arrived = "return window.left === undefined && document.readyState === 'complete'"
        until(lambda: self.driver.execute_script(arrived), f"the page after “{name}”")

    def fill(self, label, text):
        field = self.control(label)
        field.clear()
        field.send_keys(text)

    def version(self):
        return int(self.find("#undoing [name=version]")[0].get_attribute("value"))

    def save(self, *marks):
        """Logs a round from the board, and waits for the next board."""
        # A killed browser may not have noted that its last round was answered, and asks again.
        waiting = "return Object.keys(localStorage).some((key) => key.startsWith('queue:'))"
        until(lambda: not self.driver.execute_script(waiting), "the last round's answer")
        before = self.version()
        self.tap(*marks)
        until(lambda: self.version() == before + 1, "the next board")

    def send(self, method, path, body=None):
        """Returns the status and the JSON of a request to the API."""
        return self.run(
            """const reply = await fetch(given[0], { method: given[1], body: given[2] });
            return [reply.status, await reply.json()];""",
            f"{self.address}api/v1/{path}",
            method,
            None if body is None else json.dumps(body),
        )

    def worker(self):
        """Wakes the engine, and returns what it tells a page."""
        return self.run(
            """for (;;) {
              const { port1, port2 } = new MessageChannel();
              const { active } = await navigator.serviceWorker.ready;
              active.postMessage("wake", [port2]);
              const told = await new Promise((resolve) => {
                port1.onmessage = ({ data }) => resolve(data);
                // A worker that is being replaced never answers.
                active.onstatechange = () => setTimeout(resolve);
              });
              if (told) return told;
            }"""
        )

    def await_snapshot(self):
        until(lambda: self.worker()["snapshotWorker"] is None, "the snapshot")

    def python(self, source, snapshot=False):
        """Runs this in a second Python of the app's, whose memory may then become the snapshot."""
        return self.run(
            """const { startPython } = await import(`${given[0]}/python.js`);
            const { storeSnapshot } = await import(`${given[0]}/snapshot.js`);
            const python = await startPython({ forSnapshot: given[2] });
            const value = python.runPython(given[1]);
            return given[2] ? storeSnapshot(python) : value;""",
            f"{self.address}code/{self.open('rescue.html').worker()['release']}/worker",
            source,
            snapshot,
        )

    def kill_worker(self):
        born = self.worker()["born"]
        until(lambda: self.browser.kill_worker() or self.worker()["born"] != born, "a new worker")

    def cached(self):
        """Returns the addresses of the app's own files on the phone."""
        return self.run(
            """const cache = await caches.open((await caches.keys())[0]);
            return (await cache.keys()).map(({ url }) => url);"""
        )

    def note(self, name):
        """Returns one of the worker's notes to itself."""
        return self.run(
            """const [{ name }] = await indexedDB.databases(), opening = indexedDB.open(name);
            await new Promise((resolve) => (opening.onsuccess = resolve));
            const reading = opening.result.transaction("notes").objectStore("notes").get(given[0]);
            await new Promise((resolve) => (reading.onsuccess = resolve));
            return reading.result;""",
            name,
        )

    def catch_files(self):
        """Has `caught` get what this page would download."""
        self.run(
            """URL.createObjectURL = (file) => (window.caught = file, "#");
            HTMLAnchorElement.prototype.click = function () {
              if (!this.download) HTMLElement.prototype.click.call(this);
            };"""
        )

    def caught(self):
        """Returns the name and the bytes of the file that the page gave away."""
        until(lambda: self.run("return Boolean(window.caught)"), "a file")
        name, address = self.run(
            """const reader = new FileReader(), file = window.caught;
            window.caught = null;
            reader.readAsDataURL(file);
            await new Promise((resolve) => (reader.onload = resolve));
            return [file.name, reader.result];"""
        )
        return name, base64.b64decode(address.rpartition(",")[2])

    def rescue(self, folder, button="Save the database"):
        """Saves the database into this folder, from the rescue page."""
        if "rescue.html" not in self.driver.current_url:
            self.open("rescue.html")
        self.catch_files()
        self.tap(button)
        name, content = self.caught()
        folder.mkdir()
        (folder / name).write_bytes(content)
        return folder / name


class Game:
    """A game with room for many rounds, on a new table, played through the API."""

    def __init__(self, phone):
        self.phone = phone
        self.table = phone.send("POST", "tables", {"name": "Fridays"})[1]
        games = f"tables/{self.table['key']}/games"
        file = {"format": 1, "game": "no-elimination", "players": PLAYERS, "rules": {"target": 999}}
        status, state = phone.send("POST", games, file)
        assert status == 201, state
        self.path, self.url = f"{games}/{state['id']}", state["url"]

    def state(self):
        status, state = self.phone.send("GET", self.path)
        assert status == 200, state
        return state

    def next_write(self, entry=None):
        version = self.state()["version"]
        entry = entry or {"type": "round", "highest": ["Ann"], "lowest": ["Bob"]}
        return {"id": f"write-{version}", "version": version, "entry": entry}

    def send(self, write):
        return self.phone.send("POST", f"{self.path}/entries", write)

    def play(self, entry=None):
        status, state = self.send(self.next_write(entry))
        assert status == 200, state
        return state
