"""The hand calculator. It needs no table, and all that it knows is in its address."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.engine.rules.settings import MOST_SEATS
from scorekeeper.web.calculator.advice import knock_advice
from scorekeeper.web.calculator.report import report_on
from scorekeeper.web.calculator.switches import switched, switches_for
from scorekeeper.web.shared.context import by_script
from scorekeeper.web.shared.hand_address import HandAddress
from scorekeeper.web.shared.links import shared_origin
from scorekeeper.web.shared.suits import show_suits_of
from scorekeeper.web.shared.tabs import tabs_back
from scorekeeper.wording.languages import SOURCE_LANGUAGE

blueprint = Blueprint("calculator", __name__)


@blueprint.get("/hand")
def show() -> ResponseReturnValue:
    address = HandAddress.of(request.args)
    # Switches that were drawn for another game say nothing about this one.
    if request.args.get("switches_of") == address.game:
        address = switched(address, request.args.getlist("switch"))
    if "add" in request.args or "drop" in request.args:
        return redirect(_rearranged(address).url)
    rules = address.rules
    show_suits_of(address.game)
    report = report_on(address, rules, picking="typed" not in request.args)
    address = replace(
        address,
        cards=report.hand.in_address,
        widow=report.widow.in_address if report.widow else None,
        against=tuple(other.in_address for other in report.others),
        typed_in=address.typed_in if any(row.fault for row in report.rows) else SOURCE_LANGUAGE,
    )
    page = render_template(
        "calculator/calculator.html",
        address=address,
        report=report,
        rules=rules,
        switches=switches_for(rules),
        advice=knock_advice(address, rules, report),
        room=len(report.others) < MOST_SEATS - 1,
        link=shared_origin() + replace(address, back="").url,
        tabs=tabs_back(address.back, address.url) if address.back else None,
    )
    return page, {"HX-Replace-Url": address.url} if by_script() else {}


def _rearranged(address: HandAddress) -> HandAddress:
    add, drop = request.args.get("add"), request.args.get("drop")
    if drop == "all":
        return replace(address, cards="", widow=None, against=())
    if "widow" in (add, drop):
        return replace(address, widow="" if add else None)
    staying = [typed for place, typed in enumerate(address.against) if str(place) != drop]
    return replace(address, against=(*staying, "") if add else tuple(staying))
