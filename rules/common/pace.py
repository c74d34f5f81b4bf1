"""The campaign's pace, down to archiving it. The rules have no clock: the record keeps the time."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from rules.core.events import Card, Event, event
from rules.core.fields import between, label
from rules.core.moves import Answer, Move, Offer, Shelf
from rules.core.refusal import NotYours, Refusal
from rules.core.state import NARRATOR, AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import counted


@event("pace.set")
class PaceSet(Event):
    hours: int
    skip_weekends: bool

    def apply(self, table: AnyTable) -> None:
        table.pace.hours, table.pace.skip_weekends = self.hours, self.skip_weekends

    def tell(self, table: AnyTable) -> Card:
        weekends = ", weekends left out" if self.skip_weekends else ""
        pace = f"Each decision now has {counted(self.hours, 'hour')}{weekends}."
        return Card(pace if self.hours else "The campaign now has no deadlines.")


@event("pace.paused")
class Paused(Event):
    paused: bool

    def apply(self, table: AnyTable) -> None:
        table.pace.paused = self.paused

    def tell(self, table: AnyTable) -> Card:
        return Card("The campaign is paused: no deadline runs." if self.paused else "The campaign resumes.")


class Postpone(Answer, tag="postpone"):
    """The default of a decision that only a person may make. It is never played: the deadline starts again."""

    title = "Keep waiting"
    answers = ()


class TableKeeping(Move):
    """A move for the Narrator or, where a game is played without one, for any player."""

    by = "anyone"
    shelf: ClassVar[Shelf] = "desk"
    heading = "Pace and deadlines"

    @staticmethod
    def keeps(chair: AnyChair) -> bool:
        return chair.narrates or NARRATOR not in chair.table.seats

    def check(self, chair: AnyChair) -> None:
        if not self.keeps(chair):
            raise NotYours(f"“{self.title}” is the Narrator's move.")


class SetPace(TableKeeping, tag="set_pace"):
    title = "Set the pace"
    hours: Annotated[int, between(0, 720), label("Hours for each decision", "0 means no deadlines.")] = 48
    skip_weekends: Annotated[bool, label("Leave out Saturdays and Sundays")] = False

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if cls.keeps(chair):
            pace = chair.table.pace
            yield Offer(cls(pace.hours, pace.skip_weekends), ask={"hours": None, "skip_weekends": None})

    def play(self, turn: AnyTurn) -> None:
        self.check(turn)
        turn.emit(PaceSet(self.hours, self.skip_weekends))


class Pause(TableKeeping, tag="pause"):
    title = "Pause the campaign"
    paused: bool = True

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if cls.keeps(chair):
            paused = chair.table.pace.paused
            yield Offer(cls(not paused), "Resume the campaign" if paused else cls.title)

    def play(self, turn: AnyTurn) -> None:
        self.check(turn)
        if turn.table.pace.paused == self.paused:
            raise Refusal(f"The campaign is {'paused' if self.paused else 'running'} already.")
        turn.emit(Paused(self.paused))


@event("campaign.archived")
class Archived(Event):
    archived: bool

    def apply(self, table: AnyTable) -> None:
        table.archived = self.archived

    def tell(self, table: AnyTable) -> Card:
        return Card(
            "The campaign is archived: it can be read, but not played."
            if self.archived
            else "The campaign is reopened."
        )


class Archive(Move, tag="archive"):
    title = "Archive the campaign"
    by = "system"
    archived: bool

    def play(self, turn: AnyTurn) -> None:
        if turn.table.archived == self.archived:
            raise Refusal(f"The campaign is {'archived' if self.archived else 'open'} already.")
        turn.emit(Archived(self.archived))
