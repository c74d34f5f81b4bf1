"""What happens to a decision that is kept waiting: more time, a nudge, or its default."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.making import make_default
from rules.common.pace import TableKeeping
from rules.common.seats import WentAway
from rules.common.waiting import find_decision, patient, waiting
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, between, label
from rules.core.moves import Decision, Move, Offer
from rules.core.refusal import Refusal, Stale
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import counted

MISSES_BEFORE_AWAY = 2


class AboutDecision(Event):
    decision: str
    seat: str


@event("deadline.extended")
class DeadlineExtended(AboutDecision):
    hours: int

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.seat)} gets {counted(self.hours, 'more hour')}.")


@event("deadline.nudged")
class Nudged(AboutDecision):
    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.seat)} is nudged.", quiet=True)


@event("deadline.cut_short")
class CutShort(AboutDecision):
    def tell(self, table: AnyTable) -> Card:
        return Card(f"The table stops waiting for {table.name(self.seat)}.")


@event("deadline.missed")
class DeadlineMissed(AboutDecision):
    """Deadlines that fall together are one absence, so only the first of them `counts`."""

    counts: bool

    def apply(self, table: AnyTable) -> None:
        table.seats[self.seat].missed += self.counts

    def tell(self, table: AnyTable) -> Card:
        return Card(f"The deadline passes for {table.name(self.seat)}.")


class _Chase(TableKeeping):
    target: Annotated[Id, label("Decision")]

    @classmethod
    def targets(cls, chair: AnyChair) -> list[Decision]:
        return [d for d in waiting(chair.game, chair.table) if d.seat != chair.seat and not chair.table.halted(d.scene)]

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if cls.keeps(chair) and (targets := cls.targets(chair)):
            choices = [Choice(d.id, f"{chair.table.name(d.seat)}: {d.prompt}") for d in targets]
            yield Offer(cls(targets[0].id), ask={**dict.fromkeys(cls.__struct_fields__), "target": choices})

    def chased(self, turn: AnyTurn) -> Decision:
        self.check(turn)
        decision = find_decision(turn.game, turn.table, self.target)
        if decision not in self.targets(turn):
            raise Refusal(f"“{self.title}” does not apply to that decision.")
        turn.move_to(decision.scene)
        return decision


class Extend(_Chase, tag="extend"):
    title = "Give more time"
    hours: Annotated[int, between(1, 720), label("Hours more")] = 24

    @classmethod
    def targets(cls, chair: AnyChair) -> list[Decision]:
        return waiting(chair.game, chair.table) if chair.table.pace.hours else []

    def play(self, turn: AnyTurn) -> None:
        decision = self.chased(turn)
        turn.emit(DeadlineExtended(decision.id, decision.seat, self.hours))


class Nudge(_Chase, tag="nudge"):
    title = "Nudge"

    def play(self, turn: AnyTurn) -> None:
        decision = self.chased(turn)
        turn.emit(Nudged(decision.id, decision.seat))


class DefaultNow(_Chase, tag="default_now"):
    title = "Play the default now"

    @classmethod
    def targets(cls, chair: AnyChair) -> list[Decision]:
        # Between players with no Narrator, only the clock may take someone's choice away.
        return [d for d in super().targets(chair) if chair.narrates and not patient(d)]

    def play(self, turn: AnyTurn) -> None:
        decision = self.chased(turn)
        turn.emit(CutShort(decision.id, decision.seat))
        make_default(turn, decision)


class TimeOut(Move, tag="time_out"):
    title = "A deadline passes"
    by = "system"
    target: Id
    counts: bool = True

    def play(self, turn: AnyTurn) -> None:
        decision = find_decision(turn.game, turn.table, self.target)
        if patient(decision) or turn.table.phase != "playing":
            raise Stale("That decision keeps waiting.")
        turn.move_to(decision.scene)
        turn.emit(DeadlineMissed(decision.id, decision.seat, self.counts))
        if self.counts:
            turn.game.deadline_missed(turn, decision)
        make_default(turn, decision)
        seat = turn.table.seats[decision.seat]
        if seat.missed >= MISSES_BEFORE_AWAY and not seat.away:
            turn.emit(WentAway(seat.id, "missed"))
