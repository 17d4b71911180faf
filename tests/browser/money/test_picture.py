import struct

from playwright.sync_api import expect

from tests.cases import END, round_
from tests.tour import AWKWARD

BUTTON = "Share tonight as a picture"
# Notes where each text is drawn.
SPY = """
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    window.drawn = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const { width } = this.measureText(text);
        const left = x - width * { left: 0, center: 0.5, right: 1 }[this.textAlign];
        drawn.push({ text: text.slice(1, -1), left, right: left + width, y });
        fillText.call(this, text, x, y);
    };
"""
SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files: [{ name, type }] }) => {
        window.shared = [name.split("-")[0], type, navigator.userActivation.isActive];
    };
"""


def play(table):
    table.start(round_(blitz=AWKWARD[0]), END, players=AWKWARD, rules={"token_value": 1_000_000})


def test_on_plain_http_one_tap_saves_and_shows_a_picture_on_which_every_name_fits(phone, table):
    play(table)
    phone.context.add_init_script(SPY)
    phone.open(f"{table.watch_page}/money")
    with phone.page.expect_download() as download:
        phone.tap(BUTTON)
    picture = download.value.path().read_bytes()
    assert picture.startswith(b"\x89PNG")
    assert download.value.suggested_filename.endswith(".png")
    assert struct.unpack(">I", picture[16:20]) == (1080,)
    expect(phone("dialog img")).to_have_js_property("naturalWidth", 1080)
    drawn = phone.page.evaluate("drawn")
    for name in AWKWARD:
        assert name[:8] in "".join(one["text"] for one in drawn), name
    for one in drawn:
        assert 0 < one["left"] <= one["right"] < 1080
        beside = [other for other in drawn if other is not one and abs(other["y"] - one["y"]) < 20]
        assert all(
            other["right"] <= one["left"] or one["right"] <= other["left"] for other in beside
        )
    phone.tap("Close")
    expect(phone("dialog")).to_have_count(0)


def test_where_there_is_a_share_sheet_the_tap_opens_it(phone, table):
    play(table)
    phone.context.add_init_script(SHEET)
    phone.open(f"{table.page}/money").tap(BUTTON)
    assert phone.page.evaluate("shared") == ["Fridays", "image/png", True]
    expect(phone("dialog")).to_have_count(0)
