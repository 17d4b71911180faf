"""The app as a server runs it."""

from dataclasses import replace
from functools import lru_cache

from flask import Flask, Response, request
from flask_compress import Compress

from scorekeeper.clock import now
from scorekeeper.config import Config
from scorekeeper.server.addresses import listening_url
from scorekeeper.server.phone_site import offer_phone_site
from scorekeeper.web.app import create_app


def served_app(config: Config) -> Flask:
    def lan_origin(port: int) -> str:
        return _listening_url(config.host, port, now() // 5)

    app = create_app(replace(config, lan_origin=lan_origin))
    _compress_replies(app)
    offer_phone_site(app, config.phone_site)
    return app


def _compress_replies(app: Flask) -> None:
    app.config.update(
        COMPRESS_ALGORITHM=["gzip"],
        COMPRESS_STREAMS=False,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
        COMPRESS_REGISTER=False,
    )
    compress = Compress(app)

    @app.after_request
    def compress_if_accepted(response: Response) -> Response:
        # Uvicorn adds its own.
        del response.headers["Date"]
        response.vary.add("Accept-Encoding")
        # Flask-Compress would take "gzip;q=0" for a yes.
        return compress.after_request(response) if request.accept_encodings["gzip"] else response


@lru_cache(maxsize=1)
def _listening_url(host: str, port: int, _for_a_few_seconds: int) -> str:
    # Listing the network adapters is slow, but a laptop's address can change.
    return listening_url(host, port)
