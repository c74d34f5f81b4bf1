"""A game that a Narrator can design, in a form or a TOML file. The design is one of the campaign's options."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from io import BytesIO, TextIOWrapper
from typing import Any, Generic, TypeVar

import msgspec
import tomli_w
from msgspec import inspect

from rules.core.fields import Ask
from rules.core.parsing import bare, describe, parse
from rules.core.refusal import Malformed
from rules.core.sheet import Board
from rules.core.words import listed

DesignT = TypeVar("DesignT")
KeyPath = Sequence[str | int]
MOST_BYTES = 50_000


class DesignFault(Malformed):
    """Something wrong at one key. `problem` follows the key's name, and says how to mend it."""

    def __init__(self, path: KeyPath, problem: str) -> None:
        key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path)
        super().__init__(f"“{key.removeprefix('.')}” {problem}")
        self.path, self.problem = path, problem

    def on_form(self, cls: type) -> Malformed:
        """The same, for someone who sees labels and not keys."""
        titles: list[str] = []
        for depth, step in enumerate(self.path):
            holder = _type_at(cls, self.path[:depth])
            if isinstance(holder, inspect.StructType) and step in describe(holder.cls):
                titles.append(describe(holder.cls)[str(step)].title)
            elif isinstance(step, int) and isinstance(_type_at(cls, self.path[: depth + 1]), inspect.StructType):
                titles[-1] += f", no. {step + 1}"
        return Malformed(f"“{': '.join(titles)}” {self.problem}")


class Designable(Generic[DesignT]):
    """Mix it into a Game, whose `prepare` should call `check_design`."""

    design_word: str  # As in "Design a house style".
    design_option: str  # The field of the game's options that records it.
    design_type: type[DesignT]  # A struct with a `name`.

    def example(self) -> DesignT:
        """What the form opens with."""
        raise NotImplementedError

    def check_design(self, design: DesignT) -> None:
        """Raise a DesignFault for one that cannot be played."""

    def design_fields(self, values: Mapping[str, Any]) -> Ask:
        """What a form that holds these values asks, as in `Offer.ask`."""
        raise NotImplementedError

    def to_form(self, design: DesignT) -> dict[str, Any]:
        return dict(msgspec.to_builtins(design))

    def from_form(self, values: dict[str, Any]) -> dict[str, Any]:
        """What a form sent, as a file would say it."""
        return values

    def preview(self, design: DesignT) -> list[Board]:
        """A sheet as it would look, and whatever else shows the design at a glance."""
        raise NotImplementedError

    def design_from(self, data: dict[str, Any]) -> DesignT:
        data = parse(data, dict[str, Any], "The design")
        try:
            design = msgspec.convert(data, self.design_type, strict=False)
        except msgspec.ValidationError as error:
            raise _fault(str(error), self.design_type, data) from None
        self.check_design(design)
        return design

    def read_design(self, file: bytes) -> DesignT:
        if len(file) > MOST_BYTES:
            raise Malformed(f"That file is too big to be a {self.design_word}. Choose the .toml file.")
        try:
            # Text pasted from a web page is full of no-break spaces, which TOML refuses and nobody can see.
            text = TextIOWrapper(BytesIO(file), "utf-8-sig").read().replace("\xa0", " ")
            return self.design_from(tomllib.loads(text))
        except UnicodeDecodeError:
            raise Malformed("That file is not UTF-8 text. Save it again, choosing UTF-8 as the encoding.") from None
        except RecursionError:
            raise Malformed("That file is nested too deeply to be read.") from None
        except ValueError as error:
            raise Malformed(_not_toml(str(error), text)) from None

    def write_design(self, design: DesignT) -> str:
        # TOML has no None: a key that is left out means the same.
        return tomli_w.dumps({key: value for key, value in msgspec.to_builtins(design).items() if value is not None})


def _not_toml(error: str, text: str) -> str:
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if re.search("overwrite|twice", error):
        fix = "It is given twice: remove one. Each entry of a list of tables is headed [[name]], with two brackets."
    elif lines[number - 1].startswith("```"):
        fix = "Remove the lines of backticks around it."
    else:
        fix = 'Write key = value, with text in "straight quotes", numbers bare, and true or false in lower case.'
    return f"Line {number} cannot be read as TOML: “{lines[number - 1].strip()[:80]}”. {fix}"


def _type_at(cls: type, path: KeyPath) -> inspect.Type | None:
    kind: inspect.Type | None = inspect.type_info(cls)
    for step in path:
        if isinstance(kind, inspect.ListType):
            kind = bare(kind.item_type)
        elif isinstance(kind, inspect.StructType) and step in describe(kind.cls):
            kind = describe(kind.cls)[str(step)].type
        else:
            return None
    return kind


def _wanted(kind: inspect.Type | None, key: str) -> str:
    match kind:
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType():
            return "a whole number" + (f" from {kind.ge} to {kind.le}" if kind.le else ", such as 6")
        case inspect.StrType():
            return "text" + (f" of 1 to {kind.max_length} characters" if kind.max_length else "")
        case inspect.LiteralType():
            return listed((f'"{value}"' for value in kind.values), "or")
        case inspect.StructType():
            needed = [field.name for field in kind.fields if field.required]
            return f"a table headed [{key}], with {listed(needed)}"
        case inspect.ListType() if isinstance(bare(kind.item_type), inspect.StructType):
            return f"{kind.min_length or 0} to {kind.max_length} entries (in a file, each is headed [[{key}]])"
    return "a list in square brackets, with commas between its entries"


def _fault(error: str, cls: type, data: Any) -> DesignFault:
    problem, _, at = error.rpartition(" - at `$") if " - at `$" in error else (error, "", "")
    path: list[str | int] = [int(index) if index else name for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", at)]
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", problem):
        key, holder = unknown[1][:80], _type_at(cls, path)
        assert isinstance(holder, inspect.StructType)
        if path and key in describe(cls):
            fix = "Move it to the top of the file, above the first [heading]."
        elif close := get_close_matches(key.lower(), describe(holder.cls), 1):
            fix = f"Did you mean “{close[0]}”?"
        else:
            fix = f"The keys here are {listed(describe(holder.cls))}."
        return DesignFault([*path, key], f"is not a key here. {fix}")
    if missing := re.fullmatch("Object missing required field `(.*)`", problem):
        path.append(missing[1])
    wanted = _wanted(_type_at(cls, path), next((step for step in reversed(path) if isinstance(step, str)), ""))
    for step in () if missing else path:
        data = data[step]
    if missing or data == "":
        return DesignFault(path, f"is missing. Give it {wanted}.")
    found = "" if isinstance(data, dict | list) else f", not “{str(data)[:50]}”"
    return DesignFault(path, f"must be {wanted}{found}.")
