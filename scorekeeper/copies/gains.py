"""What a merge has added to a copy, for telling a keeper."""

from msgspec import Struct

from scorekeeper.copies.games import Log, goes_on_from
from scorekeeper.copies.merge import GAME, PAYMENT, PLAYER, Copy, Item
from scorekeeper.copies.payments import Payment


class Gains(Struct):
    games: int = 0
    # Games that were played on or corrected, and other versions of games.
    longer_games: int = 0
    versions: int = 0
    payments: int = 0
    players: int = 0
    # Items with any other change, such as a rename. A later stamp alone is none.
    others: int = 0

    def __bool__(self) -> bool:
        return self != Gains()


def gains_of(before: Copy, after: Copy) -> Gains:
    gains = Gains()
    for key, item in after.items():
        if key not in before and key.kind in (GAME, PAYMENT, PLAYER):
            gains.games += key.kind == GAME
            gains.payments += key.kind == PAYMENT
            gains.players += key.kind == PLAYER
            continue
        old = before.get(key, Item())
        if isinstance(item.body, Log) and _count_versions(old.body, item.body, gains):
            continue
        gains.others += _content(old) != _content(item)
    return gains


def _count_versions(old: Log, new: Log, gains: Gains) -> bool:
    """Add a game's new writes to the gains. Returns whether it has any."""
    added = len(new.versions) - len(old.versions)
    news = sum(not any(goes_on_from(o.play, n.play) for o in old.versions) for n in new.versions)
    gains.versions += added
    gains.longer_games += news > added
    return news > 0


def _content(item: Item) -> object:
    values = {
        name: fact.value for name, fact in item.facts.items() if fact.value and name != "order"
    }
    if isinstance(item.body, Log):
        return values, item.body.write_ids, {one.played_from for one in item.body.versions}
    return values, None if isinstance(item.body, Payment) else item.body
