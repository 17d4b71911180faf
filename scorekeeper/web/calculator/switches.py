"""The settings that change what a hand is worth, as the calculator lets them be switched."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from scorekeeper.engine.rules.declaring import Choice
from scorekeeper.engine.rules.settings import DEFAULTS, SETTINGS, Rules, overridden, values_of
from scorekeeper.formats.typed_rules import write_override
from scorekeeper.web.shared.hand_address import HandAddress, address_of_rules
from scorekeeper.wording.phrases import pgettext
from scorekeeper.wording.settings import SETTING_WORDS

# Each with the values that it can have.
_SWITCHED = {
    name: setting.values if isinstance(setting, Choice) else (False, True)
    for name, setting in SETTINGS.items()
    if setting.affects_hands
}


class Switch(NamedTuple):
    name: str
    label: str
    # The words for each option, by its NAME=VALUE.
    options: dict[str, str]
    chosen: str


def switches_for(rules: Rules) -> list[Switch]:
    """List the settings that apply under these rules, each with the values that are possible."""
    values = values_of(rules)
    return [
        Switch(
            name,
            SETTING_WORDS[name].label(),
            {
                write_override(name, value): _words_for(name, value)
                for value in choices
                if SETTINGS[name].needed_for(value).holds(values)
            },
            write_override(name, values[name]),
        )
        for name, choices in _SWITCHED.items()
        if SETTINGS[name].when.holds(values)
    ]


def switched(address: HandAddress, chosen: list[str]) -> HandAddress:
    """Put the chosen options into an address. A setting that they rule out gets its default."""
    rules = address.rules
    values = values_of(rules) | {
        name: value
        for name, choices in _SWITCHED.items()
        for value in choices
        if write_override(name, value) in chosen
    }
    for name in _SWITCHED:
        if _is_ruled_out(name, values):
            values[name] = DEFAULTS[name]
    wanted = overridden(rules, {name: values[name] for name in _SWITCHED})
    if wanted == rules:
        return address
    rule = address_of_rules(address.game, wanted).rule
    return replace(address, rule=rule, house=address.game if rule else "")


def _is_ruled_out(name: str, values: Mapping[str, Any]) -> bool:
    setting = SETTINGS[name]
    forbidden = setting.strict and not setting.when.holds(values)
    return forbidden or not setting.needed_for(values[name]).holds(values)


def _words_for(name: str, value: object) -> str:
    if isinstance(value, bool):
        return pgettext("a rule", "On") if value else pgettext("a rule", "Off")
    return SETTING_WORDS[name].choices[value]()
