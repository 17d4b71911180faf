"""The form's fields for the settings, which follow from their declarations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import reduce
from operator import and_
from typing import Any

from scorekeeper.engine.rules.declaring import (
    Amount,
    Choice,
    Number,
    Percentages,
    Setting,
    Switch,
    When,
)
from scorekeeper.engine.rules.settings import (
    DEFAULTS,
    SETTINGS,
    SHORTCUTS,
    Rules,
    overridden,
    values_of,
)
from scorekeeper.formats.currencies import DEFAULT_CURRENCY
from scorekeeper.formats.typed_rules import read_percentages
from scorekeeper.refusal import Refusal
from scorekeeper.web.shared.forms import cents, whole_number
from scorekeeper.wording.amounts import plain_amount
from scorekeeper.wording.settings import SETTING_WORDS

_CONTROLS = {
    Choice: "choice",
    Number: "number",
    Amount: "money",
    Switch: "switch",
    Percentages: "text",
}


@dataclass(frozen=True)
class Field:
    name: str
    control: str
    when: When
    up_front: bool = False
    prices_the_knock: bool = False
    # For a shortcut: what it sets other fields to.
    on: Mapping[str, str] = field(default_factory=dict)
    off: Mapping[str, str] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return SETTING_WORDS[self.name].label()

    def placeholder(self, *currency: str) -> str:
        """Give the text for the empty field. That of an amount needs its currency."""
        return SETTING_WORDS[self.name].placeholder(*currency)

    @property
    def hint(self) -> str:
        return SETTING_WORDS[self.name].hint()

    @property
    def choices(self) -> dict[object, str]:
        setting, words = SETTINGS[self.name], SETTING_WORDS[self.name].choices
        assert isinstance(setting, Choice)
        return {value: words[value]() for value in setting.values}

    def shown(self, typed: str) -> str:
        """Put the field's value as a reader sees it: a choice's words, or what blank means."""
        if self.control == "choice":
            return {str(value): words for value, words in self.choices.items()}.get(typed, "")
        return typed or self.placeholder()

    def holds(self, values: Mapping[str, str]) -> bool:
        return all(values.get(name, "").strip() == value for name, value in self.on.items())


def _typed(setting: Setting, value: Any, currency: str = DEFAULT_CURRENCY) -> str:
    if isinstance(setting, Amount):
        return plain_amount(value, currency) if value else ""
    if isinstance(setting, Switch):
        return "on" if value else ""
    if isinstance(setting, Percentages):
        return ", ".join(map(str, value))
    if isinstance(setting, Number) and value is None:
        return ""
    # A file may give 30.0 for 30.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _shortcut_field(name: str, values: Mapping[str, object]) -> Field:
    return Field(
        name,
        "shortcut",
        reduce(and_, {SETTINGS[one].when for one in values}),
        prices_the_knock=all(SETTINGS[one].prices_the_knock for one in values),
        on={one: _typed(SETTINGS[one], value) for one, value in values.items()},
        off={one: _typed(SETTINGS[one], DEFAULTS[one]) for one in values},
    )


_SHORTCUTS = [_shortcut_field(name, values) for name, values in SHORTCUTS.items()]
# A shortcut stands just before the first setting that it moves.
FIELDS = [
    one
    for name, setting in SETTINGS.items()
    for one in (
        *(shortcut for shortcut in _SHORTCUTS if next(iter(shortcut.on)) == name),
        Field(
            name, _CONTROLS[type(setting)], setting.when, setting.up_front, setting.prices_the_knock
        ),
    )
]


def form_values(rules: Rules, currency: str = DEFAULT_CURRENCY) -> dict[str, str]:
    return {
        name: _typed(SETTINGS[name], value, currency) for name, value in values_of(rules).items()
    }


def with_shortcuts(form: Mapping[str, str]) -> dict[str, str]:
    """Apply each shortcut that was flipped, where no script has already done so."""
    values = dict(form)
    for shortcut in _SHORTCUTS:
        wanted, was = bool(form.get(shortcut.name)), bool(form.get(f"{shortcut.name}_was"))
        if wanted != was and wanted != shortcut.holds(form):
            values |= shortcut.on if wanted else shortcut.off
    return values


def read_rules(values: Mapping[str, str], base: Rules, currency: str) -> Rules:
    """Read the rules from the form, passing over the hidden settings, which do not apply."""
    overrides: dict[str, Any] = {}
    values = {name: typed.strip() for name, typed in values.items()}
    hidden = {name for name, setting in SETTINGS.items() if not setting.when.holds(values)}
    for name, setting in SETTINGS.items():
        if name not in hidden:
            value = _read(name, setting, values.get(name, ""), currency)
            # Nobody can be asked to put right a field that is hidden.
            needed = setting.needed_for(value)
            if needed.settings & hidden and not needed.holds(DEFAULTS):
                value = DEFAULTS[name]
        elif setting.strict:
            value = DEFAULTS[name]
        else:
            continue
        group, _, member = name.partition(".")
        overrides[group] = overrides.get(group, {}) | {member: value} if member else value
    return overridden(base, overrides)


def _read(name: str, setting: Setting, typed: str, currency: str) -> Any:
    match setting:
        case Amount(low, high):
            return cents(typed or "0", name, currency, low, high)
        case Number(may_be_null=True) if not typed:
            return None
        case Percentages():
            return read_percentages(typed) if typed else DEFAULTS[name]
        case Number(low, high):
            return whole_number(typed, name, low, high)
        case Choice(choices):
            for choice in choices:
                if str(choice) == typed:
                    return choice
            raise Refusal("choice_unmade", field=name)
    return bool(typed)
