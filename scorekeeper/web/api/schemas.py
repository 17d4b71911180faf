"""Generates JSON Schema from the Structs that the API takes and gives, and from the settings."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec
from msgspec import Struct, inspect

from scorekeeper.engine.rules import declaring
from scorekeeper.engine.rules.settings import SETTINGS

Schema = dict[str, Any]
_REFERENCE = "#/components/schemas/{name}"
_WHOLE = {"type": "integer"}


def schema_of(shape: object) -> Schema:
    """Describe a type, with a reference in the place of each Struct."""
    return _published(msgspec.json.schema_components([shape], ref_template=_REFERENCE)[0][0])


def components(shapes: Iterable[object]) -> dict[str, Schema]:
    """Describe, by name, every Struct that these types lead to."""
    structs: dict[type, inspect.StructType] = {}
    for shape in shapes:
        _collect_structs(inspect.type_info(shape), structs)
    found = msgspec.json.schema_components(structs, ref_template=_REFERENCE)[1]
    for struct, info in structs.items():
        schema = found[struct.__name__]
        # Docstrings are for whoever reads the code.
        schema.pop("description", None)
        for field in info.fields:
            if later := _read_later_as(field.type):
                schema["properties"][field.encode_name] = schema_of(later)
            elif field.name == "rules":
                rules = {"$ref": _REFERENCE.format(name="Rules")}
                nullable = isinstance(field.type, inspect.UnionType)
                schema["properties"]["rules"] = _or_null(rules) if nullable else rules
    named = {name.removeprefix("Written"): schema for name, schema in found.items()}
    titled = {name: schema | {"title": name} for name, schema in named.items()}
    return _published(titled) | {"Rules": _rules()}


def _published(schema: Schema) -> Schema:
    """Respell for scripts: WrittenGameFile becomes GameFile, and patterns become JavaScript's."""
    text = json.dumps(schema).replace(_REFERENCE.format(name="Written"), _REFERENCE.format(name=""))
    published: Schema = json.loads(text.replace(r'"\\A', '"^').replace(r'\\Z"', '$"'))
    return published


def _collect_structs(info: object, structs: dict[type, inspect.StructType]) -> None:
    if isinstance(info, inspect.StructType):
        if info.cls in structs:
            return
        structs[info.cls] = info
    for inner in _inside(info):
        _collect_structs(inner, structs)


def _inside(info: object) -> Iterator[object]:
    """Yield what a piece of msgspec's type information is made of."""
    if later := _read_later_as(info):
        yield inspect.type_info(later)
    elif isinstance(info, Struct):
        yield from msgspec.structs.astuple(info)
    elif isinstance(info, tuple):
        yield from info


def _read_later_as(info: object) -> object:
    return (info.extra or {}).get("read_later_as") if isinstance(info, inspect.Metadata) else None


def _rules() -> Schema:
    rules = _closed_object()
    for name, setting in SETTINGS.items():
        group, _, member = name.rpartition(".")
        parent = rules["properties"].setdefault(group, _closed_object()) if group else rules
        parent["properties"][member] = _setting(setting)
    return rules


def _setting(setting: declaring.Setting) -> Schema:
    match setting:
        case declaring.Choice():
            return {"enum": list(setting.values)}
        case declaring.Number():
            number = _WHOLE | {"minimum": setting.low, "maximum": setting.high}
            return _or_null(number) if setting.may_be_null else number
        case declaring.Percentages():
            share = _WHOLE | {"minimum": 1, "maximum": 100}
            return {"type": "array", "items": share, "maxItems": setting.most}
    return {"type": "boolean"}


def _closed_object() -> Schema:
    return {"type": "object", "properties": {}, "additionalProperties": False}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}
