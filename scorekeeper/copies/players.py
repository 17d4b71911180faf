"""Who is who, from the facts about each player: merges, names, wallets and pay handles."""

from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping
from itertools import count

from msgspec.structs import asdict

from scorekeeper.copies.facts import HOME, Fact, Facts, PlayerFacts, values_of
from scorekeeper.copies.merge import id_from
from scorekeeper.formats.names import LONGEST_NAME, look_of, name_key
from scorekeeper.formats.pay_handles import Handles

# Each merged player, and whom they were merged into. Those furthest from the player who stays come
# first, so that following them in order leads there.
Merges = dict[str, str]


def new_player_id(table: str, name: str, taken: Container[str]) -> str:
    """Make an id from the name, so that a newcomer who is added on two copies is one player."""
    ids = (id_from(table, look_of(name), number) for number in count())
    return next(one for one in ids if one not in taken)


def final_player(merges: Mapping[str, str], player: str) -> str:
    while player in merges:
        player = merges[player]
    return player


def seats_after(
    merges: Merges, players: Iterable[str], placed: Container[str]
) -> tuple[dict[str, str], list[str]]:
    """Find whom each player in a game counts as, and whose merges have moved a seat in it.

    If the game names both of a pair, they change seats only where that gives the player who stays
    a place. So nobody ever has two seats.
    """
    named, moved = {one: one for one in players}, []
    for gone, into in merges.items():
        if gone in named and (
            into not in named or (named[gone] in placed) > (named[into] in placed)
        ):
            named = {{gone: into, into: gone}.get(one, one): first for one, first in named.items()}
            moved.append(gone)
    return {first: one for one, first in named.items()}, moved


class Players:
    """A table's players by id, in the order in which they first came."""

    def __init__(self, facts: Mapping[str, Facts]) -> None:
        read = {one: values_of(theirs, PlayerFacts) for one, theirs in facts.items()}
        self.facts = facts
        self.values = {one: read[one] for one in sorted(read, key=lambda p: (read[p].order, p))}

    def wanted_merges(self) -> Iterator[tuple[str, str]]:
        """List the keepers' merges, oldest first, and then the players who are one by their name.

        Of two who were both renamed to it, or one whose merge was undone, that cannot be told.
        """
        for one in sorted(self.values, key=lambda one: self.stamp(one, "merged")):
            if self.values[one].merged in self.values:
                yield one, self.values[one].merged
        first: dict[str, str] = {}
        for one in sorted(self.values, key=lambda one: not self._was_set(one, "name")):
            if not (self.values[one].merged or self._was_set(one, "merged")):
                namesake = first.setdefault(name_key(self.values[one].name), one)
                if namesake != one and not self._was_set(one, "name"):
                    yield one, namesake

    def merges(self, share_a_game: Callable[[Collection[str], Collection[str]], bool]) -> Merges:
        """Find the merges that hold: none that makes a circle, or one player of two in a game."""
        merges: Merges = {}
        groups = {one: [one] for one in self.values}
        for gone, into in self.wanted_merges():
            stays = final_player(merges, into)
            if stays != gone and not share_a_game(groups[gone], groups[stays]):
                merges[gone] = into
                groups[stays] += groups.pop(gone)
        return self.in_order(merges)

    def in_order(self, merges: Mapping[str, str]) -> Merges:
        def distance(one: str) -> int:
            return sum(1 for _ in _chain(merges, one))

        gone = (one for one in self.values if one in merges)
        return {one: merges[one] for one in sorted(gone, key=distance, reverse=True)}

    def names(self, merges: Merges) -> dict[str, str]:
        """Name everyone, with a number for all but one of those who have the same name."""
        taken = {name_key(one.name) for one in self.values.values()}
        shown: dict[str, str] = {}
        plain: set[str] = set()
        for one in sorted(self.values, key=lambda one: (one in merges, -self.stamp(one, "name"))):
            name = self.values[one].name
            if name_key(name) in plain:
                stem = name[: LONGEST_NAME - len(" (9999)")].rstrip()
                numbered = (f"{stem} ({number})" for number in count(2))
                name = next(other for other in numbered if name_key(other) not in taken)
                taken.add(name_key(name))
            plain.add(name_key(name))
            shown[one] = name
        return {one: shown[one] for one in self.values}

    def wanted_holders(self, merges: Merges) -> dict[str, str]:
        """Find whom each player is put down to settle through, even if that makes a chain."""
        wanted = [
            (one in merges, final_player(merges, one), final_player(merges, facts.wallet))
            for one, facts in self.values.items()
            if facts.wallet in self.values
        ]
        holding = {holder for _, member, holder in wanted if member != holder}
        found: dict[str, str] = {}
        for merged, member, holder in sorted(wanted, key=lambda one: one[0]):
            # A merged player's wallet is passed on only to one who is in none.
            if member != holder and not (merged and member in holding):
                found.setdefault(member, holder)
        return found

    def holders(self, merges: Merges) -> dict[str, str]:
        """Find each member's holder. A chain is one wallet, and so is a circle."""
        wanted, found = self.wanted_holders(merges), {}
        for member in (one for one in self.values if one in wanted):
            chain = list(_chain(wanted, member))
            circle = chain[chain.index(wanted[chain[-1]]) :] if chain[-1] in wanted else chain[-1:]
            if min(circle) != member:
                found[member] = min(circle)
        return found

    def handles(self, merges: Merges) -> dict[str, Handles]:
        """Find where each player is paid. Those merged into them fill the gaps."""
        found: dict[str, dict[str, str]] = {}
        for one in sorted(self.values, key=lambda one: one in merges):
            ours, theirs = found.setdefault(final_player(merges, one), {}), asdict(self.values[one])
            if "iban" in ours:
                # The name on one account says nothing of another.
                theirs["account_name"] = ""
            for field in Handles.__struct_fields__:
                if theirs[field]:
                    ours.setdefault(field, theirs[field])
        return {one: Handles(**given) for one, given in found.items() if given}

    def stamp(self, player: str, fact: str) -> int:
        return self.facts[player].get(fact, Fact(0, "")).stamp

    def _was_set(self, player: str, fact: str) -> bool:
        return self.stamp(player, fact) > HOME


def _chain(links: Mapping[str, str], start: str) -> Iterator[str]:
    """Follow the links from `start`, until they end or come round again."""
    seen = set()
    while start not in seen:
        yield start
        seen.add(start)
        start = links.get(start, start)
