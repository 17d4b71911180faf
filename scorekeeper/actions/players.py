"""Renaming, retiring and merging a table's players."""

from collections.abc import Iterable

from scorekeeper.actions.moments import date_text
from scorekeeper.phrases import isolated, listed
from scorekeeper.refusal import Refusal
from scorekeeper.rules.names import clean_name
from scorekeeper.rules.presets import PRESETS
from scorekeeper.store import payments, players
from scorekeeper.store.log import StoredGame, game_by_pk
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
        for stored in map(game_by_pk, sorted(theirs & players.games_seating(kept))):
            if _tells_apart(stored, {gone.name, kept.name}):
                game = PRESETS[stored.first_setup.game].name
                thrown = ", since thrown away" if stored.discarded else ""
                raise Refusal(
                    f"{listed([gone.name, kept.name])} shared a game ({game}, "
                    f"{date_text(stored.started_at)}{thrown}), so they cannot be one person."
                )
        players.absorb(kept, gone)
        for pk in theirs:
            save_summary(game_by_pk(pk))
        payments.replan(access.table_id)


def _tells_apart(stored: StoredGame, pair: set[str]) -> bool:
    """Whether the game, or anything that undo could bring back, needs these to be two people."""
    groups: list[Iterable[str]] = [stored.game.state.status, stored.first_setup.players]
    for change in stored.changes:
        groups.append(getattr(change, "players", None) or ())
        groups.append(getattr(getattr(change, "entry", change), "hands", None) or ())
        # A seat handed between one of them and a third would come to mean the other's seat too.
        for handed in (getattr(change, "really", None) or {}).items():
            if len(pair.intersection(handed)) == 1:
                return True
    return any(pair <= set(group) for group in groups)
