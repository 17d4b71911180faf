from playwright.sync_api import expect

from tests.cases import END, round_


def test_a_debt_is_paid_in_part_then_in_full_and_undone(phone, table):
    table.start(round_(lowest="Ann"), END, players=["Ann", "Bob"], rules={"token_value": 500})
    phone.open(f"{table.page}/money").leave_by("Part payment from Ann to Bob")
    phone.sees("$5.00 is owed.")
    phone.fill("How much?", "2")
    phone.leave_by("Record it")
    phone.sees("$2.00 paid so far")
    phone.control("Paid: Ann to Bob").dblclick(delay=80)
    phone.sees("Ann paid Bob", "#announcer")
    assert table.books()["payments"] == []
    phone.tap("Undo: Ann to Bob")
    expect(phone.control("Paid: Ann to Bob")).to_be_focused()
    assert table.books()["payments"] == [{"from": "Ann", "to": "Bob", "amount": 500}]
    phone.tap("Paid: Ann to Bob")
    phone.sees("Everyone is square.")


def test_the_standings_are_filtered_by_keyboard(phone, table):
    table.start(round_(lowest="Ann"), END, game="west-lansing")
    phone.open(f"{table.page}/standings").page.get_by_label("Game").focus()
    phone.page.keyboard.press("ArrowDown")
    phone.sees("No finished game fits", "#announcer")
    phone.page.keyboard.press("ArrowDown")
    phone.sees("1 game · 1 night")


def test_a_table_is_exported_and_imported_through_the_screens(phone, phones, table):
    table.start(round_(lowest="Ann"), END, players=["Ann", "Bob"], rules={"token_value": 500})
    phone.open(f"{table.page}/files")
    with phone.page.expect_download() as download:
        phone.tap(phone.page.get_by_text("The whole table"))
    # One that keeps the table already would be offered a merge.
    phone = phones()
    phone.open("/import")("[type=file]").set_input_files(download.value.path())
    phone.leave_by("Import")
    assert table.key not in phone.page.url
    phone.leave_by("Money")
    phone.sees("Ann pays Bob")


def test_balances_stay_in_their_columns_however_wide_one_is(phone, table):
    table.start(round_(lowest="Ann"), END, rules={"token_value": 50_000})
    table.start(round_(lowest="Dan"), END, players=["Dan", "Eve"], rules={"token_value": 5})
    nets = phone.open(f"{table.page}/money")(".balances a > small").all()
    assert len(nets) == 4
    assert len({net.bounding_box()["x"] for net in nets}) == 1
