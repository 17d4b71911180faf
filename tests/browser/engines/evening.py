"""The main flows, from the first screen to nobody owing anything."""


def play_an_evening(phone):
    phone.open("/")
    assert phone.run("return [isSecureContext, innerWidth, innerHeight]") == [False, 390, 664]
    phone.leave_by("Play Scat")
    phone.fill("Player 1", "Ann, Bob, Cat")
    phone.fill("Lives each", "1")
    phone.fill("A token is worth", "0.50")
    phone.leave_by("Start the game")
    phone.save("Ann knocked", "Bob lost")
    phone.save("Add someone who was tied", "Also tied: Cat")
    phone.sees("Bob and Cat", ".said")
    phone.save("Undo")

    phone.leave_by("Hand")
    phone.tap("ace of hearts", "queen of hearts", "ten of spades")
    phone.sees("21", "#value")
    phone.leave_by("Game")
    phone.leave_by("Showdown")
    phone.tap("25", "9", "20")
    phone.sees("Bob was lowest", "#verdict")
    phone.leave_by("Save")

    phone.leave_by("Sheet")
    phone.leave_by("Change round 1")
    phone.tap("Bob lost", "Cat lost", "See what would change")
    phone.leave_by("Save the correction")
    phone.leave_by("Game")
    phone.save("31", "Ann had 31")
    phone.sees("Ann wins", ".victory")

    phone.leave_by("Settle up")
    phone.sees("+$1.00", ".balances")
    phone.tap("Paid: Bob to Ann")
    phone.sees("Bob paid Ann")
    phone.tap("Paid: Cat to Ann")
    phone.sees("Everyone is square.")
