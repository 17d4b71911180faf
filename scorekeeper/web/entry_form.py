"""The form for any one entry: a new one, a missed one or a corrected one."""

from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from scorekeeper.ledger.amounts import plain_amount
from scorekeeper.refusal import Refusal, beside
from scorekeeper.rules.between import JOINING_RANGE, joining_score
from scorekeeper.rules.entries import Bet, Entry, Leave, Round, read_entry
from scorekeeper.rules.names import clean_name
from scorekeeper.rules.narration import Narrator
from scorekeeper.rules.payout import payouts
from scorekeeper.rules.replay import play
from scorekeeper.rules.settings import MOST_TOKENS, Rules
from scorekeeper.rules.shapes import MOST_CENTS
from scorekeeper.rules.state import State
from scorekeeper.web.forms import cents, whole_number
from scorekeeper.web.round_form import Taps, round_data, taps_of

TITLES = {
    "round": "A round",
    "join": "Someone joins",
    "rebuy": "Buy more chips",
    "leave": "Someone leaves",
    "bet": "Side bet",
    "penalty": "House penalty",
    "dealer": "Change the dealer",
    "end": "End the game early",
}


def kinds_for(rules: Rules) -> dict[str, str]:
    offered = {"rebuy": rules.scoring == "pot" and rules.rebuys, "bet": rules.side_bets}
    return {kind: title for kind, title in TITLES.items() if offered.get(kind, True)}


def suggested(kind: str, state: State, rules: Rules, player: str) -> Taps:
    amount = {"rebuy": str(rules.chips), "penalty": "1", "bet": plain_amount(rules.stake or 100)}
    return MultiDict(
        {
            "player": player,
            "after": list(state.status)[-1],
            "score": str(joining_score(state, rules)),
            "amount": amount.get(kind, ""),
        }
    )


def values_of(entry: Entry, state: State) -> Taps:
    if isinstance(entry, Round):
        values = taps_of(entry)
        values["note"] = entry.note or ""
        return values
    fields = {name: str(value) for name, value in msgspec.to_builtins(entry).items()}
    if isinstance(entry, Bet):
        fields["amount"] = plain_amount(entry.amount)
        fields["taker_amount"] = plain_amount(entry.taker_amount) if entry.taker_amount else ""
    return MultiDict({"after": list(state.status)[-1]} | fields)


def read_form(kind: str, form: Taps, rules: Rules, currency: str) -> Entry:
    data = round_data(form) if kind == "round" else {"type": kind}

    def given(field: str) -> str:
        return form.get(field, "").strip()

    def choice(field: str) -> str:
        if not given(field):
            raise Refusal("Choose a player.", field=field)
        return given(field)

    fields: dict[str, Any] = {"note": given("note") or None}
    if kind == "join":
        with beside("player"):
            fields["player"] = clean_name(given("player"))
        fields["after"] = given("after") or None
        if given("score"):
            fields["score"] = whole_number(
                given("score"), "score", *JOINING_RANGE[rules.scoring][:2]
            )
    elif kind not in ("round", "end"):
        fields["player"] = choice("player")
    if kind == "penalty" or (kind == "rebuy" and given("amount")):
        fields["amount"] = whole_number(given("amount"), "amount", 1, MOST_TOKENS)
    if kind == "bet":
        fields |= {"on": choice("on"), "taker": choice("taker")}
        for field in ("amount", "taker_amount") if given("taker_amount") else ("amount",):
            fields[field] = cents(given(field), field, currency, 1, MOST_CENTS)
    return read_entry(data | fields)


def if_they_left(state: State, narrator: Narrator, cash: bool) -> dict[str, str]:
    """What each player still in would stand to owe, or be owed, on leaving now."""
    standing = {}
    for name in state.still_in:
        after = play(state, narrator.rules, Leave(name)).after
        payout = payouts(after, narrator.rules)[name]
        net = payout.bets if cash else payout.net
        theirs = [
            bet for bet in state.bets if name in (bet.player, bet.taker) and not after.finished
        ]
        # A bet on someone who leaves is as good as lost.
        net += sum(
            bet.amount * (1 if name == bet.taker else -1) for bet in theirs if bet.on == name
        )
        words = [f"takes {narrator.money(payout.taken)}"] if cash and payout.taken else []
        if net:
            words.append(f"{'owes' if net < 0 else 'is owed'} {narrator.money(abs(net))}")
        if any(bet.on != name for bet in theirs):
            words.append("with bets still open")
        standing[name] = ", ".join(words) or ("owes nothing" if narrator.rules.stake else "")
    return standing
