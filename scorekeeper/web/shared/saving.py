"""Lets a reply be drawn and compressed during its write's commit, and holds it until that ends."""

from contextlib import AbstractContextManager, ExitStack
from typing import TypeVar

from flask import Flask, Response, g

T = TypeVar("T")


class SavingFlask(Flask):
    def full_dispatch_request(self) -> Response:
        try:
            with ExitStack() as g.saving:
                return super().full_dispatch_request()
        except Exception as failure:
            # In place of the reply that was made, which takes the write for granted.
            return self.finalize_request(self.handle_user_exception(failure))


def while_replying(saving: AbstractContextManager[T]) -> T:
    """Enters it now, and leaves it when the reply is ready to send."""
    stack: ExitStack = g.saving
    return stack.enter_context(saving)
