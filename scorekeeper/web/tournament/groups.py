"""The groups' links, and what is printed for the hall."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.engine.tournament.draws import group_sizes
from scorekeeper.refusal import Missing
from scorekeeper.store.access import GroupLink, group_key
from scorekeeper.store.syncs import sync_of
from scorekeeper.store.tournaments import current_game, load_tournament, tournament_id_of
from scorekeeper.web.shared.context import TABLE, access, config
from scorekeeper.web.shared.forms import go_to
from scorekeeper.web.shared.links import is_only_here, qr_code, shared_origin
from scorekeeper.web.tournament.pages import TOURNAMENT, render, viewed
from scorekeeper.web.tournament.view import TournamentView

blueprint = Blueprint("groups", __name__)


@blueprint.get(f"{TABLE}/now")
def now() -> ResponseReturnValue:
    """Lead a group's link to its card table's current game, as soon as there is one."""
    table = access()
    if table.group is None:
        return redirect(url_for("table.show"))
    if game_id := current_game(*table.group):
        return go_to(url_for("board.show", game_id=game_id))
    its_id = tournament_id_of(table.group.tournament_pk)
    cup = TournamentView(load_tournament(table.table_id, its_id))
    return render_template("tournament/waiting.html", cup=cup)


@blueprint.get(f"{TOURNAMENT}/tables/<int:number>")
def link(number: int) -> ResponseReturnValue:
    access().check_keeper()
    cup = viewed()
    if number not in (links := _links(cup)):
        raise Missing("no_card_table", number=number)
    unreachable = is_only_here(shared_origin())
    return render("link", cup, number=number, link=links[number], unreachable=unreachable)


@blueprint.get(f"{TOURNAMENT}/print")
def prints() -> ResponseReturnValue:
    table, cup = access(), viewed()
    # A phone's own links open nothing on any other, so its cards are printed from its server.
    sync = sync_of(table.table_id) if config().on_phone and table.keeper else None
    there = sync and sync.state == "syncing" and sync.links_work
    on_server = sync and there and f"{sync.address}/t/{sync.key}/tournaments/{cup.stored.id}"
    return render("prints", cup, cards_on_server=on_server and f"{on_server}/print/cards")


@blueprint.get(f"{TOURNAMENT}/print/<any(seating, cards, slips, standings):sheet>")
def printed(sheet: str) -> ResponseReturnValue:
    cup = viewed()
    if sheet == "cards":
        access().check_keeper()
    codes = {n: qr_code(one) for n, one in _links(cup).items()} if sheet == "cards" else {}
    return render(f"print/{sheet}", cup, tabs=None, codes=codes, sizes=_sizes(cup))


def _sizes(cup: TournamentView) -> list[int]:
    """Give the size of the group at each card table: as it is playing, or as it would be drawn."""
    if (stage := cup.latest_sitting) and stage.playing:
        return [len(table.players) for table in stage.tables]
    return group_sizes(len(cup.stored.present), cup.settings.size)


def _links(cup: TournamentView) -> dict[int, str]:
    """Give the link of each card table that has been used, or soon will be. A phone has none."""
    if config().on_phone:
        return {}
    most = max([len(_sizes(cup)), *map(len, cup.history.sittings)])
    keys = {n: group_key(access().key, GroupLink(cup.stored.pk, n)) for n in range(1, most + 1)}
    return {number: shared_origin() + url_for(".now", key=key) for number, key in keys.items()}
