"""The form for any one entry: a new one, a missed one or a corrected one. It goes by name."""

from typing import Any

import msgspec
from werkzeug.datastructures import MultiDict

from scorekeeper.engine.game.entries import MOST_CENTS, Bet, Entry, Round
from scorekeeper.engine.game.state import State
from scorekeeper.engine.rules.settings import MOST_TOKENS
from scorekeeper.engine.scoring.interface import Scoring
from scorekeeper.formats.entries import read_entry
from scorekeeper.formats.names import clean_name
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.web.game.round_form import Taps, cards_as_typed, round_data, taps_of
from scorekeeper.web.shared.forms import cents, whole_number
from scorekeeper.wording.amounts import plain_amount
from scorekeeper.wording.phrases import Phrase, _

TITLES = {
    "round": Phrase("A round"),
    "join": Phrase("Someone joins"),
    "rebuy": Phrase("Buy more chips"),
    "leave": Phrase("Someone leaves"),
    "bet": Phrase("Side bet"),
    "penalty": Phrase("House penalty"),
    "dealer": Phrase("Change the dealer"),
    "end": Phrase("End the game early"),
}


def title_of(entry_type: str, scoring: Scoring) -> str:
    if entry_type == "rebuy" and not scoring.sells_rebuys:
        return _("Give a life")
    return TITLES[entry_type]()


def types_offered(scoring: Scoring) -> dict[str, str]:
    offered = {"rebuy": scoring.usual_rebuy, "bet": scoring.rules.side_bets}
    return {one: title_of(one, scoring) for one in TITLES if offered.get(one, True)}


def suggested(entry_type: str, state: State, scoring: Scoring, currency: str) -> Taps:
    amount = {
        "rebuy": str(scoring.usual_rebuy),
        "penalty": "1",
        "bet": plain_amount(scoring.stake or 100, currency),
    }
    return MultiDict(
        {"score": str(scoring.joining_score(state)), "amount": amount.get(entry_type, "")}
    )


def values_of(entry: Entry, currency: str) -> Taps:
    if isinstance(entry, Round):
        values = taps_of(entry)
        values["note"] = entry.note or ""
        return values
    fields = {name: str(value) for name, value in msgspec.to_builtins(entry).items()}
    if isinstance(entry, Bet):
        fields["amount"] = plain_amount(entry.amount, currency)
        fields["taker_amount"] = (
            plain_amount(entry.taker_amount, currency) if entry.taker_amount else ""
        )
    return MultiDict(fields)


def read_form(entry_type: str, form: Taps, scoring: Scoring, currency: str) -> Entry:
    data = round_data(form) if entry_type == "round" else {"type": entry_type}

    def given(field: str) -> str:
        return form.get(field, "").strip()

    def choice(field: str) -> str:
        if not given(field):
            raise Refusal("player_unchosen", field=field)
        return given(field)

    fields: dict[str, Any] = {"note": given("note") or None}
    if entry_type == "join":
        with blaming_field("player"):
            fields["player"] = clean_name(given("player"))
        fields["after"] = given("after") or None
        if given("score"):
            fields["score"] = whole_number(given("score"), "score", *scoring.joining_range)
    elif entry_type not in ("round", "end"):
        fields["player"] = choice("player")
    if entry_type == "penalty" or (entry_type == "rebuy" and given("amount")):
        fields["amount"] = whole_number(given("amount"), "amount", 1, MOST_TOKENS)
    if entry_type == "bet":
        fields |= {"on": choice("on"), "taker": choice("taker")}
        for field in ("amount", "taker_amount") if given("taker_amount") else ("amount",):
            fields[field] = cents(given(field), field, currency, 1, MOST_CENTS)
    return read_entry(data | fields, cards_as_typed(form))
