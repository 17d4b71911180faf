"""Putting a table on a television, which can neither scan a code nor type a link."""

import re

from scorekeeper.refusal import Refusal, TooMany
from scorekeeper.store import screens
from scorekeeper.store.access import Access
from scorekeeper.store.database.transactions import lock_server, transaction
from scorekeeper.store.rate_limits import count_attempt
from scorekeeper.store.screens import Waiting

CODES_A_MINUTE = 10
GUESSES_A_MINUTE = 5


def call_at(secret: str, address: str) -> Waiting:
    """Answer a television's visit with a code or, once, the table that its code was typed at."""
    known = screens.waiting_screen(secret)
    if known and not known.watch_key:
        return known
    with transaction():
        lock_server()
        if known:
            screens.remove_screen(secret)
            return known
        if not count_attempt(f"screen {address}", CODES_A_MINUTE):
            raise TooMany("too_many_codes")
        return screens.add_screen()


def show_table(access: Access, typed: str, address: str) -> None:
    access.check_keeper()
    with transaction():
        lock_server()
        # By table as well, since one guesser may have many addresses, and many tables.
        guessers = (f"guess {address}", f"guess at {access.table_id}")
        if not all(count_attempt(guesser, GUESSES_A_MINUTE) for guesser in guessers):
            raise TooMany("too_many_codes", field="code")
        found = screens.give_table(re.sub(r"[\s\-]", "", typed[:20]).upper(), access.watch_key)
    # Outside the transaction, which must still count a wrong guess.
    if not found:
        raise Refusal("no_such_code", field="code")
