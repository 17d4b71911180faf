"""Reads the lists in a file, so that a refusal says which item it is about."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from scorekeeper.refusal import Refusal

T = TypeVar("T")


@contextmanager
def blaming_item(part: str, number: int) -> Iterator[None]:
    """Have any refusal from this block say which game or payment of the file it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("in_part", part=part, number=number, reason=refusal) from None


def read_each(part: str, items: Iterable[Any], read: Callable[[Any], T]) -> list[T]:
    found = []
    for number, item in enumerate(items, 1):
        with blaming_item(part, number):
            found.append(read(item))
    return found


def check_unique(part: str, ids: Iterable[str | None]) -> None:
    seen = set()
    for number, one in enumerate(ids, 1):
        if one and one in seen:
            with blaming_item(part, number):
                raise Refusal("id_used_twice", given=one)
        seen.add(one)
