"""What the pages' scripts may have to say with the server out of reach. They fill in the braces."""

import json

from scorekeeper.wording.phrases import Phrase, Term

_WORDS: dict[str, Phrase | Term] = {
    "saving": Term("status", "saving…"),
    "unsaved": Term("status", "not saved"),
    "unreachable": Term("status", "out of reach"),
    "gaveUp": Phrase("It may have been saved all the same. Reload and check before you repeat it."),
    "outOfReach": Phrase("Scorekeeper is out of reach."),
    "roundStillHere": Phrase("Scorekeeper is out of reach. Your round is still here."),
    "emptyRound": Phrase("an empty round"),
    # Translators: {what} is like "Ann knocked, Bob lost", "an undo" or "a drawn round".
    "waiting": Phrase("Waiting to be saved: {what}."),
    "keepsTrying": Phrase("This phone keeps trying."),
    "boardWaits": Phrase("The next round must wait for it."),
    "insteadOf": Phrase("It replaces: {what}."),
    "recorded": Phrase("Recorded: {what}."),
    "notRecorded": Phrase("Not recorded: {what}."),
    "gameChanged": Phrase("The game changed before it arrived."),
    "unlessEarlier": Phrase("If an earlier try got through, that counts."),
    "oldLink": Phrase("It went to the old link. Trying again never records it twice."),
    "earlierForm": Phrase("a form that you sent earlier"),
    "discard": Phrase("Discard"),
    "dismiss": Phrase("Dismiss"),
    "putRight": Phrase("Put it right"),
    "tryAgain": Phrase("Try again"),
}
_NOT_ON_A_BOARD: dict[str, Phrase | Term] = {
    "uploadUnanswered": Phrase(
        "No answer came, so this may or may not have been imported. Sending it again is safe."
    ),
    "noAnswer": Phrase("No answer: Scorekeeper is out of reach. Check the wifi and try again."),
    "tooLarge": Phrase("Not saved: that file is too large."),
    "copyThis": Phrase("Copy this:"),
    "copied": Phrase("Copied"),
    "card": Phrase("Change {card}"),
    "idleCard": Phrase("Change {card}, not counted"),
    "noCard": Term("a place for a card", "Empty"),
}


def script_words(bundle: str) -> str:
    """Give a bundle's sentences in the reader's language, as JSON."""
    phrases = _WORDS if bundle == "board" else _WORDS | _NOT_ON_A_BOARD
    words = {name: phrase() for name, phrase in phrases.items()}
    return json.dumps(words, ensure_ascii=False, separators=(",", ":"))
