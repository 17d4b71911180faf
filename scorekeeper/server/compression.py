"""Pages are compressed quickly, since each is sent once. Bundles are compressed hard, but once."""

import gzip
from functools import cache

from flask import Flask, Response, request
from flask_compress import Compress

# Quicker than the usual 6, for about a hundred bytes more on a board.
_QUICKLY = 2


def compress_replies(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_LEVEL=_QUICKLY,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    Compress(app)
    bundle = app.view_functions["bundle"]

    def packed_bundle(**named: str) -> Response:
        response = app.make_response(bundle(**named))  # type: ignore[arg-type]
        if request.accept_encodings["gzip"]:
            response.data, response.content_encoding = _packed(response.data), "gzip"
        return response

    app.view_functions["bundle"] = packed_bundle


@cache
def _packed(bundle: bytes) -> bytes:
    return gzip.compress(bundle)
