"""The form that sets a game up: seats, first dealer, stakes and house rules."""

from dataclasses import dataclass
from typing import Any

from flask import render_template, request

from scorekeeper.ledger.amounts import currency_names, currency_sign
from scorekeeper.refusal import Refusal
from scorekeeper.rules.names import clean_names, name_key
from scorekeeper.rules.presets import PRESETS
from scorekeeper.rules.settings import MOST_SEATS, Rules
from scorekeeper.rules.state import Setup, opening
from scorekeeper.store.players import Roster
from scorekeeper.web import house_rules
from scorekeeper.web.context import access
from scorekeeper.web.forms import beside


@dataclass
class SetupForm:
    kind: str
    base: Rules
    names: list[str]
    dealer: int
    values: dict[str, str]

    @classmethod
    def showing(cls, setup: Setup, **values: str) -> "SetupForm":
        dealer = setup.players.index(setup.dealer) if setup.dealer else 0
        values |= house_rules.form_values(setup.rules) | {"cash": "cash" if setup.cash else "tab"}
        return cls(setup.game, setup.rules, list(setup.players), dealer, values)

    @classmethod
    def posted(cls, kind: str, base: Rules) -> "SetupForm":
        rows = request.form.getlist("player")[:MOST_SEATS]
        filled = [seat for seat, name in enumerate(rows) if name.strip()]
        dealer = request.form.get("dealer", 0, type=int)
        return cls(
            kind,
            base,
            [rows[seat].strip() for seat in filled],
            filled.index(dealer) if dealer in filled else 0,
            house_rules.with_shortcuts(request.form),
        )

    def rearranged(self) -> bool:
        """Act on a tap that moves, removes or adds a seat; False if it was the main button."""
        form, names = request.form, self.names
        rows = [
            seat for seat, name in enumerate(form.getlist("player")[:MOST_SEATS]) if name.strip()
        ]
        if (up := form.get("up", type=int)) in rows:
            seat = rows.index(up)
            above = (seat - 1) % len(names)
            names[seat], names[above] = names[above], names[seat]
            self.dealer = {seat: above, above: seat}.get(self.dealer, self.dealer)
        elif (remove := form.get("remove", type=int)) in rows:
            seat = rows.index(remove)
            del names[seat]
            self.dealer = (self.dealer - (seat < self.dealer)) % max(len(names), 1)
        elif form.get("add") and len(names) < MOST_SEATS:
            names.append(form["add"])
        return bool({"up", "remove", "add", "reopen"} & form.keys())

    def read(self, currency: str) -> Setup:
        players: tuple[str, ...] = ()
        for seat in range(len(self.names)):
            with beside(f"player-{seat}"):
                players = clean_names(self.names[: seat + 1])
        rules = house_rules.read_rules(self.values, self.base, currency)
        dealer = players[self.dealer] if players else ""
        setup = Setup(self.kind, rules, players, dealer, self.values.get("cash") == "cash")
        opening(setup)
        return setup

    def render(self, roster: Roster | None, refusal: Refusal | None = None, /, **page: Any) -> str:
        preset, seated = PRESETS[self.kind], set(map(name_key, self.names))
        people = roster.people.values() if roster else ()
        front = [s for s in house_rules.SETTINGS if s.up_front or s.name in preset.up_front]
        return render_template(
            "setup.html",
            form=self,
            preset=preset,
            seats=self.names + [""] * (MOST_SEATS - len(self.names)),
            regulars=[p.name for p in people if not p.retired and name_key(p.name) not in seated],
            up_front=sorted(front, key=lambda setting: setting.up_front),
            house=[setting for setting in house_rules.SETTINGS if setting not in front],
            currencies=currency_names(),
            refusal=refusal,
            values=self.values,
            sign=currency_sign(access().currency if roster else self.values.get("currency", "")),
            **page,
        )
