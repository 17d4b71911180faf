import threading
from urllib.parse import urlsplit

import pytest
from werkzeug.serving import make_server

from scorekeeper.config import Config
from scorekeeper.web.app import create_app
from tests.browser.phone import Phone
from tests.syncing import ADDRESS, PhoneApp


@pytest.fixture
def sync_server(tmp_path):
    return create_app(Config(tmp_path / "server")).test_client()


@pytest.fixture
def phone_app(sync_server, tmp_path):
    """The app as a phone runs it, but on loopback in place of a service worker."""
    phone_app = PhoneApp(tmp_path / "phone", sync_server)
    listening = make_server("127.0.0.1", 0, phone_app.app, threaded=True)
    threading.Thread(target=listening.serve_forever, args=[0.05], daemon=True).start()
    phone_app.port = listening.port
    yield phone_app
    listening.shutdown()
    phone_app.close()


@pytest.fixture
def phones(browser, phone_app, sync_server):
    """Makes browsers on that app, which reach the server while their `in_reach` is set."""
    made = []

    def phone(**options):
        one = Phone(browser, phone_app.port, **options)
        one.in_reach = False

        def carry(route):
            if not one.in_reach:
                return route.abort()
            sent = route.request
            path = urlsplit(sent.url).path
            reply = sync_server.post(path, data=sent.post_data, headers=sent.headers)
            return route.fulfill(
                status=reply.status_code, headers=dict(reply.headers), body=reply.data
            )

        one.context.route(f"{ADDRESS}/**", carry)
        made.append(one)
        return one

    yield phone
    for one in made:
        one.context.close()
    assert [error for one in made for error in one.errors] == []
