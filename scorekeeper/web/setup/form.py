"""The form that sets a game up: seats, first dealer, stakes and house rules. It goes by name."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from flask import g, render_template, request

from scorekeeper.engine.game.state import Setup, opening
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.settings import MOST_SEATS, SETTINGS, Rules, values_of
from scorekeeper.formats.currencies import CURRENCIES, DEFAULT_CURRENCY, currency_sign
from scorekeeper.formats.name_lists import split_names
from scorekeeper.formats.names import clean_name, look_of, name_key
from scorekeeper.refusal import Refusal, blaming_field
from scorekeeper.store.games import evening
from scorekeeper.store.roster import Roster
from scorekeeper.web.shared import house_rules
from scorekeeper.web.shared.questions import by_question
from scorekeeper.wording.amounts import currency_names, decimal_mark
from scorekeeper.wording.games import GAMES

# What a game is played for is no house rule: it is not listed as one, and Reset leaves it.
_STAKES = ("buy_in", "prizes", "token_value")


class NameRow(NamedTuple):
    name: str = ""
    # Whose row this was when the form was first shown.
    was: str = ""


@dataclass
class SetupForm:
    preset: str
    base: Rules
    seats: list[NameRow]
    dealer: int
    values: dict[str, str]
    # The first seat of each posted row that was not blank. A row may hold a whole list.
    seat_of_row: dict[int, int] = field(default_factory=dict)

    @classmethod
    def filled_from(cls, setup: Setup, currency: str, **values: str) -> "SetupForm":
        dealer = setup.players.index(setup.dealer) if setup.dealer else 0
        values |= _with_what_was_ruled_out(setup, currency)
        values |= {"cash": "cash" if setup.cash else "tab", "currency": currency}
        return cls(
            setup.game, setup.rules, [NameRow(name, name) for name in setup.players], dealer, values
        )

    @classmethod
    def posted(cls, preset: str, base: Rules, roster: Roster | None = None) -> "SetupForm":
        form = cls(preset, base, [], 0, house_rules.with_shortcuts(request.form))
        rows = [*request.form.getlist("player")[:MOST_SEATS], request.form.get("unseated", "")]
        for row, typed in enumerate(rows):
            if names := split_names(typed, roster.find if roster else lambda _: False):
                form.seat_of_row[row] = len(form.seats)
                was = request.form.get(f"was-{row}", "")
                form.seats += [NameRow(names[0], was), *map(NameRow, names[1:])]
        form.dealer = form.seat_of_row.get(request.form.get("dealer", 0, type=int), 0)
        return form

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def currency(self) -> str:
        """Give the currency that the stakes are typed in."""
        chosen = self.values.get("currency", "")
        if chosen in CURRENCIES and chosen != self.values.get("currency_was"):
            return chosen
        return str(g.access.currency) if "access" in g else DEFAULT_CURRENCY

    def typed_over(self) -> dict[str, str]:
        return {was: name for name, was in self.seats if was and name_key(was) != name_key(name)}

    def rearranged(self) -> bool:
        """Act on a tap that changes the seats or resets the rules; False for the main button."""
        form, seats = request.form, self.seats
        if (seat := self.seat_of_row.get(form.get("up", -1, type=int))) is not None:
            above = (seat - 1) % len(seats)
            seats[seat], seats[above] = seats[above], seats[seat]
            self.dealer = {seat: above, above: seat}.get(self.dealer, self.dealer)
        elif (seat := self.seat_of_row.get(form.get("remove", -1, type=int))) is not None:
            del seats[seat]
            self.dealer = (self.dealer - (seat < self.dealer)) % max(len(seats), 1)
        elif form.get("add"):
            seats.append(NameRow(form["add"]))
        elif "standard" in form:
            self.values |= self._standard_rules()
        return bool({"up", "remove", "add", "standard", "reopen"} & form.keys())

    def read(self, currency: str, roster: Roster | None = None) -> Setup:
        named: dict[int | str, str] = {}
        for seat, typed in enumerate(self.names):
            with blaming_field(f"player-{seat}" if seat < MOST_SEATS else "players"):
                name = clean_name(typed)
                if _who(name, roster) in named:
                    raise Refusal("name_twice", given=name)
            named[_who(name, roster)] = name
        players = tuple(named.values())
        rules = house_rules.read_rules(self.values, self.base, currency)
        dealer = players[self.dealer] if players else ""
        setup = Setup(self.preset, rules, players, dealer, self.values.get("cash") == "cash")
        opening(setup)
        return setup

    def render(self, roster: Roster | None, refusal: Refusal | None = None, /, **page: Any) -> str:
        preset, seated = PRESETS[self.preset], {_who(name, roster) for name in self.names}
        busy = evening.playing_now(roster.table_id) if roster and not page["fixing"] else {}
        people = roster.listed if roster else ()
        usual = house_rules.form_values(preset.rules, self.currency)
        front = [s for s in house_rules.FIELDS if s.up_front or s.name in preset.up_front]
        return render_template(
            "setup/form.html",
            form=self,
            game=GAMES[self.preset],
            has_knock=preset.has_knock,
            seats=(self.seats + [NameRow()] * MOST_SEATS)[:MOST_SEATS],
            unseated=self.names[MOST_SEATS:],
            regulars=[one for one in people if not one.retired and one.id not in busy],
            seated=seated,
            elsewhere=[one.name for one in people if one.id in busy],
            standard=self._standard_rules(),
            usual_stakes={name: usual[name] for name in _STAKES},
            most_seats=_most_seats(),
            up_front=sorted(front, key=lambda setting: setting.up_front),
            house=by_question(one for one in house_rules.FIELDS if one not in front),
            decimals={code: places for code, places in CURRENCIES.items() if places != 2},
            decimal_mark=decimal_mark(),
            currencies=currency_names(self.currency),
            refusal=refusal,
            values=self.values,
            sign=currency_sign(self.currency),
            **page,
        )

    def _standard_rules(self) -> dict[str, str]:
        values = house_rules.form_values(PRESETS[self.preset].rules, self.currency)
        return {name: value for name, value in values.items() if name not in _STAKES}


def _who(name: str, roster: Roster | None) -> int | str:
    """Identify a typed name. Look-alikes are one person, unless the table already has both."""
    person = roster.find(name) if roster else None
    return person.id if person else look_of(name)


def _with_what_was_ruled_out(setup: Setup, currency: str) -> dict[str, str]:
    """Give the form's values, with standard ones for the settings that other rules forced off."""
    shown, values = house_rules.form_values(setup.rules, currency), values_of(setup.rules)
    standard = house_rules.form_values(PRESETS[setup.game].rules, currency)
    return shown | {
        name: standard[name]
        for name, setting in SETTINGS.items()
        if setting.strict and not setting.when.holds(values)
    }


def _most_seats() -> dict[str, int]:
    """Give the most players for each choice of deck, and under no name for no choice."""
    decks: Any = SETTINGS["deck"]
    return {"": MOST_SEATS} | {str(deck): Rules(deck=deck).most_seats for deck in decks.values}
