"""Dying, and being replaced (PA4, PA5)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct

from rules.common.characters import CharacterRetired
from rules.common.pace import Postpone
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable
from rules.core.words import counted, quoted, sentence
from rules.duality.calling import CallConflict
from rules.duality.state import Chair, Character, Conflict, State, Turn

FATAL, SPARED = "fatal", "spared"


class Case(Struct):
    """A Citizen who has lost in Clearance, and waits to hear whether it was fatal."""

    character: str
    scene: str
    stakes: str


class ParanoidState(State):
    cases: dict[str, Case] = {}


@event("paranoid_ya.clone_activated")
class CloneActivated(Event):
    character: str
    left: int
    how: str
    rule: str

    def apply(self, table: AnyTable) -> None:
        table.characters[self.character].sheet.resource = self.left

    def tell(self, table: AnyTable) -> Card:
        left = f"with {counted(self.left, 'Clone')} to spare" if self.left else "the very last"
        return Card(f"{table.name(self.character)} dies {self.how}, and a Clone takes over, {left}.", self.rule)


@event("paranoid_ya.case_opened")
class CaseOpened(Event):
    id: str
    case: Case

    def apply(self, table: AnyTable) -> None:
        table.state.cases[self.id] = self.case

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.case.character)} dies of this, unless The Computer is merciful.", "PA5")


@event("paranoid_ya.case_closed")
class CaseClosed(Event):
    case: str

    def apply(self, table: AnyTable) -> None:
        del table.state.cases[self.case]

    def tell(self, table: AnyTable) -> Card:
        name = table.name(table.state.cases[self.case].character)
        return Card(f"The Computer closes the case of {name}.", "PA5", quiet=True)


@event("paranoid_ya.spared")
class Spared(Event):
    character: str

    def tell(self, table: AnyTable) -> Card:
        return Card(f"The Computer spares {table.name(self.character)}.", "PA5")


def die(turn: Turn, citizen: Character, how: str, rule: str) -> None:
    if citizen.sheet.resource:
        turn.emit(CloneActivated(citizen.id, citizen.sheet.resource - 1, how, rule))
    else:
        turn.emit(CharacterRetired(citizen.id, f"dies {how}, and has no Clone left", "PA4"))


def lose(turn: Turn, conflict: Conflict, citizen: Character) -> None:
    if conflict.aspect == "Treason":
        die(turn, citizen, "a traitor’s death", "PA5")
    elif conflict.purpose == FATAL:
        die(turn, citizen, "in the line of duty", "PA5")
    elif conflict.purpose == SPARED:
        turn.emit(Spared(citizen.id))
    else:
        turn.emit(CaseOpened(turn.table.new_id("pc"), Case(citizen.id, conflict.scene, conflict.stakes)))


def warning(conflict: Conflict) -> str:
    if conflict.aspect == "Treason" or conflict.purpose == FATAL:
        return "To lose is to die."
    return "" if conflict.purpose == SPARED else "To lose is to die, unless The Computer is merciful."


def close_moot_cases(turn: Turn) -> None:
    table: AnyTable = turn.table
    for id, case in list(table.state.cases.items()):
        if table.characters[case.character].status == "retired":
            turn.emit(CaseClosed(id))


def decisions(table: AnyTable) -> Iterator[Decision]:
    for id, case in table.state.cases.items():
        # Once its Scene has closed, the question is asked in front of the whole table.
        secret = case.scene in table.veiled and case.scene not in table.scenes
        how = ", in a private Scene." if secret else f": {sentence(case.stakes)}"
        yield Decision(
            kind="mercy",
            subject=id,
            seat=NARRATOR,
            character=case.character,
            scene=case.scene if case.scene in table.scenes else None,
            prompt=f"{table.name(case.character)} lost in Clearance{how} Is it fatal?",
            rule="PA5",
            default=Postpone(),
            default_text="it stays on the desk",
        )


class Judge(Answer, tag="judge"):
    title = "Decide whether it is fatal"
    rule = "PA5"
    answers = ("mercy",)
    spare: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        citizen = chair.asked
        yield Offer(cls(), f"{citizen.name} dies", cost="1 Clone" if citizen.sheet.resource else "for good")
        yield Offer(cls(spare=True), f"Spare {citizen.name}")

    def play(self, turn: Turn) -> None:
        citizen = turn.asked
        turn.emit(CaseClosed(turn.decision.subject))
        if self.spare:
            turn.emit(Spared(citizen.id))
        else:
            die(turn, citizen, "in the line of duty", self.rule)


class CallDeadlyConflict(CallConflict, tag="call_conflict", kw_only=True):
    losing: Annotated[Literal["ask", "fatal", "spared"], label("Whoever loses in Clearance", folded=True)] = "ask"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        fates = [Choice("ask", "I will decide afterwards"), Choice(FATAL, "Dies"), Choice(SPARED, "Is spared")]
        for offer in super().offers(chair):
            offer.ask = {**offer.ask, "losing": fates}
            yield offer

    def conflict(self, chair: Chair) -> Conflict:
        conflict = super().conflict(chair)
        conflict.purpose = "" if self.losing == "ask" else self.losing
        return conflict


class Terminate(Move, tag="terminate"):
    title = "Terminate a Citizen"
    rule = "PA4"
    by = "narrator"
    character: Annotated[Id, label("Citizen")]
    reason: Annotated[OptionalLine, label("For")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if citizens := chair.table.heroes():
            note = "For a death that needed no roll. It spends a Clone, and is final if there is none."
            yield Offer(cls(citizens[0].id), ask={"character": characters(citizens), "reason": None}, note=note)

    def play(self, turn: Turn) -> None:
        citizen = turn.character(self.character)
        if citizen.is_antagonist:
            raise Refusal("Only the players' Citizens have Clones to count. Retire an antagonist.", self.rule)
        die(turn, citizen, f"by order of The Computer{quoted(self.reason)}", self.rule)
