"""The Narrator benches a character, hands them on or retires them."""

from collections.abc import Iterator
from typing import Annotated, Any

from rules.common.characters import CharacterRetired
from rules.common.seats import known_seat, seat_choices
from rules.core.events import Card, Event, event
from rules.core.fields import Id, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable, Character
from rules.core.turn import AnyChair, AnyTurn


@event("character.benched")
class Benched(Event):
    character: str
    benched: bool

    def apply(self, table: AnyTable) -> None:
        table.characters[self.character].benched = self.benched

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)} is {'benched' if self.benched else 'back in play'}.")


@event("character.handed_on")
class HandedOn(Event):
    character: str
    seat: str

    def apply(self, table: AnyTable) -> None:
        table.characters[self.character].seat = self.seat

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)} is handed on to {table.name(self.seat)}.")


class _Manage(Move):
    by = "narrator"
    shelf = "desk"
    heading = "Bench, hand on or retire"
    character: Annotated[Id, label("Character")]

    @staticmethod
    def candidates(table: AnyTable) -> list[Character[Any]]:
        return [c for c in table.characters.values() if c.status == "approved" and not c.is_antagonist]

    def chosen(self, table: AnyTable) -> Character[Any]:
        for candidate in self.candidates(table):
            if candidate.id == self.character:
                return candidate
        raise Refusal("Choose one of the characters offered.")


class Bench(_Manage, tag="bench"):
    title = "Bench a hero"
    benched: bool = True

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        heroes = cls.candidates(chair.table)
        if playing := [hero for hero in heroes if not hero.benched]:
            note = "A benched hero is asked nothing, and suffers nothing when the Issue ends."
            yield Offer(cls(playing[0].id), ask={"character": characters(playing)}, note=note)
        for hero in heroes:
            if hero.benched:
                yield Offer(cls(hero.id, benched=False), f"Bring {hero.name} off the bench")

    def play(self, turn: AnyTurn) -> None:
        hero = self.chosen(turn.table)
        if hero.benched == self.benched:
            raise Refusal(f"{hero.name} is {'on' if hero.benched else 'off'} the bench already.")
        turn.emit(Benched(hero.id, self.benched))


class HandOn(_Manage, tag="hand_on"):
    title = "Hand a character on"
    seat: Annotated[Id, label("To")]

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        heroes, players = cls.candidates(chair.table), chair.table.players()
        if heroes and (others := [seat for seat in players if seat != heroes[0].seat]):
            ask = {"character": characters(heroes), "seat": seat_choices(chair.table, players)}
            yield Offer(cls(heroes[0].id, others[0]), ask=ask)

    def play(self, turn: AnyTurn) -> None:
        hero = self.chosen(turn.table)
        if known_seat(turn.table, self.seat).id in (hero.seat, NARRATOR):
            raise Refusal(f"Choose another player to hold {hero.name}.")
        turn.emit(HandedOn(hero.id, self.seat))


class Retire(_Manage, tag="retire"):
    title = "Retire a character"

    @staticmethod
    def candidates(table: AnyTable) -> list[Character[Any]]:
        return [c for c in reversed(table.characters.values()) if c.status != "retired"]

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if some := cls.candidates(chair.table):
            note = "This is for good. To rest a hero for a while, bench them."
            yield Offer(cls(some[0].id), ask={"character": characters(some)}, note=note)

    def play(self, turn: AnyTurn) -> None:
        turn.emit(CharacterRetired(self.chosen(turn.table).id, "is retired"))
