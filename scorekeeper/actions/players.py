"""Renaming, retiring and merging a table's players."""

from scorekeeper.phrases import counted, isolated, listed
from scorekeeper.refusal import Refusal
from scorekeeper.rules.names import clean_name
from scorekeeper.store import listings, payments, players
from scorekeeper.store.log import game_by_pk
from scorekeeper.store.players import Roster
from scorekeeper.store.summaries import save_summary
from scorekeeper.store.tables import Access, writing


def rename(access: Access, player_id: int, typed: str) -> None:
    with writing(access):
        roster = Roster(access.table_id)
        person, name = roster.person(player_id), clean_name(typed)
        if (other := roster.find(name)) and other is not person:
            raise Refusal(
                f"{isolated(other.name)} already plays at this table. "
                "If they are the same person, merge the two."
            )
        players.set_name(person, name)


def set_retired(access: Access, player_id: int, retired: bool) -> None:
    with writing(access):
        players.set_retired(Roster(access.table_id).person(player_id), retired)


def merge(access: Access, gone_id: int, kept_id: int) -> None:
    with writing(access):
        roster = Roster(access.table_id)
        gone, kept = roster.person(gone_id), roster.person(kept_id)
        if gone is kept:
            raise Refusal("Choose a different player to merge with.")
        theirs = players.games_seating(gone)
        shared = [
            game
            for game in listings.games_by_pk(access.table_id, theirs & players.games_seating(kept))
            if {gone.id, kept.id} <= {seat.player_id for seat in game.summary.seats}
        ]
        if shared:
            raise Refusal(
                f"{listed([gone.name, kept.name])} shared {counted(len(shared), 'game')}, "
                "so they cannot be one person."
            )
        players.absorb(kept, gone)
        for pk in theirs:
            save_summary(game_by_pk(pk))
        payments.replan(access.table_id)
