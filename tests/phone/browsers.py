"""Chromium and WebKit on a profile that lasts, with ways to kill them and their workers."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from selenium import webdriver

from tests.needs import lacking

WIDTH, HEIGHT = 390, 664


def program(*names):
    found = next(filter(None, map(shutil.which, filter(None, names))), None)
    return found or lacking(f"no {names[-1]}: see docs/phone.md for what its tests need")


@contextmanager
def screen():
    """Starts a display for WebKit, which has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


class Browser:
    def __init__(self, profile, language="en-US", **environment):
        self.profile, self.language, self.environment = profile, language, environment
        self.driver = None

    def start(self):
        self.driver = self._launch(os.environ | self.environment)
        self.driver.set_script_timeout(300)
        self.driver.set_page_load_timeout(300)

    def processes(self):
        return psutil.Process(self.driver.service.process.pid).children(recursive=True)

    def quit(self):
        lingering = self.processes()
        self.driver.quit()
        self.driver = None
        psutil.wait_procs(lingering, timeout=5)
        _kill(lingering)

    def kill(self):
        """Ends the browser as a phone does: at once, with no chance to tidy up."""
        if not self.driver:
            return
        _kill(self.processes())
        self.driver.service.process.kill()
        self.driver.service.process.wait()
        self.driver.command_executor.close()
        self.driver = None


def _kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    while any(map(_alive, processes)):
        time.sleep(0.02)


def _alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Chromium(Browser):
    def _launch(self, environment):
        options = webdriver.ChromeOptions()
        options.binary_location = program(os.environ.get("SCOREKEEPER_TEST_CHROMIUM"), "chromium")
        for argument in (
            "--headless",
            "--disable-gpu",
            "--no-proxy-server",
            "--disable-component-update",
            "--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            f"--user-data-dir={self.profile}",
            f"--accept-lang={self.language}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ):
            options.add_argument(argument)
        options.add_experimental_option("prefs", {"intl.accept_languages": self.language})
        metrics = {"width": WIDTH, "height": HEIGHT, "pixelRatio": 1, "touch": False}
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
        service = webdriver.ChromeService(program("chromedriver"), env=environment)
        return webdriver.Chrome(options, service)

    def devtools(self, command, **parameters):
        return self.driver.execute_cdp_cmd(command, parameters)

    def kill_worker(self):
        self.devtools("ServiceWorker.enable")
        self.devtools("ServiceWorker.stopAllWorkers")


class WebKit(Browser):
    def _launch(self, environment):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = sys.executable
        options.set_capability("browserName", "Phone")
        for argument in (Path(__file__).with_name("webkit_window.py"), self.profile, self.language):
            options.add_argument(str(argument))
        environment |= {"NO_AT_BRIDGE": "1", "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        return webdriver.WebKitGTK(options, service)

    def kill_worker(self):
        """Leaves the site for a while, since WebKit ends a worker ten seconds after its last page.

        Nothing can watch for that without keeping the worker alive, so callers check afterwards.
        """
        address = self.driver.current_url
        self.driver.get("about:blank")
        time.sleep(12)
        self.driver.get(address)
