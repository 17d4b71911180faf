"""Checks decoded JSON against a msgspec type, and finds which field is wrong, and how."""

from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct, inspect

from scorekeeper.refusal import Refusal

S = TypeVar("S", bound=Struct)

ID_PATTERN = r"[A-Za-z0-9_\-]{1,64}"
Id = Annotated[str, Meta(pattern=rf"\A{ID_PATTERN}\Z", extra={"holds": "id"})]
Name = Annotated[str, Meta(extra={"holds": "seat"})]
Names = Annotated[tuple[str, ...], Meta(extra={"holds": "seats"})]
Moment = Annotated[str, Meta(description="ISO 8601. With no zone, it is the table's time.")]
Currency = Annotated[str, Meta(description="A current ISO 4217 code, in either case.")]
_PLAIN: dict[type[inspect.Type], str] = {
    inspect.BoolType: "flag",
    inspect.IntType: "number",
    inspect.StrType: "text",
    inspect.ListType: "list",
    inspect.VarTupleType: "list",
}


def read_later_as(shape: object) -> Meta:
    """Mark a field that `conform` leaves as plain JSON, with the type that describes it.

    Its reader takes it item by item, so that a refusal can say which item is at fault.
    """
    return Meta(extra={"read_later_as": shape})


def conform(data: object, shape: type[S]) -> S:
    """Convert decoded JSON to a Struct, or refuse it and name the field at fault."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError:
        # msgspec says what is wrong only in a sentence of its own, so ask field by field.
        _find_the_fault(an_object(data), shape)
        raise


def an_object(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise Refusal("not_an_object", given=data)
    return data


def _find_the_fault(data: dict[str, Any], shape: type[Struct], prefix: str = "") -> None:
    fields = {field.encode_name: field for field in msgspec.structs.fields(shape)}
    for name in data:
        if name not in fields and name != shape.__struct_config__.tag_field:
            raise Refusal("no_field", given=prefix + name, known=[prefix + one for one in fields])
    for name, field in fields.items():
        if name not in data:
            if field.required:
                raise Refusal("field_missing", field=name, name=prefix + name)
            continue
        try:
            msgspec.convert(data[name], field.type)
        except msgspec.ValidationError:
            wanted = inspect.type_info(field.type)
            if isinstance(wanted, inspect.StructType) and isinstance(data[name], dict):
                _find_the_fault(data[name], wanted.cls, f"{prefix}{name}.")
            raise _mismatch(prefix + name, data[name], wanted) from None


def _mismatch(name: str, given: object, wanted: inspect.Type) -> Refusal:
    match wanted:
        case inspect.UnionType(types=[first, *_]):
            return _mismatch(name, given, first)
        case inspect.IntType(ge=int(low), le=int(high)):
            return Refusal("wrong_number", field=name, name=name, given=given, low=low, high=high)
        case inspect.StrType(max_length=int(most)):
            return Refusal("text_too_long", field=name, name=name, given=given, most=most)
        case inspect.Metadata(extra={"holds": holds}):
            pass
        case inspect.Metadata(type=plain):
            return _mismatch(name, given, plain)
        case _:
            holds = _PLAIN.get(type(wanted), "object")
    return Refusal("wrong_value", field=name, name=name, given=given, wanted=holds)
