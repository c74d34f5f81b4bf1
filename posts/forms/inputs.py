"""The inputs of a form, from a struct's declaration and an offer's choices."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.http import QueryDict
from msgspec import inspect

from rules.core.fields import Ask, Choice
from rules.core.parsing import Described, bare, describe


@dataclass
class Input:
    name: str
    widget: str
    label: str
    help: str = ""
    value: Any = ""
    hint: str = ""
    options: list[tuple[str, str, bool]] = field(default_factory=list)
    children: list["Input"] = field(default_factory=list)
    limits: Any = None
    folded: bool = False
    focus: bool = False


def item_of(kind: inspect.Type) -> inspect.Type | None:
    return bare(kind.item_type) if isinstance(kind, inspect.ListType) else None


def _text(value: object) -> str:
    return "" if value is None else str(value)


@dataclass
class Builder:
    """`typed` is the form as it was last sent, if it was. Unless `filled`, free text shows only as a hint."""

    ask: Ask
    filled: bool
    typed: QueryDict | None = None

    def inputs(self, cls: type, values: Mapping[str, Any], prefix: str) -> list[Input]:
        """One for each asked field, but for those with nothing to choose from."""
        fields = describe(cls)
        asked = [name for name, choices in self.ask.items() if name in fields and (choices is None or choices)]
        return [self._input(fields[name], values.get(name), f"{prefix}-{name}", name, self.filled) for name in asked]

    def _input(self, described: Described, value: Any, name: str, path: str, filled: bool) -> Input:
        kind, choices, typed = described.type, self.ask.get(path), self.typed
        made = Input(name, "text", described.title, described.help, limits=kind, folded=described.folded)
        item = item_of(kind)
        if isinstance(kind, inspect.LiteralType) and not choices:
            choices = [Choice(option, str(option).replace("_", " ").capitalize()) for option in kind.values]  # type: ignore[arg-type]
        if isinstance(kind, inspect.StructType):
            made.widget, made.children = "group", self._fields(kind.cls, value or {}, name, path, filled)
        elif isinstance(item, inspect.StructType):
            made.widget, made.children = "rows", self._rows(made, item.cls, value or [], path, filled)
        elif isinstance(kind, inspect.DictType):
            made.widget, made.children = "group", self._shares(kind, value or {}, name, path)
        elif choices:
            chosen = typed.getlist(name) if typed else [_text(v) for v in (value or [] if item else [value])]
            made.widget = "checks" if item else "select"
            made.options = [(str(choice.value), choice.label, str(choice.value) in chosen) for choice in choices]
        elif isinstance(kind, inspect.BoolType):
            made.widget, made.value = "check", name in typed if typed else bool(value)
        else:
            shown = "\n".join(map(str, value or [])) if item else _text(value)
            if isinstance(kind, inspect.IntType):
                made.widget, filled = "number", True
            elif item or (getattr(kind, "max_length", 0) or 0) > 300:
                made.widget = "long"
            made.value, made.hint = (shown, "") if filled else ("", shown)
            made.value = typed.get(name, "") if typed else made.value
        return made

    def _fields(self, cls: type, values: Mapping[str, Any], name: str, path: str, filled: bool) -> list[Input]:
        values = defaults(cls) | dict(values)
        return [
            self._input(described, values.get(key), f"{name}.{key}", f"{path}.{key}", filled)
            for key, described in describe(cls).items()
        ]

    def _rows(self, made: Input, cls: type, rows: list[dict[str, Any]], path: str, filled: bool) -> list[Input]:
        first, typed = next(iter(describe(cls))), self.typed
        most = made.limits.max_length or 20
        # Rows that are only hints count as one, or a blank sheet would open as a wall of fields.
        used = len(rows) if filled else min(len(rows), 1)
        if typed:
            used = max((i + 1 for i in range(most) if typed.get(f"{made.name}.{i}.{first}")), default=0)
        return [
            Input(
                f"{made.name}.{i}",
                "group",
                f"{made.label} {i + 1}",
                children=self._fields(cls, rows[i] if i < len(rows) else {}, f"{made.name}.{i}", path, filled),
                folded=i > used,
            )
            for i in range(most)
        ]

    def _shares(self, kind: inspect.DictType, values: Mapping[str, Any], name: str, path: str) -> list[Input]:
        inputs = []
        for choice in self.ask.get(path) or ():
            share = Described(str(choice.value), bare(kind.value_type), choice.label, "", False)
            inputs.append(
                self._input(share, values.get(share.name, ""), f"{name}[{share.name}]", f"{path}.value", True)
            )
        return inputs


def defaults(cls: type) -> dict[str, Any]:
    return {
        field.name: field.default for field in msgspec.structs.fields(cls) if field.default is not msgspec.NODEFAULT
    }
