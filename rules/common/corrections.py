"""The Narrator sets any value on a sheet, with a reason."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.common.readings import Held, reach, shown
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Reason, label
from rules.core.game import AnyGame
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.sheet import Value
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import listed, quoted


@event("sheet.corrected")
class Corrected(Event):
    character: str
    label: str
    path: list[str | int]
    kind: str
    before: Held
    after: Held
    reason: str

    def apply(self, table: AnyTable) -> None:
        holder, last = reach(table, self.path[:-1]), self.path[-1]
        reach(holder, [last])
        if isinstance(holder, dict | list):
            holder[last] = self.after  # type: ignore[index]
        else:
            setattr(holder, str(last), self.after)

    def tell(self, table: AnyTable) -> Card:
        whose = f"{table.name(self.character)}’s " if self.character else ""
        before, after = (shown(self.kind, value) or "nothing" for value in (self.before, self.after))
        return Card(f"The Narrator corrects {whose}{self.label} from {before} to {after}.{quoted(self.reason)}")


def correction(game: AnyGame, table: AnyTable, character: str, value: Value, to: Held, reason: str) -> Corrected:
    # A label may name a seat, and account names stay out of the log.
    nameless = game.values(replace(table, names={}), table.characters.get(character))
    label = next((each.label for each in nameless if each.path == value.path), value.label)
    return Corrected(character, label, list(value.path), value.kind, reach(table, value.path), to, reason)


def read_value(value: Value, typed: str) -> Held:
    if value.kind == "text":
        if len(typed) < value.least or len(typed) > value.most:
            raise Refusal(f"{value.label} takes from {value.least} to {value.most} characters.")
        return typed
    if value.kind == "list":
        return list(dict.fromkeys(item.strip() for item in typed.split(";") if item.strip()))
    if value.kind == "flag":
        if typed.lower() not in ("yes", "no", "true", "false"):
            raise Refusal(f"{value.label} is either yes or no.")
        return typed.lower() in ("yes", "true")
    match = re.fullmatch(r"[dD]?\s*([+-]?\d{1,6})", typed.replace("−", "-"))
    number = int(match[1]) if match else None
    if value.kind == "die":
        if number is None or number not in value.dice:
            raise Refusal(f"{value.label} is one of {listed((f'd{d}' for d in value.dice), 'or')}.")
    elif number is None or not value.least <= number <= value.most:
        raise Refusal(f"{value.label} is a whole number from {value.least} to {value.most}.")
    return number


def _values(chair: AnyChair, character: str) -> dict[str, Value]:
    table = chair.table
    if not character:
        values = chair.game.values(table, None)
    elif character in table.characters and table.characters[character].status == "approved":
        values = [
            *chair.game.values(table, table.characters[character]),
            Value("Name", ("characters", character, "name"), "text", least=1, most=80),
            Value("Sketch", ("characters", character, "sketch"), "text", most=600),
        ]
    else:
        raise Refusal("Choose a character that has been approved.")
    return {value.label: value for value in values}


class Correct(Move, tag="correct", kw_only=True):
    title = "Correct a sheet"
    by = "narrator"
    heading = "Corrections"
    character: Id = ""
    value: Annotated[Id, label("What")]
    to: Annotated[str, Meta(max_length=600), label("New value", "Separate the entries of a list with semicolons.")]
    reason: Reason

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table = chair.table
        sheets = chair.cast() if chair.scene_id else [c for c in table.characters.values() if c.status == "approved"]
        for character in ["", *(c.id for c in sheets)]:
            now = {name: shown(v.kind, reach(table, v.path)) for name, v in _values(chair, character).items()}
            if now:
                first = next(iter(now))
                choices = [Choice(name, f"{name} (now {text[:60] or 'empty'})") for name, text in now.items()]
                yield Offer(
                    cls(character=character, value=first, to=now[first], reason="We misread the rule"),
                    f"Correct {table.name(character)}’s sheet" if character else "Correct the table’s values",
                    {"value": choices, "to": None, "reason": None},
                )

    def play(self, turn: AnyTurn) -> None:
        values = _values(turn, self.character)
        if (value := values.get(self.value)) is None:
            raise Refusal(f"Choose what to correct: {listed(values, 'or')}.")
        turn.emit(correction(turn.game, turn.table, self.character, value, read_value(value, self.to), self.reason))
