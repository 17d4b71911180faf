"""The server's log, which must never hold a key."""

import logging
import re

_KEY_IN_PATH = re.compile(r"(/t/|/host/|/tables/)[^/\s]+")


class _WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY_IN_PATH.sub(r"\1…", super().format(record))


def keep_keys_out_of_logs() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutKeys("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # It warns of each malformed request, so anyone could flood the log.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
