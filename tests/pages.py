"""Posting a form and reading a page, without a browser."""

import html
import re
import uuid


def sender(client):
    """Gives Flask's test client the `send` of a real server."""

    def send(method, path, body=None, headers=None):
        return client.open(path, method=method, data=body, headers=headers)

    return send


def submit(client, path, status=303, **fields):
    reply = client.post(path, data={"token": uuid.uuid4().hex} | fields)
    assert reply.status_code == status, words(reply)
    return reply


def words(reply):
    """What a reader would see of a page."""
    spaced = re.sub(r'</?(?:b|bdi|strong)(?: translate="no")?>', "", reply.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", spaced)).split())


def player_ids(client, table):
    page = client.get(f"{table.page}/players").text
    found = re.findall(r'/players/(\d+)".*?<bdi[^>]*>(.*?)</bdi>', page)
    return {html.unescape(name): int(number) for number, name in found}
