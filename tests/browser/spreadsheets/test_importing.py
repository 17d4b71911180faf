import pytest

CELLS = "Date\tAnn\tBob\n03/04/2025\t1\t2\n05/04/2025\t1\t2"


@pytest.mark.parametrize("scripts", [True, False])
def test_pasted_cells_are_asked_about_added_and_undone(phones, table, scripts):
    phone = phones(java_script_enabled=scripts, locale="en-GB")
    page = phone.open(f"{table.page}/spreadsheet").page
    page.get_by_label("Paste the cells").fill(CELLS)
    phone.leave_by("Show a preview")
    for answer in ("places", "dmy"):
        phone.tap(phone(f"label:has([value={answer}])"))
    if not scripts:
        phone.leave_by("Show")
    page.get_by_label("Which game was played?").select_option("Schwimmen")
    phone.leave_by("Add 2 games")
    phone.leave_by("See the standings")
    phone.sees("2 games · 2 nights")
    [ann, _bob] = table.call("GET", f"{table.api}/standings?game=schwimmen&to=2025-04-03")[
        "standings"
    ]
    assert (ann["name"], ann["points"]) == ("Ann", 1)

    phone.open(f"{table.page}/spreadsheet").tap(page.get_by_role("button", name="Undo"))
    phone.sees("The import is undone.")
    assert table.call("GET", f"{table.api}/standings") == {"standings": []}


def test_the_standings_open_at_the_latest_night_and_print_without_controls(phone, table):
    nights = (f"2025-{month:02}-15,Ann,Bob" for month in range(1, 13))
    table.send("POST", f"{table.api}/results", "\n".join(["Date,Winner,Players", *nights]).encode())
    page = phone.open(f"{table.page}/standings").page
    latest, total = phone(".night").last.bounding_box(), phone("th.total").bounding_box()
    assert latest["x"] + latest["width"] == pytest.approx(total["x"], abs=1)
    assert total["x"] + total["width"] <= 390

    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    phone.tap("Print")
    assert page.title() == "printed"
    page.emulate_media(media="print")
    assert phone("select:visible, button:visible, nav:visible").count() == 0
    assert phone("h2:visible").inner_text() == "Season 2025"


def test_two_dates_are_typed_and_then_shown(phone, table):
    table.send("POST", f"{table.api}/results", b"Date,Winner\n2024-03-03,Ann\n2025-03-03,Bob")
    page = phone.open(f"{table.page}/standings?by=wins").page
    page.get_by_label("Period").select_option("Two dates")
    page.get_by_label("From").press_sequentially("01012025")
    phone.leave_by("Show")
    phone.sees("1 game · 1 night")
    assert "by=wins" in page.url
