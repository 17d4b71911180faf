"""What other features' pages ask about tournaments, through the templates that they include."""

from flask import Blueprint, g

from scorekeeper.clock import NIGHT_GAP, now
from scorekeeper.store import tournaments
from scorekeeper.store.access import Access
from scorekeeper.store.games import evening
from scorekeeper.store.tournaments import Place, load_tournament
from scorekeeper.web.shared.context import access
from scorekeeper.web.shared.links import qr_code
from scorekeeper.web.tournament.view import TournamentView
from scorekeeper.wording.amounts import round_amount_text
from scorekeeper.wording.tournaments import card_table_text, entry_text, points_text, stage_text

blueprint = Blueprint("hooks", __name__)
_MOST_LOOKED_AT = 3
for _function in (card_table_text, entry_text, points_text, qr_code, stage_text):
    blueprint.add_app_template_global(_function)


@blueprint.app_template_filter()
def round_money(cents: int) -> str:
    return round_amount_text(cents, access().currency)


@blueprint.app_template_global()
def tournament_place(game_id: str, table: Access | None = None) -> Place | None:
    """Find where a game belongs in a tournament, once for each request."""
    asked, found = ((table or access()).table_id, game_id), g.setdefault("tournament_places", {})
    if asked not in found:
        found[asked] = tournaments.place_of(*asked)
    place: Place | None = found[asked]
    return place


@blueprint.app_template_global()
def next_at_card_table(place: Place) -> tuple[int, str | None]:
    """Give the reader's card table, or else that game's, and the game that is on there."""
    table = access()
    stored = load_tournament(table.table_id, place.tournament_id)
    pk, number = table.group or (stored.pk, place.card_table)
    game_id = tournaments.current_game(pk, number)
    playing = pk != stored.pk or game_id in stored.unfinished
    return number, game_id if playing else None


@blueprint.app_template_global()
def tournaments_on() -> list[TournamentView]:
    """List those that are running or ended tonight."""
    listed = tournaments.latest_tournaments(table_id := access().table_id)
    latest = (load_tournament(table_id, one.id) for one in listed[:_MOST_LOOKED_AT])
    on = [one for one in latest if not one.finished or now() - one.active_at <= NIGHT_GAP]
    return [TournamentView(one) for one in sorted(on, key=lambda one: one.finished)]


@blueprint.app_template_global()
def tournament_on_tv() -> TournamentView | None:
    """Find tonight's tournament. Its podium gives way to a game that is begun afterwards."""
    if "tournament_on_tv" not in g:
        tonight = (one for one in tournaments_on() if now() - one.stored.active_at <= NIGHT_GAP)
        cup = next(tonight, None)
        gives_way = cup and cup.stored.finished and evening.games_on(access().table_id)
        g.tournament_on_tv = None if gives_way else cup
    found: TournamentView | None = g.tournament_on_tv
    return found
