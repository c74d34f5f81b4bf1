"""Read what people send into typed structs, and say in their words what is wrong with it."""

import re
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from rules.core.refusal import Malformed

T = TypeVar("T")
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
DEEPEST = 8

_COMPLAINTS = [
    (r"Expected `str` of length >= 1|Object missing required field .*", "is needed"),
    (r"Expected `str` of length <= (\d+)", r"can be at most \1 characters long"),
    (r"Expected `(?:array|object)` of length <= (\d+)", r"can have at most \1 entries"),
    (r"Expected `array` of length >= (\d+)", r"needs at least \1"),
    (r"Expected `int` >= (-?\d+)", r"must be at least \1"),
    (r"Expected `int` <= (-?\d+)", r"can be at most \1"),
    (r"Expected `int.*", "must be a whole number"),
    (r"Expected `bool.*", "must be true or false"),
    (r"Expected `str.*", "must be text"),
    (r"Expected `array.*", "must be a list"),
    (r"Expected `object.*", "must be an object"),
    (r"Invalid (?:enum )?value (.*)", r"cannot be \1"),
    (r"Object contains unknown field `(.*)`", r"has no field called “\1”"),
]


class Described(msgspec.Struct):
    """One field of a struct, with its annotations unwrapped."""

    name: str
    type: inspect.Type
    title: str
    help: str
    folded: bool
    optional: bool = False


def bare(kind: inspect.Type) -> inspect.Type:
    """A type without its metadata, or its option of being None."""
    if isinstance(kind, inspect.Metadata):
        return bare(kind.type)
    if isinstance(kind, inspect.UnionType):
        return bare(next(t for t in kind.types if not isinstance(t, inspect.NoneType)))
    return kind


@cache
def describe(cls: type) -> dict[str, Described]:
    info = inspect.type_info(cls)
    assert isinstance(info, inspect.StructType)
    described = {}
    for field in info.fields:
        meta = field.type if isinstance(field.type, inspect.Metadata) else inspect.Metadata(field.type)
        schema = meta.extra_json_schema or {}
        title = schema.get("title") or field.name.replace("_", " ").capitalize()
        folded = bool((meta.extra or {}).get("folded"))
        optional = isinstance(meta.type, inspect.UnionType) and meta.type.includes_none
        help = schema.get("description", "")
        described[field.name] = Described(field.name, bare(field.type), title, help, folded, optional)
    return described


def parse(data: object, cls: type[T], what: str) -> T:
    """`what` names the whole thing in a complaint."""
    try:
        return msgspec.convert(_tidy(data), cls, strict=False)
    except msgspec.ValidationError as error:
        raise Malformed(_complaint(str(error), cls, what)) from None


def _tidy(data: object, depth: int = 0) -> Any:
    if depth > DEEPEST:
        raise Malformed("That is nested too deeply to be read.")
    if isinstance(data, str):
        if UNSTORABLE.search(data):
            raise Malformed("The text holds a control character that cannot be stored.")
        return " ".join(data.split())
    if isinstance(data, dict):
        return {_tidy(key): _tidy(value, depth + 1) for key, value in data.items()}
    if isinstance(data, list):
        return [_tidy(item, depth + 1) for item in data]
    return data


def _complaint(error: str, cls: type, what: str) -> str:
    problem, _, path = error.partition(" - at `")
    names = re.findall(r"\.(\w+)", path) + re.findall(r"^Object missing required field `(\w+)`", problem)
    titles = []
    for name in names:
        if (field := describe(cls).get(name)) is None:
            break
        titles.append(field.title)
        inner = bare(getattr(field.type, "item_type", field.type))
        if isinstance(inner, inspect.StructType):
            cls = inner.cls
    subject = f"“{': '.join(titles) or what}”"
    for pattern, wording in _COMPLAINTS:
        if match := re.fullmatch(pattern, problem):
            return f"{subject} {match.expand(wording)}."
    return f"{subject}: {problem}"
