"""One request through the app. A worker never sees cookies, so it is handed a jar to store."""

from http.cookies import SimpleCookie
from urllib.parse import urljoin, urlsplit

import msgspec
from flask import Flask
from werkzeug.test import EnvironBuilder, run_wsgi_app


class Request(msgspec.Struct):
    method: str
    url: str
    # The site's own address, ending in a slash.
    scope: str
    headers: dict[str, str]
    cookies: dict[str, str]


class Reply(msgspec.Struct):
    status: int
    headers: list[tuple[str, str]]
    cookies: dict[str, str]


def exchange(app: Flask, request: Request, body: bytes) -> tuple[Reply, bytes]:
    address = urlsplit(request.url)
    jar = "; ".join(f"{name}={value}" for name, value in request.cookies.items())
    builder = EnvironBuilder(
        base_url=request.scope,
        query_string=address.query,
        method=request.method,
        headers=[*request.headers.items(), ("cookie", jar)],
        data=body,
        environ_base={"REMOTE_ADDR": "127.0.0.1"},
    )
    # Set afterwards, since the constructor would take a leading "//" for a host.
    builder.path = "/" + address.path.removeprefix(urlsplit(request.scope).path)
    environ = builder.get_environ()
    # The builder gives a multipart body a boundary of its own, but this one is already encoded.
    environ["CONTENT_TYPE"] = request.headers.get("content-type", "")
    chunks, status, headers = run_wsgi_app(app, environ, buffered=True)
    cookies = _updated(request.cookies, headers.getlist("Set-Cookie"))
    headers.remove("Set-Cookie")
    if "Location" in headers:
        # A reply made in a worker has no address of its own for this to be relative to.
        headers["Location"] = urljoin(request.url, headers["Location"])
    return Reply(int(status[:3]), list(headers), cookies), b"".join(chunks)


def _updated(cookies: dict[str, str], lines: list[str]) -> dict[str, str]:
    """Applies Set-Cookie lines to the jar. Only this app sets any, so paths and dates are moot."""
    jar = dict(cookies)
    for line in lines:
        for name, cookie in SimpleCookie(line).items():
            if cookie["max-age"] == "0":
                jar.pop(name, None)
            else:
                jar[name] = cookie.coded_value
    return jar
