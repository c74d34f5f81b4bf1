"""Dice that no rule asked for."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.formula import MOST_DICE, Group, read_formulas
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Line, label
from rules.core.moves import Move, Offer
from rules.core.state import NARRATOR, AnyTable
from rules.core.turn import AnyChair, AnyTurn


@event("dice.rolled")
class DiceRolled(Event):
    seat: str
    formula: str
    label: str
    dice: list[Die]
    total: int

    def tell(self, table: AnyTable) -> Card:
        purpose = f" for “{self.label}”" if self.label else ""
        return Card(f"{table.name(self.seat)} rolls {self.formula}{purpose}: {self.total}.", "", [Throw("", self.dice)])


def _throw(turn: AnyTurn, group: Group) -> list[Die]:
    faces = [turn.roll(group.sides) for _ in range(group.count)]
    if group.explodes:
        while len(faces) < min(group.count + faces.count(group.sides), 2 * MOST_DICE):
            faces.append(turn.roll(group.sides))
    ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=group.highest)
    kept = ranked if group.explodes else ranked[: group.keep]
    return [Die(group.sides, face, i in kept, "−0+"[face - 1] if group.fate else "") for i, face in enumerate(faces)]


class FreeRoll(Move, tag="roll"):
    title = "Roll free dice"
    by = "anyone"
    formula: Annotated[Line, label("Dice", "Such as 2d6+1, 4d6kh3, d% or d20+4 perception.")]
    secret: Annotated[bool, label("Secret: for you and the Narrator only")] = False

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls("2d6+1"), ask={"formula": None, "secret": None})

    def weigh(self, chair: AnyChair) -> list[str]:
        return [f"Rolls {formula}." for formula in read_formulas(self.formula)]

    def play(self, turn: AnyTurn) -> None:
        for formula in read_formulas(self.formula):
            dice, total = [], formula.modifier
            for group in formula.groups:
                thrown = _throw(turn, group)
                total += group.sign * sum(die.face - 2 * group.fate for die in thrown if die.kept)
                dice += thrown
            turn.emit(DiceRolled(turn.seat, str(formula), formula.label, dice, total), only=self.audience(turn))

    def audience(self, turn: AnyTurn) -> list[str] | None:
        return sorted({turn.seat, NARRATOR}) if self.secret else None


class RollInProse(FreeRoll, tag="roll_in_prose"):
    """Dice typed into a post. They are as secret as the words around them."""

    seats: list[str] | None = None

    def audience(self, turn: AnyTurn) -> list[str] | None:
        return self.seats
