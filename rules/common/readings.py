"""The values on the sheets as they stand, and how they differ between two moments."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from rules.core.game import AnyGame
from rules.core.sheet import Value
from rules.core.state import AnyTable

Held = bool | int | str | list[str]


def reach(holder: Any, path: Sequence[str | int]) -> Any:
    step: Any
    for step in path:
        # Only a struct's own fields, since an imported log chooses its paths.
        if isinstance(holder, Struct) and step not in holder.__struct_fields__:
            raise LookupError(step)
        holder = getattr(holder, step) if isinstance(holder, Struct) else holder[step]
    return holder


def shown(kind: str, value: Held | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return "; ".join(value)
    return "" if value is None else f"d{value}" if kind == "die" else str(value)


@dataclass(frozen=True)
class Reading:
    character: str  # Empty for a value of the whole table.
    value: Value
    held: Held


Readings = dict[tuple[str, str], Reading]


@dataclass(frozen=True)
class Change:
    character: str
    value: Value
    before: Held | None
    after: Held | None

    def __str__(self) -> str:
        before, after = (shown(self.value.kind, held) or "nothing" for held in (self.before, self.after))
        return after if self.before is None else f"{before} → {after}"


def readings(game: AnyGame, table: AnyTable, only: str | None = None) -> Readings:
    found = {}
    for id, character in [("", None), *table.characters.items()]:
        if only in (None, id) and (character is None or character.status in ("approved", "retired")):
            for value in game.values(table, character):
                held = reach(table, value.path)
                found[id, value.label] = Reading(id, value, list(held) if isinstance(held, list) else held)
    return found


def changes(before: Readings, after: Readings) -> list[Change]:
    found = []
    for key, reading in (before | after).items():
        was, now = (each[key].held if key in each else None for each in (before, after))
        if was != now:
            found.append(Change(reading.character, reading.value, was, now))
    return found
