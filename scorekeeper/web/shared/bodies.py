"""Limits on a request's body, which is never written to the disk."""

import io
from typing import IO, Any

from flask import Request, request

from scorekeeper.store.database.failures import forget_commits
from scorekeeper.store.database.free_space import check_free_space
from scorekeeper.store.database.transactions import transaction
from scorekeeper.store.rate_limits import count_upload
from scorekeeper.web.shared.context import client_address, config

LARGE_BODY = 256 * 1024
# No route takes more: a table's export, and the form around it.
LARGEST_BODY = 51 * 2**20


class InMemoryRequest(Request):
    def _get_file_stream(self, *_: Any, **__: Any) -> IO[bytes]:
        # Werkzeug's own choice is the temporary folder, which may be full.
        return io.BytesIO()


def allow_body(most_bytes: int) -> None:
    """Raise this request's limit on its body, and hold a large one to the disk and a rate."""
    request.max_content_length = most_bytes = min(most_bytes, LARGEST_BODY)
    # It also ends the transaction that let the sender in, which must not last while a file is read.
    with transaction():
        if LARGE_BODY < (request.content_length or 0) <= most_bytes and not config().on_phone:
            check_free_space(request.content_length or 0)
            count_upload(client_address())
    forget_commits()
