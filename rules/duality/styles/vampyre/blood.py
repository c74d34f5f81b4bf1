"""Blood: what it starts at, what it fuels, and the hunger that drains it (VA4, VA5)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Choice, Id, OptionalLine, between, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import quoted
from rules.duality.calling import CallConflict, StartConflict
from rules.duality.characters import BuildHero
from rules.duality.state import Chair, Character, Conflict, Options, Sheet, State

DISCIPLINES = "Disciplines"
MOST_A_DAY = 2
STARTING_DIE = 10


class VampyreOptions(Options):
    roll_blood: Annotated[bool, label("Starting Blood is a d10 roll, not 10")] = False
    most_blood: Annotated[int, between(10, 99), label("Most Blood, before any is bought", folded=True)] = 10


class VampyreState(State):
    day: int = 1
    paid_today: dict[str, int] = {}
    paid_for: dict[str, list[str]] = {}  # Who has reckoned with each open Scene, so that coming back is free.
    asleep: list[str] = []


class BuildVampire(BuildHero, tag="build_hero", kw_only=True):
    title = "Make a vampire"

    def weigh(self, chair: AnyChair) -> list[str]:
        *lines, start = super().weigh(chair)
        return [*lines, "Starting Blood is a d10, rolled on approval." if chair.table.options.roll_blood else start]

    def make(self, chair: AnyChair) -> Sheet:
        sheet = super().make(chair)
        sheet.most_resource = chair.table.options.most_blood
        return sheet


class StartVampireConflict(StartConflict, tag="start_conflict"):
    discipline: Annotated[bool, label("I am using a Discipline", "Only then can Blood help.")] = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for offer in super().offers(chair):
            offer.ask = {**offer.ask, "discipline": None}
            yield offer

    def conflict(self, chair: Chair) -> Conflict:
        conflict = super().conflict(chair)
        conflict.purpose = DISCIPLINES * self.discipline
        return conflict


class CallVampireConflict(CallConflict, tag="call_conflict", kw_only=True):
    discipline: Annotated[bool, label("Disciplines come into it", "Only then can Blood help.")] = False

    def conflict(self, chair: Chair) -> Conflict:
        conflict = super().conflict(chair)
        conflict.purpose = DISCIPLINES * self.discipline
        return conflict


class BloodSet(Event):
    character: str
    after: int

    def apply(self, table: AnyTable) -> None:
        table.characters[self.character].sheet.resource = self.after


@event("vampyre.blood_rolled")
class BloodRolled(BloodSet):
    sides: int

    def tell(self, table: AnyTable) -> Card:
        throws = [Throw("", [Die(self.sides, self.after)])]
        return Card(f"{table.name(self.character)} rises with {self.after} Blood.", "VA4", throws)


@event("vampyre.hungered")
class Hungered(BloodSet):
    scene: str
    paid: int

    def apply(self, table: AnyTable) -> None:
        super().apply(table)
        table.state.paid_for.setdefault(self.scene, []).append(self.character)
        table.state.paid_today[self.character] = table.state.paid_today.get(self.character, 0) + self.paid

    def tell(self, table: AnyTable) -> Card:
        left = f"has {self.after}" if self.after else "is starving"
        text = f"{table.name(self.character)} pays {self.paid or 'no'} Blood for the Scene, and {left}."
        return Card(text, "VA5", quiet=bool(self.after and not self.paid))


@event("vampyre.scene_cleared")
class SceneCleared(Event):
    scene: str

    def apply(self, table: AnyTable) -> None:
        del table.state.paid_for[self.scene]

    def tell(self, table: AnyTable) -> Card:
        return Card("The Scene's Blood has been paid.", "VA5", quiet=True)


@event("vampyre.fed")
class Fed(BloodSet):
    gained: int
    on: str

    def tell(self, table: AnyTable) -> Card:
        text = f"{table.name(self.character)} feeds, gains {self.gained} Blood and has {self.after}."
        return Card(text + quoted(self.on), "VA5")


@event("vampyre.day_passed")
class DayPassed(Event):
    day: int

    def apply(self, table: AnyTable) -> None:
        table.state.day, table.state.paid_today = self.day, {}

    def tell(self, table: AnyTable) -> Card:
        return Card(f"Day {self.day} of the story begins.", "VA5")


@event("vampyre.sleep_changed")
class SleepChanged(Event):
    character: str
    asleep: bool

    def apply(self, table: AnyTable) -> None:
        others = [id for id in table.state.asleep if id != self.character]
        table.state.asleep = others + [self.character] * self.asleep

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)} {'sinks into sleep' if self.asleep else 'wakes'}.", "VA5")


def roll_blood(turn: AnyTurn, vampire: Character) -> None:
    turn.emit(BloodRolled(vampire.id, turn.roll(STARTING_DIE), STARTING_DIE))


def hunger(turn: AnyTurn) -> None:
    """Each vampire pays for a Scene once, on first being awake in it."""
    table, state = turn.table, turn.table.state
    for scene in table.scenes:
        for vampire in () if table.winding_down(scene) else table.cast(scene):
            if not vampire.is_antagonist and vampire.id not in (*state.asleep, *state.paid_for.get(scene, ())):
                paid = min(1, vampire.sheet.resource, MOST_A_DAY - state.paid_today.get(vampire.id, 0))
                turn.move_to(scene)
                turn.emit(Hungered(vampire.id, vampire.sheet.resource - paid, scene, paid))
    turn.move_to(None)


def _vampire(chair: Chair, id: str) -> Character:
    if (found := chair.character(id)).is_antagonist:
        raise Refusal("Blood is counted only for the players' vampires.", "VA5")
    return found


class Feed(Move, tag="feed"):
    title = "Let a vampire feed"
    rule = "VA5"
    by = "narrator"
    shelf = "common"
    character: Annotated[Id, label("Vampire")]
    points: Annotated[int, between(1, 99), label("Blood gained")] = 1
    on: Annotated[OptionalLine, label("On whom")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        hungry = [
            Choice(c.id, f"{c.name} ({c.sheet.resource} of {c.sheet.most_resource})")
            for c in chair.table.heroes()
            if c.sheet.resource < c.sheet.most_resource
        ]
        if hungry:
            yield Offer(cls(str(hungry[0].value)), ask={"character": hungry, "points": None, "on": None})

    def play(self, turn: AnyTurn) -> None:
        vampire = _vampire(turn, self.character)
        if (gained := min(self.points, vampire.sheet.most_resource - vampire.sheet.resource)) < 1:
            raise Refusal(f"{vampire.name} can hold no more Blood.", self.rule)
        turn.emit(Fed(vampire.id, vampire.sheet.resource + gained, gained, self.on))


class NextDay(Move, tag="next_day"):
    title = "Begin the next day"
    rule = "VA5"
    by = "narrator"

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        note = f"Scenes cost a vampire at most {MOST_A_DAY} Blood in a day."
        yield Offer(cls(), f"Begin day {chair.table.state.day + 1} of the story", note=note)

    def play(self, turn: AnyTurn) -> None:
        turn.emit(DayPassed(turn.table.state.day + 1))


class Sleep(Move, tag="sleep"):
    title = "Put a vampire to sleep"
    rule = "VA5"
    by = "narrator"
    character: Annotated[Id, label("Vampire")]
    asleep: bool = True

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        vampires, asleep = chair.table.heroes(), chair.table.state.asleep
        if awake := [Choice(c.id, c.name) for c in vampires if c.id not in asleep]:
            note = "A sleeper pays no Blood for Scenes, and cannot roll."
            yield Offer(cls(str(awake[0].value)), ask={"character": awake}, note=note)
        yield from (Offer(cls(c.id, asleep=False), f"Wake {c.name}") for c in vampires if c.id in asleep)

    def play(self, turn: AnyTurn) -> None:
        vampire = _vampire(turn, self.character)
        if (vampire.id in turn.table.state.asleep) == self.asleep:
            raise Refusal(f"{vampire.name} is {'asleep' if self.asleep else 'awake'} already.", self.rule)
        turn.emit(SleepChanged(vampire.id, self.asleep))
