"""A character's life at the table: made, approved or sent back, and retired."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar, Generic, Self

import msgspec
from msgspec import Meta

from rules.common.pace import Postpone
from rules.core.events import Card, Event, event
from rules.core.fields import Ask, Id, Line, Name, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import NotYours, Refusal
from rules.core.state import NARRATOR, AnyTable, Character, SheetT
from rules.core.turn import AnyChair, AnyTurn, Chair
from rules.core.words import quoted

MOST_PER_PLAYER = 5
MOST_ANTAGONISTS = 100


class CharacterMade(Event, Generic[SheetT]):
    """Each game registers a subclass for its own sheet. `build` is the form as sent, to revise from."""

    id: str
    name: str
    seat: str
    sketch: str
    sheet: SheetT
    build: dict[str, Any]

    def apply(self, table: AnyTable) -> None:
        table.characters[self.id] = Character(
            self.id, self.name, self.seat, self.sketch, self.sheet, "pending", table.seq, self.build
        )

    def tell(self, table: AnyTable) -> Card:
        if self.seat == NARRATOR:
            return Card(f"The Narrator adds {self.name} to the antagonists.")
        return Card(f"{table.name(self.seat)} submits {self.name}.")


@event("character.approved")
class CharacterApproved(Event):
    character: str

    def apply(self, table: AnyTable) -> None:
        approved = table.characters[self.character]
        approved.status, approved.build = "approved", {}

    def tell(self, table: AnyTable) -> Card:
        approved = table.characters[self.character]
        if approved.status == "retired":
            return Card(f"{approved.name} is back in the story.")
        return Card(f"{approved.name} is approved for play.", quiet=approved.is_antagonist)


@event("character.returned")
class CharacterReturned(Event):
    character: str
    note: str

    def apply(self, table: AnyTable) -> None:
        returned = table.characters[self.character]
        returned.status, returned.note = "returned", self.note

    def tell(self, table: AnyTable) -> Card:
        return Card(f"The Narrator sends {table.name(self.character)} back.{quoted(self.note)}")


@event("character.retired")
class CharacterRetired(Event):
    """Out of play for good. Games emit this too: `why` follows the name, as in "is written out"."""

    character: str
    why: str
    rule: str = ""

    def apply(self, table: AnyTable) -> None:
        retired = table.characters[self.character]
        retired.status, retired.note = "retired", f"{retired.name} {self.why}."

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)} {self.why}.", self.rule)


class Build(Move, kw_only=True):
    """Subclass this for each kind of character: `by = "narrator"` makes antagonists, who need no approval."""

    shelf = "builder"
    made: ClassVar[type[CharacterMade[Any]]]
    name: Annotated[Name, label("Name")]
    sketch: Annotated[str, Meta(max_length=600), label("Sketch", "Who they are, in a few lines.")] = ""
    revises: Id = ""

    @classmethod
    def ready_made(cls, chair: AnyChair) -> Sequence[Self]:
        """At least one; each must be legal under this campaign's options."""
        raise NotImplementedError

    @classmethod
    def fields(cls, chair: AnyChair) -> Ask:
        """What the builder asks besides the name and sketch, as in `Offer.ask`."""
        raise NotImplementedError

    def make(self, chair: AnyChair) -> Any:
        """The new sheet, or a Refusal. `weigh` should show the budget."""
        raise NotImplementedError

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        ask = {"name": None, "sketch": None, **cls.fields(chair)}
        for own in chair.table.characters.values():
            if (
                own.seat == chair.seat
                and own.status in ("pending", "returned")
                and own.build["type"] == cls.type_name()
            ):
                draft = msgspec.convert({**own.build, "revises": own.id}, cls)
                yield Offer(draft, f"Revise {own.name}", ask, note=own.note, filled=True)
        _check_room(chair)
        ready = cls.ready_made(chair)
        taken = names_taken(chair.table)
        for build in ready:
            if build.name.casefold() not in taken:
                yield Offer(build, build.name, ask, note=build.sketch, filled=True)
        stranger = next(name for n in range(1, len(taken) + 2) if (name := f"Stranger {n}").casefold() not in taken)
        yield Offer(msgspec.structs.replace(ready[0], name=stranger), ask=ask)

    def play(self, turn: AnyTurn) -> None:
        table = turn.table
        if self.revises:
            old = table.characters.get(self.revises)
            if old is None or old.seat != turn.seat:
                raise NotYours("That is not your character.")
            if old.status not in ("pending", "returned"):
                raise Refusal(f"{old.name} is past revising. The Narrator can correct the sheet.")
            if old.build["type"] == self.type_name():
                turn.excused = _waived_for(msgspec.convert({**old.build, "revises": old.id}, type(self)), turn)
        else:
            _check_room(turn)
        if self.name.casefold() in names_taken(table, but=self.revises):
            raise Refusal(f"There is already a character called {self.name}. Choose another name.")
        sheet, turn.excused = self.make(turn), set()
        id = self.revises or table.new_id("c")
        turn.emit(self.made(id, self.name, turn.seat, self.sketch, sheet, msgspec.to_builtins(self)))
        if turn.narrates or NARRATOR not in table.seats:
            approve(turn, id)


def names_taken(table: AnyTable, but: str = "") -> set[str]:
    return {c.name.casefold() for c in table.characters.values() if c.status != "retired" and c.id != but}


def _waived_for(build: Build, chair: AnyChair) -> set[str]:
    """The rules that a submitted character was let past. Revising them needs no second waiver."""
    probe = Chair(chair.game, msgspec.structs.replace(chair.table, waivers={}), chair.seat)
    for _ in chair.game.waivable:
        try:
            build.make(probe)
        except Refusal as refusal:
            probe.excused.add(refusal.rule)
    return probe.excused


def _check_room(chair: AnyChair) -> None:
    most = MOST_ANTAGONISTS if chair.narrates else MOST_PER_PLAYER
    if sum(c.seat == chair.seat and c.status != "retired" for c in chair.table.characters.values()) >= most:
        raise Refusal(f"One seat holds at most {most} characters. The Narrator can retire one.")


def approve(turn: AnyTurn, id: str) -> None:
    turn.emit(CharacterApproved(id))
    turn.game.character_approved(turn, turn.table.characters[id])


def decisions(table: AnyTable) -> Iterator[Decision]:
    for character in table.characters.values():
        if character.status == "pending":
            yield Decision(
                kind="approval",
                subject=character.id,
                step=character.submitted,
                seat=NARRATOR,
                prompt=f"Approve {character.name}, made by {table.name(character.seat)}?",
                default=Postpone(),
                default_text="it stays on the desk",
            )


class Approve(Answer, tag="approve_character"):
    title = "Approve"
    answers = ("approval",)

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls(), f"Approve {chair.table.name(chair.decision.subject)}")

    def play(self, turn: AnyTurn) -> None:
        approve(turn, turn.decision.subject)


class SendBack(Answer, tag="send_back"):
    title = "Send back with a note"
    answers = ("approval",)
    note: Annotated[Line, label("What should change?")]

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls("Give them a reason to care about this city"), ask={"note": None})

    def play(self, turn: AnyTurn) -> None:
        turn.emit(CharacterReturned(turn.decision.subject, self.note))
