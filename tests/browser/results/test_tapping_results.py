def test_names_are_tapped_in_order_with_a_slip_a_tie_and_a_newcomer(phone, table):
    table.start(players=["Ann", "Bob", "Cat", "Dan"])
    phone.open(f"{table.page}/results/new").tap("Dan", "Cat", "Dan", "Ann", "Next is tied", "Bob")
    phone.page.get_by_label("Someone else", exact=True).fill("Eve")
    phone.leave_by("Save")
    phone.sees("Cat wins")
    (game,) = (one["file"] for one in table.export()["games"] if one["file"]["log"])
    assert game["log"] == [{"type": "result", "places": [["Cat"], ["Ann", "Bob"], ["Eve"]]}]
