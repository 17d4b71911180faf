"""Checks decoded JSON against a msgspec type, and says in a sentence what is wrong with it."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Meta, Struct

from scorekeeper.phrases import capitalised, quoted
from scorekeeper.refusal import Refusal

S = TypeVar("S", bound=Struct)

Flag = Annotated[bool, Meta(description="true or false")]
Text = Annotated[str, Meta(description="text")]
Name = Annotated[str, Meta(description="one player's name")]
MaybeName = Annotated[str | None, Meta(description="one player's name")]
Names = Annotated[tuple[str, ...], Meta(description="a list of names")]
Fields = Annotated[dict[str, Any], Meta(description="an object")]
Items = Annotated[list[Any], Meta(description="a list")]
ID_PATTERN = r"[A-Za-z0-9_\-]{1,64}"
_ID = Meta(pattern=rf"\A{ID_PATTERN}\Z")
_ID_WORDS = Meta(description="1 to 64 ASCII letters, digits, - or _")
Id = Annotated[str, _ID, _ID_WORDS]
MaybeId = Annotated[Annotated[str, _ID] | None, _ID_WORDS]

MOST_CENTS = 100_000_000
_CENTS = Meta(ge=1, le=MOST_CENTS)
_CENTS_WORDS = Meta(description="a whole number of cents from 1 to 100,000,000")
Cents = Annotated[int, _CENTS, _CENTS_WORDS]
MaybeCents = Annotated[Annotated[int, _CENTS] | None, _CENTS_WORDS]


def between(low: int, high: int) -> Meta:
    return Meta(ge=low, le=high, description=f"a whole number from {low:,} to {high:,}")


def conform(data: object, shape: type[S], what: str, part: str = "field") -> S:
    """`what` names the whole ("a round") and `part` one of its keys ("setting")."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        _name_the_fault(an_object(data, what), shape, what, part)
        raise Refusal(f"{capitalised(what)} cannot be read: {error}.") from None


def an_object(data: object, what: str) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Refusal(f"{capitalised(what)} must be a JSON object, not {quoted(data)}.")
    return data


def suggestion(word: object, known: Iterable[str]) -> str:
    close = get_close_matches(str(word)[:40].lower(), list(known), n=1)
    return f" (did you mean “{close[0]}”?)" if close else ""


def _name_the_fault(data: dict[str, Any], shape: type[Struct], what: str, part: str) -> None:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    for name in data:
        if name not in fields and name != shape.__struct_config__.tag_field:
            hint = suggestion(name, fields)
            raise Refusal(f"There is no {part} {quoted(name)} in {what}{hint}.")
    for name, field in fields.items():
        if name not in data:
            if field.required:
                raise Refusal(f"{capitalised(what)} needs “{name}”.", field=name)
        elif isinstance(field.type, type) and issubclass(field.type, Struct):
            try:
                conform(data[name], field.type, f"“{name}”", part)
            except Refusal as inner:
                placed = f"“{name}”" in inner.reason
                reason = inner.reason if placed else f"In “{name}”, {inner.reason}"
                raise Refusal(reason, field=f"{name}.{inner.field}") from None
        else:
            try:
                msgspec.convert(data[name], field.type)
            except msgspec.ValidationError as error:
                wanted = _description(field.type) or f"of another kind ({error})"
                given = "" if isinstance(data[name], list | dict) else f", not {quoted(data[name])}"
                raise Refusal(f"“{name}” must be {wanted}{given}.", field=name) from None


def _description(annotation: object) -> str | None:
    notes = get_args(annotation)[1:] if get_origin(annotation) is Annotated else ()
    return next((note.description for note in notes if note.description), None)
