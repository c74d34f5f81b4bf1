"""Earning and spending Hero Points, and what the Narrator lays on a roll (TJ12, TJ14, TJ16, TJ23)."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Reason, at_most, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, quoted
from rules.truth_and_justice.state import Chair, Character, Conditions, Table, Turn

# A corrected list can hold a longer name than the builder takes.
Trouble = Annotated[str, Meta(max_length=700)]
Troubles = Annotated[
    list[Trouble], at_most(50), label("Weaknesses and Vulnerabilities that come into play", folded=True)
]
MOST_SHIFTS = 12
OFFER, RAISED_OFFER = 1, 2


def points(character: Character, number: int) -> str:
    return counted(number, "Villain Point" if character.is_antagonist else "Hero Point")


def shifts(number: int) -> str:
    return counted(abs(number), "Upshift" if number > 0 else "Downshift")


def spendable(table: Table, character: Character) -> int:
    """Points in hand, less those promised for a refusal or for full force."""
    state = table.state
    promised = sum(OFFER for t in state.temptations.values() if (t.character, t.stage) == (character.id, "refused"))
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
        capped = ", which is their MAX" * (self.points < who.sheet.points + self.gained)
        risen = f" Their MAX rises to {self.max}." * (self.max > who.sheet.max)
        text = f"{who.name} gains {points(who, self.gained)} for {self.why}, and has {self.points}{capped}."
        return Card(text + risen, self.rule)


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


def own_troubles(character: Character) -> list[Choice]:
    sheet = character.sheet
    weaknesses = [Choice(name, f"{name} (Weakness)") for name in sheet.weaknesses]
    return weaknesses + [
        Choice(each.name, f"{each.name} (Vulnerability {each.rank})") for each in sheet.vulnerabilities
    ]


def trouble_choices(some: Iterable[Character]) -> list[Choice]:
    return [Choice(f"{c.id}:{name}", f"{c.name}: {words}") for c in some for name, words in own_troubles(c)]


def troubled(character: Character, names: Iterable[str], shift: int = 0) -> Conditions:
    conditions = Conditions(shift)
    for name in filter(None, names):
        if name in character.sheet.weaknesses:
            conditions += Conditions(weakness=name)
        elif struck := [each for each in character.sheet.vulnerabilities if each.name == name]:
            conditions += Conditions(vulnerabilities=struck[:1])
        else:
            raise Refusal(f"{character.name} has no Weakness or Vulnerability called “{name}”.", "TJ14")
    return conditions


def ticked_for(character: Character, ticked: Iterable[str]) -> list[str]:
    """This character's share of a list whose entries read "character:name"."""
    return [name for who, _, name in (each.partition(":") for each in ticked) if who == character.id]


def described(conditions: Conditions) -> list[str]:
    found = [shifts(conditions.shift)] * bool(conditions.shift)
    found += [f"the Weakness {conditions.weakness}"] * bool(conditions.weakness)
    return found + [f"the Vulnerability {each.name}" for each in conditions.vulnerabilities]


class Award(Move, tag="award_points", kw_only=True):
    title = "Award points"
    rule = "TJ12"
    by = "narrator"
    character: Annotated[Id, label("To")]
    number: Annotated[int, between(1, 20), label("How many")] = 1
    reason: Annotated[Reason, label("For what?", "Heroism, or living up to a Motivation.")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if some := [c for c in chair.table.heroes() + chair.table.antagonists() if not c.sheet.goons]:
            example = cls(character=some[0].id, reason="going back for the driver")
            yield Offer(example, "Award Hero Points", {"character": characters(some), "number": None, "reason": None})

    def play(self, turn: Turn) -> None:
        character = turn.character(self.character)
        if character.sheet.goons:
            raise Refusal("Goons have no points.", "TJ21")
        gain(turn, character, self.number, self.reason.rstrip("."), self.rule)


@event("truth_and_justice.next_roll_shaped")
class NextRollShaped(Event):
    character: str
    conditions: Conditions
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.next_roll = self.conditions

    def tell(self, table: Table) -> Card:
        what = listed(described(self.conditions) or ["no shift"])
        return Card(f"{table.name(self.character)}’s next roll has {what}.{quoted(self.reason)}", "TJ12")


class ShapeRoll(Move, tag="shape_roll", kw_only=True):
    title = "Help or hinder a next roll"
    rule = "TJ12"
    by = "narrator"
    in_scene = True
    character: Annotated[Id, label("Whose")]
    shift: Annotated[int, between(-6, 6), label("Shift", "No shift, with nothing ticked, clears their next roll.")] = 1
    troubles: Troubles = []
    reason: Reason

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if cast := chair.cast():
            ask = {"character": characters(cast), "shift": shift_choices(), "troubles": trouble_choices(cast)}
            yield Offer(cls(character=cast[0].id, reason="A fine description"), ask={**ask, "reason": None})

    def play(self, turn: Turn) -> None:
        character = turn.present(self.character)
        if len(names := ticked_for(character, self.troubles)) < len(self.troubles):
            raise Refusal(f"Tick only what is on {character.name}’s own sheet.", self.rule)
        conditions = troubled(character, names, self.shift)
        if self.shift or names:
            conditions += character.sheet.next_roll
        conditions.shift = max(-MOST_SHIFTS, min(MOST_SHIFTS, conditions.shift))
        turn.emit(NextRollShaped(character.id, conditions, self.reason))


def shift_choices() -> list[Choice]:
    return [Choice(n, ("Free: " * (n > 0) + shifts(n)) if n else "No shift") for n in range(3, -7, -1)]
