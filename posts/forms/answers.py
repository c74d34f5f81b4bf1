"""Read a sent form back into the data of its struct. It needs no offer, since that may have gone stale."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.http import QueryDict
from msgspec import inspect

from posts.forms.inputs import item_of
from rules.core.parsing import Described, describe

SKIP = object()


def read_fields(
    cls: type, names: Iterable[str], typed: QueryDict, prefix: str, hints: Mapping[str, Any] | None = None
) -> dict[str, Any]:
    """With `hints`, required text that is still blank takes the hint's words, so a half-filled form can be weighed."""
    fields = describe(cls)
    read = {
        name: _read(fields[name], typed, prefix + name, (hints or {}).get(name)) for name in names if name in fields
    }
    return {name: value for name, value in read.items() if value is not SKIP}


def _number(text: str) -> int | str:
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        return text


def _read(described: Described, typed: QueryDict, name: str, hint: Any) -> Any:
    kind, item, text = described.type, item_of(described.type), str(typed.get(name, "")).strip()
    if isinstance(kind, inspect.StructType):
        return read_fields(kind.cls, describe(kind.cls), typed, f"{name}.", hint)
    if isinstance(item, inspect.StructType):
        fields = describe(item.cls)
        rows = [f"{name}.{i}." for i in range(getattr(kind, "max_length", None) or 20)]
        used = [row for row in rows if str(typed.get(row + next(iter(fields)), "")).strip()]
        return [read_fields(item.cls, fields, typed, row) for row in used]
    if item:
        return [line for value in typed.getlist(name) for line in value.splitlines() if line.strip()]
    if isinstance(kind, inspect.DictType):
        shares = {key[len(name) + 1 : -1]: str(typed[key]).strip() for key in typed if key.startswith(f"{name}[")}
        numeric = not isinstance(kind.value_type, inspect.StrType)
        return {key: _number(value) if numeric else value for key, value in shares.items() if value}
    if isinstance(kind, inspect.BoolType):
        return name in typed
    if isinstance(kind, inspect.StrType):
        return text or (hint if hint and kind.min_length else "")
    if not text:
        return None if described.optional else SKIP
    return _number(text)
