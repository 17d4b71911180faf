"""How a setting is declared: its values, when it applies, and whether it affects hands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import get_type_hints

from scorekeeper.refusal import Refusal

# A setting's name and a value of it. False stands for off, zero or blank, and True for the rest.
Term = tuple[str, str | bool]


@dataclass(frozen=True)
class When:
    """A condition that holds if every clause has a term that does. A page can follow it too."""

    clauses: tuple[tuple[Term, ...], ...] = ()

    def __and__(self, other: "When") -> "When":
        return When(self.clauses + other.clauses)

    def __or__(self, other: "When") -> "When":
        return When(tuple(ours + theirs for ours, theirs in product(self.clauses, other.clauses)))

    def holds(self, values: Mapping[str, object]) -> bool:
        return all(
            any(
                (bool if isinstance(value, bool) else str)(values.get(name)) == value
                for name, value in clause
            )
            for clause in self.clauses
        )

    @property
    def settings(self) -> set[str]:
        return {name for clause in self.clauses for name, _ in clause}


ALWAYS = When()


def is_one_of(name: str, *values: str) -> When:
    return When((tuple((name, value) for value in values),))


def is_set(name: str) -> When:
    return When((((name, True),),))


def is_unset(name: str) -> When:
    return When((((name, False),),))


@dataclass(frozen=True, kw_only=True)
class Setting:
    # Elsewhere it is stored, hidden in set-up, and has no effect.
    when: When = ALWAYS
    # Where it does not apply, any value but its default is refused rather than ignored.
    strict: bool = False
    affects_hands: bool = False
    # Changed so often that set-up does not fold it away among the house rules.
    up_front: bool = False
    # Of no use in a game in which nobody knocks.
    prices_the_knock: bool = False

    def check(self, name: str, value: object) -> None:
        raise NotImplementedError

    def needed_for(self, value: object) -> When:
        return ALWAYS


@dataclass(frozen=True)
class Switch(Setting):
    def check(self, name: str, value: object) -> None:
        if type(value) is not bool:
            raise Refusal("wrong_value", field=name, name=name, given=value, wanted="flag")


@dataclass(frozen=True)
class Choice(Setting):
    values: tuple[object, ...]
    # Values that are refused unless something else holds.
    needs: Mapping[object, When] = field(default_factory=dict, hash=False)

    def check(self, name: str, value: object) -> None:
        # By type as well, since true equals 1.
        if value not in self.values or type(value) not in map(type, self.values):
            raise Refusal("wrong_choice", field=name, name=name, given=value, choices=self.values)

    def needed_for(self, value: object) -> When:
        return self.needs.get(value, ALWAYS)


@dataclass(frozen=True)
class Number(Setting):
    low: int
    high: int
    may_be_null: bool = False

    def check(self, name: str, value: object) -> None:
        if value is None and self.may_be_null:
            return
        if type(value) is not int or not self.low <= value <= self.high:
            raise Refusal(
                "wrong_number", field=name, name=name, given=value, low=self.low, high=self.high
            )


@dataclass(frozen=True)
class Amount(Number):
    """A setting in cents, which people type as money."""


@dataclass(frozen=True)
class Percentages(Setting):
    """A setting that cuts a whole into parts."""

    most: int

    def check(self, name: str, value: object) -> None:
        if not (
            isinstance(value, list | tuple)
            and 1 <= len(value) <= self.most
            and all(type(part) is int and 0 < part <= 100 for part in value)
        ):
            raise Refusal("wrong_percentages", field=name, name=name, given=value, most=self.most)
        if sum(value) != 100:
            raise Refusal("percentages_not_whole", field=name, name=name, total=sum(value))


@dataclass(frozen=True)
class Group(Setting):
    """A setting made of others, such as `points.highest`. A file may give only some of them."""

    def check(self, name: str, value: object) -> None:
        if not isinstance(value, dict):
            raise Refusal("wrong_value", field=name, name=name, given=value, wanted="object")


def declared(shape: type, prefix: str = "") -> Iterator[tuple[str, Setting]]:
    """Yield each setting of a struct by its dotted name, a group just before its members."""
    for name, hint in get_type_hints(shape, include_extras=True).items():
        for setting in getattr(hint, "__metadata__", ()):
            yield prefix + name, setting
            if isinstance(setting, Group):
                for dotted, member in declared(hint.__origin__, f"{prefix}{name}."):
                    when, knock = setting.when & member.when, setting.prices_the_knock
                    yield dotted, replace(member, when=when, prices_the_knock=knock)
