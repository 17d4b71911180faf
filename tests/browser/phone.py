"""A phone at the card table, which counts its taps."""

from playwright.sync_api import expect

HOST = "table.test"
# As if the last tap were long ago, so that the next is never taken for its second half.
FORGET_LAST_TAP = 'sessionStorage.removeItem("tap")'
expect.set_options(timeout=10_000)


class Phone:
    def __init__(self, browser, port, width=390, height=664, **options):
        self.context = browser.new_context(
            base_url=f"http://{HOST}:{port}", viewport={"width": width, "height": height}, **options
        )
        self.context.set_default_timeout(15_000)
        self.scripted = options.get("java_script_enabled", True)
        self.taps, self.errors = 0, []
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, path):
        self.page.goto(path)
        return self

    def __call__(self, selector):
        return self.page.locator(selector)

    def control(self, name):
        """The link, button or tick box of this name, as a screen reader would give it."""
        found = self("summary").get_by_text(name, exact=True)
        found = found.or_(self("summary").and_(self.page.get_by_label(name, exact=True)))
        for role in ("button", "link", "checkbox", "radio"):
            found = found.or_(self.page.get_by_role(role, name=name, exact=True))
        return found

    def tap(self, *targets):
        for target in targets:
            self.page.wait_for_load_state()
            control = self.control(target) if isinstance(target, str) else target
            if self.scripted:
                control.wait_for()
                self.page.evaluate(FORGET_LAST_TAP)
            control.click()
            self.taps += 1

    def leave_by(self, target):
        """Tap something that leads to another page, and wait for that page."""
        with self.page.expect_navigation():
            self.tap(target)

    def pick_game(self, name):
        """Tap a game, after its fold if it is in a closed one."""
        named = self.page.get_by_text(name, exact=True)
        link = self("a[href*='/new/']").filter(has=named)
        link.wait_for(state="attached")
        if not link.is_visible():
            self.tap(self("details").filter(has=named).locator("summary"))
        self.leave_by(link)

    def choose(self, question, answer):
        self.tap(self.page.get_by_role("group", name=question).get_by_role("radio", name=answer))

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def type_names(self, *names):
        expect(self("#player-0")).to_be_focused()
        for name in names:
            self.page.keyboard.type(name)
            self.page.keyboard.press("Enter")

    def save(self, *marks):
        """Log a round from the board, and wait for the new board. Returns the taps it took."""
        before, version = self.taps, self("#undoing [name=version]").input_value()
        self.tap(*marks)
        expect(self("#undoing [name=version]")).to_have_value(str(int(version) + 1))
        return self.taps - before

    def cards(self, codes):
        for code in codes.split():
            self.tap(self(f"#cardpad [data-card='{code}']"))

    def sees(self, text, where="main"):
        expect(self(where)).to_contain_text(text, use_inner_text=True)

    def unfold(self):
        self.page.evaluate(
            "document.querySelectorAll('details').forEach((one) => (one.open = true))"
        )

    def resize(self, width, height, large_text=False):
        """Change the window and the text size, and wait until the page has followed."""
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(
            """async (large) => {
                document.documentElement.classList.toggle("large-text", large);
                await document.fonts.ready;
                await new Promise(requestAnimationFrame);
            }""",
            large_text,
        )

    def overflow(self):
        """How far the page, and its scrolling part, reach past the screen."""
        return self.page.evaluate(
            """() => [document.documentElement, ...document.querySelectorAll('.scroll')].map(
                (box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]
            )"""
        )
