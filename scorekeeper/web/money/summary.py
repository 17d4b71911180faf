"""The evening's money as plain text, for a group chat."""

from collections.abc import Iterator, Mapping, Sequence

from scorekeeper.store.games.listings import GameListing
from scorekeeper.store.parts.plans import Line
from scorekeeper.web.money.ways import Ways
from scorekeeper.web.shared.context import access, money
from scorekeeper.web.shared.tonight import MOST_LISTED, Tonight
from scorekeeper.wording.games import GAMES
from scorekeeper.wording.phrases import _, isolated


def chat_summary(
    names: Mapping[int, str],
    night: Tonight | None,
    plan: Sequence[tuple[Line, Ways]],
    members: Mapping[int, Sequence[int]],
    playing: Sequence[GameListing],
) -> str:
    paragraphs = [
        [access().name],
        _results(names, night),
        _debts(names, plan),
        _wallets(names, members, night, plan),
        _waiting(playing),
    ]
    return "\n\n".join(filter(None, map("\n".join, paragraphs)))


def _results(names: Mapping[int, str], night: Tonight | None) -> Iterator[str]:
    if night and any(night.nets.values()):
        with_cash = _("{night}, cash games included:", night=night.title)
        yield with_cash if night.with_cash else f"{night.title}:"
        for player_id, net in night.nets.items():
            yield f"{isolated(names[player_id])} {money(net, with_plus=True)}"


def _debts(names: Mapping[int, str], plan: Sequence[tuple[Line, Ways]]) -> Iterator[str]:
    owing = [(line, ways) for line, ways in plan if line.owed]
    yield _("To settle up:") if owing else _("Everyone is square.")
    for line, ways in owing:
        payer, payee, amount = names[line.payer_id], names[line.payee_id], money(line.owed)
        yield _("{payer} pays {payee} {amount}", payer=payer, payee=payee, amount=amount)
        yield from (link.url for link in ways.links)
        if ways.iban:
            yield f"IBAN {ways.iban} ({isolated(ways.account_name)})"


def _wallets(
    names: Mapping[int, str],
    members: Mapping[int, Sequence[int]],
    night: Tonight | None,
    plan: Sequence[tuple[Line, Ways]],
) -> Iterator[str]:
    """Name the wallets that explain why the debts differ from the results."""
    named = {one for line, _ways in plan if line.owed for one in (line.payer_id, line.payee_id)}
    named |= {one for one, net in night.nets.items() if net} if night else set()
    for holder_id, member_ids in members.items():
        if named & {holder_id, *member_ids}:
            theirs = [names[one] for one in member_ids]
            yield _("{holder} also settles for {members}.", holder=names[holder_id], members=theirs)


def _waiting(playing: Sequence[GameListing]) -> Iterator[str]:
    games = ", ".join(GAMES[game.preset].name() for game in playing[:MOST_LISTED])
    if len(playing) > MOST_LISTED:
        yield _("Not counted until finished: {games} and more.", games=games)
    elif playing:
        yield _("Not counted until finished: {games}.", games=games)
