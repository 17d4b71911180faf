"""Settling up: who pays whom, the balances, and what each is made of."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.actions.payments import SeenDebt, record_payment, set_undone, undo_payments
from scorekeeper.clock import iso
from scorekeeper.engine.game.entries import MOST_CENTS
from scorekeeper.formats.table_file import Transfer
from scorekeeper.formats.wallets import members_by_holder
from scorekeeper.refusal import Refusal, Stale
from scorekeeper.store.database.transactions import read_steadily
from scorekeeper.store.games import listings, totals
from scorekeeper.store.parts import pay_handles, payments, plans, wallets
from scorekeeper.store.parts.payments import Paid
from scorekeeper.store.parts.plans import Line
from scorekeeper.store.roster import Roster
from scorekeeper.web.access import keeper_only
from scorekeeper.web.money import handles, transfers
from scorekeeper.web.money import wallets as wallet_pages
from scorekeeper.web.money.summary import chat_summary
from scorekeeper.web.money.ways import Ways, ways_to_pay
from scorekeeper.web.shared.context import TABLE, access
from scorekeeper.web.shared.forms import (
    cents,
    go_to,
    made_at,
    page_number,
    replaced_write_ids,
    seen_revision,
    write_id,
)
from scorekeeper.web.shared.picture import latest_picture, picture_after
from scorekeeper.web.shared.tabs import table_tabs
from scorekeeper.web.shared.tonight import MOST_LISTED, tonight
from scorekeeper.wording.refusals import reason

blueprint = Blueprint("money", __name__, url_prefix=f"{TABLE}/money")
for _pages in (wallet_pages, handles, transfers):
    blueprint.register_blueprint(_pages.blueprint)
blueprint.add_app_template_global(picture_after)
blueprint.add_app_template_filter(msgspec.to_builtins, "as_data")
PAGE = 30
_MOST_OWED = 10**18


class _Suggested(NamedTuple):
    line: Line
    paid: list[Paid]
    ways: Ways


class _Balance(NamedTuple):
    """A row of the balances: a player, or a wallet with its holder first."""

    player_ids: list[int]
    balance: int
    # None if none of them played on the latest night.
    net: int | None


@blueprint.get("")
def show(problem: str = "") -> str:
    books = read_steadily(access().table_id, _books)
    lines = [(suggested.line, suggested.ways) for suggested in books["plan"]]
    summary = chat_summary(
        books["names"], books["night"], lines, books["members"], books["playing"]
    )
    return render_template(
        "money/money.html", **books, summary=summary, problem=problem, tabs=table_tabs()
    )


def _books() -> dict[str, Any]:
    table_id = access().table_id
    roster, owed, night = Roster(table_id), payments.balances(table_id), tonight(table_id)
    lines, holders = plans.plan(table_id), wallets.holders(table_id)
    made = plans.paid_towards(table_id, lines)
    names, given = roster.names, pay_handles.handles(table_id)
    plan = [
        _Suggested(
            line,
            [paid for paid in made if paid.line_token == line.token],
            ways_to_pay(line, names, given),
        )
        for line in lines
    ]
    nets = night.nets if night else {}
    planned = {one for line in lines for one in (line.payer_id, line.payee_id)}
    members, balances = members_by_holder(holders), []
    for ids in ([one, *members.get(one, ())] for one in roster.people if one not in holders):
        if len(ids) > 1 or owed[ids[0]] or nets.get(ids[0]) or ids[0] in planned:
            won = [nets[one] for one in ids if one in nets]
            balances.append(_Balance(ids, sum(owed[one] for one in ids), sum(won) if won else None))
    # In the order that they stood when the plan was made, so that paying moves no row.
    stood = owed.copy()
    for paid in made:
        stood[paid.payer_id] -= paid.amount
        stood[paid.payee_id] += paid.amount
    return {
        "names": names,
        "plan": plan,
        "members": members,
        "people": roster.people,
        "picture": latest_picture(),
        "balances": sorted(balances, key=lambda row: -sum(stood[one] for one in row.player_ids)),
        "night": night,
        "playing": listings.unfinished_games(table_id, MOST_LISTED + 1),
        "most_listed": MOST_LISTED,
        "recent": payments.payments(table_id, most=5),
        "most_cents": MOST_CENTS,
    }


@blueprint.route("/pay", methods=["GET", "POST"])
@keeper_only
def pay() -> ResponseReturnValue:
    if request.method != "POST":
        return _pay_form(request.args, _debt_now(request.args) if "part" in request.args else None)
    table, form, amount = access(), request.form, 0
    owed = form.get("owed", 0, type=int)
    debt = SeenDebt(min(owed, _MOST_OWED), seen_revision()) if owed > 0 else None
    try:
        for field in ("from", "to"):
            if not form.get(field):
                raise Refusal("player_unchosen", field=field)
        amount = cents(form.get("amount", ""), "amount", table.currency, 1, MOST_CENTS)
        transfer = Transfer(write_id(), form["from"], form["to"], amount, iso(made_at()))
        # The answer holds for the amount that was asked about, not for one typed since.
        sure = form.get("sure") == str(amount)
        record_payment(table, transfer, debt, corrects=replaced_write_ids(), may_overpay=sure)
    except Stale as stale:
        if amount == owed:
            return show(reason(stale)), 409
        return _pay_form(form, _debt_now(form), stale), 409
    except Refusal as refusal:
        return _pay_form(
            form, None if refusal.field in ("from", "to") else debt, refusal, amount
        ), 422
    return go_to(url_for(".show"))


def _debt_now(values: Mapping[str, str]) -> SeenDebt | None:
    """Find what the plan has the form's payer owing its payee."""
    table = access()
    names = Roster(table.table_id).names
    for line in plans.plan(table.table_id):
        if (names[line.payer_id], names[line.payee_id]) == (values.get("from"), values.get("to")):
            return SeenDebt(line.owed, table.revision)
    return None


def _pay_form(
    values: Mapping[str, str],
    debt: SeenDebt | None,
    refusal: Refusal | None = None,
    amount: int = 0,
) -> str:
    return render_template(
        "money/pay.html",
        names=list(Roster(access().table_id).names.values()),
        owed=debt.owed if debt else 0,
        seen=debt.revision if debt else None,
        amount=amount,
        values=values,
        refusal=refusal,
        tabs=table_tabs(),
    )


@blueprint.post("/payments/<id:payment_id>")
def undo(payment_id: str) -> ResponseReturnValue:
    table, form = access(), request.form
    player_id = form.get("account", type=int)
    back = url_for(".account", player_id=abs(player_id)) if player_id else url_for(".show")
    try:
        if "restore" in form:
            set_undone(table, payment_id, False, seen_revision(), may_overpay="sure" in form)
        else:
            undo_payments(table, [payment_id, *form.getlist("part")], seen_revision())
    except Refusal as refusal:
        if refusal.field != "sure":
            raise
        page = render_template(
            "money/restore.html",
            paid=payments.find_payment(table.table_id, payment_id),
            names=Roster(table.table_id).names,
            refusal=refusal,
            back=back,
            tabs=table_tabs(),
        )
        return page, 422
    return go_to(back)


@blueprint.get("/<int:player_id>")
def account(player_id: int) -> str:
    table_id, page = access().table_id, page_number()
    roster, skip = Roster(table_id), (page - 1) * PAGE
    person = roster.person(player_id)
    games = listings.games_of_player(table_id, person.id, skip, PAGE + 1)
    paid = payments.payments(table_id, person.id, skip, PAGE + 1)
    holders, owed = wallets.holders(table_id), payments.balances(table_id)
    holder_id = holders.get(person.id, person.id)
    wallet = [holder_id, *members_by_holder(holders).get(holder_id, ())]
    return render_template(
        "money/account.html",
        wallet=wallet,
        wallet_balance=sum(owed[one] for one in wallet),
        owed=owed,
        people=roster.people,
        person=person,
        names=roster.names,
        balance=owed[person.id],
        from_games=totals.game_debts(table_id).get(person.id, 0),
        games=games[:PAGE],
        payments=paid[:PAGE],
        page=page,
        more=max(len(games), len(paid)) > PAGE,
        tabs=table_tabs(),
    )
