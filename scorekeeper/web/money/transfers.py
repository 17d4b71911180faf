"""One line of the plan as a bank transfer: a code to scan, and the same facts to copy."""

import io
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request
from markupsafe import Markup
from segno import QRCode

from scorekeeper.formats.pay_links import transfer_code
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.parts import pay_handles, plans
from scorekeeper.store.parts.plans import Line
from scorekeeper.store.roster import Roster
from scorekeeper.web.money.ways import Ways, ways_to_pay
from scorekeeper.web.shared.context import access
from scorekeeper.web.shared.tabs import table_tabs

blueprint = Blueprint("transfers", __name__, url_prefix="/<int:player_id>/transfer")


class _Transfer(NamedTuple):
    line: Line
    payer: str
    payee: str
    ways: Ways

    def code(self) -> QRCode | None:
        iban = self.ways.iban.replace(" ", "")
        return transfer_code(iban, self.ways.account_name, self.line.owed, access().name)


@blueprint.get("")
def show(player_id: int) -> str | Response:
    transfer = read_steadily(access().table_id, lambda: _transfer(player_id))
    code = transfer.code() if transfer else None
    if code and "file" in request.args:
        picture = io.BytesIO()
        code.save(picture, kind="png", scale=12)
        headers = {"Content-Disposition": "attachment; filename=transfer.png"}
        return Response(picture.getvalue(), mimetype="image/png", headers=headers)
    svg = code and Markup(code.svg_inline(omitsize=True, dark="#000", light="#fff"))
    return render_template("money/transfer.html", transfer=transfer, code=svg, tabs=table_tabs())


def _transfer(payee_id: int) -> _Transfer | None:
    """Find the open line by its two players, since its token lasts only until the next plan."""
    table_id, roster = access().table_id, Roster(access().table_id)
    payee, payer_id = roster.person(payee_id), request.args.get("payer", type=int)
    for line in plans.plan(table_id):
        if (line.payer_id, line.payee_id) == (payer_id, payee.id):
            ways = ways_to_pay(line, roster.names, pay_handles.handles(table_id))
            if ways.iban:
                return _Transfer(line, roster.names[line.payer_id], payee.name, ways)
    return None
