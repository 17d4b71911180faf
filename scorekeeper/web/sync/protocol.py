"""On a server: the routes that phones call, from any origin. They read no cookie."""

import msgspec
from flask import Blueprint, Response, request

from scorekeeper.actions import sync_server
from scorekeeper.formats import table_file
from scorekeeper.formats.json_text import read_json
from scorekeeper.formats.sync_messages import Answer, FirstMessage, Message, read_message
from scorekeeper.refusal import Forbidden
from scorekeeper.web.access import OPEN_TO_OTHER_SITES, bearer, is_host_key
from scorekeeper.web.shared.bodies import allow_body
from scorekeeper.web.shared.context import access, client_address, config

blueprint = Blueprint(OPEN_TO_OTHER_SITES, __name__, url_prefix="/api/sync")


@blueprint.after_request
def _for_any_origin(response: Response) -> Response:
    response.access_control_allow_origin = "*"
    if request.method == "OPTIONS":
        response.headers["Access-Control-Allow-Headers"] = "Authorization"
        response.access_control_max_age = 24 * 60 * 60
    return response


@blueprint.post("/tables")
def keep_table() -> Response:
    # Not the host's cookie, which a browser would send on another site's behalf.
    if config().host_only and not is_host_key(bearer()):
        raise Forbidden("host_only")
    message = read_message(read_json(request.get_data(cache=False)), FirstMessage)
    return _reply(sync_server.keep_table(message, client_address()))


@blueprint.post("/tables/<id:key>")
def exchange() -> Response:
    allow_body(table_file.MOST_BYTES)
    message = read_message(read_json(request.get_data(cache=False)), Message)
    return _reply(sync_server.answer(access(), message))


def _reply(answer: Answer) -> Response:
    return Response(msgspec.json.encode(answer), mimetype="application/json")
