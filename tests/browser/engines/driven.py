"""A phone in a browser that only Selenium can drive."""

from selenium.common.exceptions import (
    JavascriptException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.engines.wifi import ORIGIN
from tests.browser.phone import FORGET_LAST_TAP

FIND = """const [name] = arguments;
if (document.readyState !== "complete" || document.querySelector("#page[inert]")) return null;
const nameOf = (one) => one.getAttribute("aria-label") ?? (one.labels?.[0] ?? one).innerText;
return [...document.querySelectorAll("a, button, summary, input")].find(
    (one) => one.checkVisibility() && !one.disabled && nameOf(one).trim().split("\\n")[0] === name
)"""
# As on an iPhone, where no click counts as a second one.
FIRST_CLICKS = 'Object.defineProperty(UIEvent.prototype, "detail", { get: () => 1 });'
# The page's clock stops, so that a slow machine cannot stretch the gap between two taps.
SOON_AFTER = 'const { at } = JSON.parse(sessionStorage.getItem("tap")); Date.now = () => at + 450;'
QUEUE_IS_EMPTY = 'return !Object.keys(localStorage).some((key) => key.startsWith("queue:"))'


class Driven:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path):
        self.driver.get(ORIGIN + path)
        return self

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, check, what):
        passing = (JavascriptException, StaleElementReferenceException)
        try:
            return WebDriverWait(self.driver, 30, 0.05, passing).until(lambda _: check())
        except TimeoutException:
            raise AssertionError(f"No {what!r} in: {self.text()}") from None

    def text(self, where="body"):
        found = self.run("return document.querySelector(arguments[0])?.innerText", where)
        return " ".join((found or "").split())

    def sees(self, text, where="body"):
        self.until(lambda: text in self.text(where), text)

    def control(self, name):
        return self.until(lambda: self.run(FIND, name), name)

    def tap(self, *names):
        for name in names:
            control = self.control(name)
            self.run(f"{FIRST_CLICKS} arguments[0].scrollIntoView({{ block: 'center' }})", control)
            self.run(FORGET_LAST_TAP)
            ActionChains(self.driver, 0).click(control).perform()

    def leave_by(self, name):
        self.control(name)
        self.run("window.left = true")
        self.tap(name)
        self.until(lambda: self.run("return !window.left"), f"page after {name}")

    def save(self, *marks):
        version = 'return document.querySelector("#undoing [name=version]").value'
        before = int(self.until(lambda: self.run(version), "board"))
        self.tap(*marks)
        self.until(lambda: int(self.run(version)) == before + 1, "next version")

    def fill(self, label, text):
        field = self.control(label)
        self.run("arguments[0].focus(); arguments[0].select()", field)
        field.send_keys(Keys.BACKSPACE, text)

    def value(self, label):
        return self.control(label).get_property("value")

    def tap_again(self):
        """Where the last tap was, 450 ms after it, whatever is there by now."""
        self.until(lambda: self.run('return document.readyState === "complete"'), "whole page")
        spot = self.run(f"{FIRST_CLICKS} {SOON_AFTER} return JSON.parse(sessionStorage.tap)")
        actions = ActionChains(self.driver, 0)
        actions.w3c_actions.pointer_action.move_to_location(spot["x"] + 6, spot["y"] - 4).click()
        actions.perform()
        # Whatever that tap may have sent has been answered once the queue is empty.
        self.until(lambda: self.run(QUEUE_IS_EMPTY), "empty queue")

    def back(self):
        self.run("window.gone = true; history.back()")
        self.until(lambda: self.run("return !window.gone"), "earlier page")

    def forget(self):
        self.open("/rules").run("localStorage.clear(); sessionStorage.clear()")
        self.driver.delete_all_cookies()
