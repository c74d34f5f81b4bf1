"""Earning and spending Hero Points, and the rise of MAX (TJ12, TJ23)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Id, Reason, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted
from rules.truth_and_justice.state import Chair, Character, Table, Turn


def points(character: Character, number: int) -> str:
    return counted(number, "Villain Point" if character.is_antagonist else "Hero Point")


def spendable(table: Table, character: Character) -> int:
    """Points in hand, less those promised for a refusal or for full force."""
    state = table.state
    promised = sum(t.stake for t in state.temptations.values() if (t.character, t.stage) == (character.id, "refused"))
    for conflict in state.conflicts.values():
        if any(strike.attacker == character.id and not strike.owed for strike in conflict.strikes.values()):
            promised += conflict.force_price or 0
    return max(0, character.sheet.points - promised)


def afford(table: Table, character: Character, price: int, rule: str = "TJ12") -> None:
    if price > (held := spendable(table, character)):
        raise Refusal(f"That takes {points(character, price)}, and {character.name} has {held} to spend.", rule)


@event("truth_and_justice.points_spent")
class PointsSpent(Event):
    character: str
    price: int
    on: str
    rule: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.points -= self.price

    def tell(self, table: Table) -> Card:
        who = table.characters[self.character]
        return Card(f"{who.name} pays {points(who, self.price)} for {self.on}.", self.rule)


@event("truth_and_justice.points_gained")
class PointsGained(Event):
    character: str
    gained: int
    why: str
    rule: str
    points: int
    earned: int
    max: int

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.points, sheet.earned, sheet.max = self.points, self.earned, self.max

    def tell(self, table: Table) -> Card:
        who = table.characters[self.character]
        risen = f" Their MAX rises to {self.max}." * (self.max > who.sheet.max)
        capped = ", which is their MAX" * (self.points < who.sheet.points + self.gained)
        text = f"{who.name} gains {points(who, self.gained)} for {self.why}."
        return Card(f"{text}{risen} They now have {self.points}{capped}.", self.rule)


def gain(turn: Turn, character: Character, number: int, why: str, rule: str) -> None:
    held, earned, most = character.sheet.points, character.sheet.earned, character.sheet.max
    for _ in range(number):
        held += 1
        if not character.is_antagonist:
            earned += 1
            if earned >= most:
                earned, most = 0, most + turn.table.options.max_rise
            held = min(held, most)
    turn.emit(PointsGained(character.id, number, why, rule, held, earned, most))


class Award(Move, tag="award_points", kw_only=True):
    title = "Award Hero Points"
    rule = "TJ12"
    by = "narrator"
    shelf = "common"
    character: Annotated[Id, label("To")]
    number: Annotated[int, between(1, 20), label("How many")] = 1
    reason: Annotated[Reason, label("For what?", "Heroism, or living up to a Motivation.")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if some := [c for c in chair.table.heroes() + chair.table.antagonists() if not c.sheet.goons]:
            example = cls(character=some[0].id, reason="going back for the driver")
            yield Offer(example, ask={"character": characters(some), "number": None, "reason": None})

    def play(self, turn: Turn) -> None:
        character = turn.character(self.character)
        if character.sheet.goons:
            raise Refusal("Goons have no points.", "TJ21")
        gain(turn, character, self.number, self.reason.rstrip("."), self.rule)
