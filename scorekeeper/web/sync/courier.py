"""On a phone: gives a page's script the messages to carry, and takes back the answers."""

from typing import Any

import msgspec
from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions.sync_phone import message_for, note_trouble, take_answer
from scorekeeper.formats import table_file
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.sync_messages import read_answer
from scorekeeper.refusal import Refusal, TooLarge
from scorekeeper.store.syncs import Sync, every_sync, waiting
from scorekeeper.web.shared.context import TABLE
from scorekeeper.web.sync.status import state_of_syncs
from scorekeeper.wording.languages import reader
from scorekeeper.wording.refusals import sentence

blueprint = Blueprint("courier", __name__)
_LONGEST_REFUSAL = 500


@blueprint.get("/sync/errands")
@blueprint.get(f"{TABLE}/sync/errands")
def give() -> ResponseReturnValue:
    """List the messages that are due: for `all` every one, and for `more` only those with news."""
    due = [sync for sync in every_sync() if _is_due(sync, request.args.get("which", ""))]
    return {
        "errands": [errand for errand in map(_errand, due) if errand],
        "state": state_of_syncs(),
        "status": render_template("sync/status.html") if "access" in g else "",
    }


@blueprint.post("/sync/answers/<id:token>")
def take(token: str) -> ResponseReturnValue:
    """`status` is the server's. It is 0 if nothing answered, and 1 if the answer was withheld."""
    request.max_content_length = table_file.MOST_BYTES
    status, key = request.args.get("status", 0, type=int), request.args.get("sent_with", "")
    try:
        data = read_json(request.get_data())
    except Refusal:
        data = None
    error = data.get("error") if isinstance(data, dict) else None
    if status == 200 and (answer := read_answer(data)):
        try:
            take_answer(token, key, answer)
        except Refusal as refusal:
            note_trouble(token, key, "refused", sentence(refusal))
    elif status == 404 and key and error:
        note_trouble(token, key, "gone")
    elif isinstance(error, str) and status not in (429, 500, 503):
        note_trouble(token, key, "refused", " ".join(error[:_LONGEST_REFUSAL].split()))
    else:
        note_trouble(token, key, "unreachable" if error or not status else "foreign")
    return "", 204


def _is_due(sync: Sync, which: str) -> bool:
    if sync.state == "stopped" or which == "all":
        return sync.state != "stopped"
    if sync.trouble and (sync.trouble != "unreachable" or which == "more"):
        return False
    if sync.table_id is None or sync.since is None or not sync.links_work or waiting(sync.table_id):
        return True
    # Each second, it asks for news only of what is on the screen.
    return which != "more" and ("access" not in g or g.access.table_id == sync.table_id)


def _errand(sync: Sync) -> dict[str, Any] | None:
    body = msgspec.json.encode(message_for(sync))
    try:
        # A server cuts off so large a request, which would look like being out of reach.
        table_file.check_size(len(body))
    except TooLarge as refusal:
        note_trouble(sync.token, sync.key, "refused", sentence(refusal))
        return None
    path = f"/api/sync/tables/{sync.key}".rstrip("/")
    return {
        "url": f"{sync.address}{path}?lang={reader().language}",
        "health": f"{sync.address}/healthz",
        "headers": {"Authorization": f"Bearer {sync.host_key}"} if sync.host_key else {},
        "body": body.decode(),
        "answer_to": url_for(".take", token=sync.token, sent_with=sync.key),
    }
