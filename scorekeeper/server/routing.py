"""The way of a request: to a live stream, a shared page, a file of the phone app, or Flask."""

from wsgiref.types import WSGIApplication

from scorekeeper.server import phone_site, streams
from scorekeeper.server.asgi import App, Receive, Scope, Send, on_threads, with_only_headers
from scorekeeper.server.bodies import WholeBodies
from scorekeeper.server.followers import Followers
from scorekeeper.server.shared_pages import SharedPages


def router(app: WSGIApplication, followers: Followers, most_streams: int) -> App:
    pages = WholeBodies(app)
    live = streams.Streams(followers, most_streams)
    shared = SharedPages(pages, followers)
    # These files are too large to queue whole, so a slow download takes up a thread.
    downloads = on_threads(app, 64, queued_chunks=10)

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        # In WSGI, a header's name with underscores would pass for the one with hyphens.
        scope = with_only_headers(scope, lambda name: "_" not in name)
        if streams.is_stream(scope):
            await live(scope, receive, send)
        elif shared.can_answer(scope):
            await shared(scope, receive, send)
        elif scope["path"].startswith(f"{phone_site.PREFIX}/"):
            await downloads(scope, receive, send)
        else:
            await pages(scope, receive, send)

    return route
