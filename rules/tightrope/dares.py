"""TR2 and TR3: the Narrator dares a walker, who rolls."""

from collections.abc import Iterator
from typing import Annotated

from rules.core import odds
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Id, Line, between, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.tightrope.state import Chair, Dare, Table, Turn

STEADYING = 2


@event("tightrope.dared")
class Dared(Event):
    id: str
    dare: Dare

    def apply(self, table: Table) -> None:
        table.state.dares[self.id] = self.dare

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.dare.walker)} needs {self.dare.target} to do it: “{self.dare.stakes}”", "TR2")


class CallDare(Move, tag="call_dare"):
    title = "Dare a walker"
    rule = "TR2"
    by = "narrator"
    shelf = "common"
    in_scene = True
    walker: Annotated[Id, label("Who")]
    stakes: Annotated[Line, label("To do what?")]
    target: Annotated[int, between(2, 8), label("Target", "Past 6, it takes Nerve.")] = 4

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if cast := chair.cast():
            ask = {"walker": characters(cast), "stakes": None, "target": None}
            yield Offer(cls(cast[0].id, "Cross the last ten feet"), ask=ask)

    def play(self, turn: Turn) -> None:
        dare = Dare(turn.scene.id, turn.present(self.walker).id, self.stakes, self.target)
        turn.emit(Dared(turn.table.new_id("d"), dare))


def decisions(table: Table) -> Iterator[Decision]:
    for id, dare in table.state.dares.items():
        yield Decision(
            kind="dare",
            subject=id,
            scene=dare.scene,
            character=dare.walker,
            seat=table.characters[dare.walker].seat,
            prompt=f"Roll {dare.target} or more: {dare.stakes}",
            default=StepOut(),
            default_text="a plain roll",
            rule="TR2",
        )


@event("tightrope.stepped")
class Stepped(Event):
    dare: str
    face: int
    total: int
    paid: int
    won: bool

    def apply(self, table: Table) -> None:
        dare = table.state.dares.pop(self.dare)
        table.characters[dare.walker].sheet.nerve -= self.paid

    def tell(self, table: Table) -> Card:
        walker = table.name(table.state.dares[self.dare].walker)
        text = f"{walker} {'makes it' if self.won else 'falls'}, with {self.total}."
        return Card(text, "TR3" if self.paid else "TR2", [Throw("", [Die(6, self.face)])])


class StepOut(Answer, tag="step_out"):
    title = "Step out"
    answers = ("dare",)
    steady: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        dare = chair.table.state.dares[chair.decision.subject]
        yield Offer(cls(), odds=odds.reaches(odds.die(6), dare.target))
        if chair.table.characters[dare.walker].sheet.nerve:
            chance = odds.reaches(odds.die(6), dare.target - STEADYING)
            yield Offer(cls(steady=True), "Steady yourself, and step out", cost="1 Nerve", odds=chance)

    def play(self, turn: Turn) -> None:
        dare = turn.table.state.dares[turn.decision.subject]
        if self.steady and not turn.table.characters[dare.walker].sheet.nerve:
            raise Refusal("You have no Nerve left.", "TR3")
        face = turn.roll(6)
        total = face + STEADYING * self.steady
        turn.emit(Stepped(turn.decision.subject, face, total, paid=int(self.steady), won=total >= dare.target))
