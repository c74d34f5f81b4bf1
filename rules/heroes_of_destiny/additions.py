"""What the Narrator adds to a hero's sheet, since a correction can only change what is there (HD2, HD3)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Name, Reason, between, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, quoted, unused
from rules.heroes_of_destiny.heroes import DreamRow
from rules.heroes_of_destiny.rolling import named
from rules.heroes_of_destiny.state import HIGHEST_RATING, TRAITS, Chair, Character, Dream, Table, Trait, TraitKind, Turn

MOST_ENTRIES = 20


def _has(entries: Sequence[Dream | Trait], name: str) -> bool:
    return any(entry.name.casefold() == name.casefold() for entry in entries)


class _Addition(Move, kw_only=True):
    by = "narrator"
    shelf = "sheet"
    character: Id
    reason: Reason

    def hero(self, chair: Chair) -> Character:
        if (hero := chair.character(self.character)).is_antagonist:
            raise Refusal(f"{hero.name} is an opponent. Choose a hero.", self.rule)
        return hero

    def check_room(self, entries: Sequence[Dream | Trait], name: str) -> None:
        if _has(entries, name):
            raise Refusal(f"“{name}” is on the sheet already. Correct its rating instead.", self.rule)
        if len(entries) >= MOST_ENTRIES:
            raise Refusal(f"A sheet holds at most {MOST_ENTRIES} of those. Correct the name of one instead.")


@event("heroes_of_destiny.dream_added")
class DreamAdded(Event):
    character: str
    dream: Dream
    taken_from: int  # The place on the sheet of the Dream that gives up the dice.
    reason: str

    def apply(self, table: Table) -> None:
        dreams = table.characters[self.character].sheet.dreams
        dreams[self.taken_from].rating -= self.dream.rating
        dreams.append(self.dream)

    def tell(self, table: Table) -> Card:
        hero, dice = table.characters[self.character], counted(self.dream.rating, "Hope die", "Hope dice")
        source = hero.sheet.dreams[self.taken_from].name
        text = f"{hero.name} has a new Dream, “{self.dream.name}”, with {dice} from “{source}”."
        return Card(text + quoted(self.reason), "HD2")


class AddDream(_Addition, tag="add_dream", kw_only=True):
    title = "Add a Dream"
    rule = "HD2"
    dream: Annotated[DreamRow, label("The new Dream")]
    taken_from: Annotated[Id, label("Take its dice from", "The pool is always ten dice.")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.table.heroes():
            if len(dreams := hero.sheet.dreams) < MOST_ENTRIES:
                sources = [Choice(dream.name, f"{dream.name} ({dream.rating})") for dream in dreams if dream.rating]
                name = unused("A garden", (dream.name for dream in dreams))
                new, source = DreamRow(name, 1, ["The beans are up", "It is all nettles"]), sources[0].value
                yield Offer(
                    cls(character=hero.id, dream=new, taken_from=str(source), reason="It grew out of the story"),
                    f"Add a Dream to {hero.name}’s sheet",
                    {"dream": None, "taken_from": sources, "reason": None},
                )

    def play(self, turn: Turn) -> None:
        dreams = self.hero(turn).sheet.dreams
        self.check_room(dreams, self.dream.name)
        source = named(dreams, self.taken_from, "a Dream", self.rule)
        if source.rating < self.dream.rating:
            raise Refusal(f"“{source.name}” has only {counted(source.rating, 'die', 'dice')} to give.", "HD1")
        turn.require(not self.dream.notes_wanted, self.rule, self.dream.notes_wanted)
        turn.emit(DreamAdded(self.character, self.dream.dream(), dreams.index(source), self.reason))


@event("heroes_of_destiny.trait_added")
class TraitAdded(Event):
    character: str
    kind: TraitKind
    trait: Trait
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.traits(self.kind).append(self.trait)

    def tell(self, table: Table) -> Card:
        text = f"{table.name(self.character)} gains the {TRAITS[self.kind]} “{self.trait.name}”"
        return Card(f"{text}, rated {self.trait.rating}.{quoted(self.reason)}", "HD3")


class AddTrait(_Addition, tag="add_trait", kw_only=True):
    title = "Add an Ideal, talent or training"
    rule = "HD3"
    kind: Annotated[TraitKind, label("Kind")]
    name: Annotated[Name, label("Called")]
    rating: Annotated[int, between(1, HIGHEST_RATING), label("Rating")] = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.table.heroes():
            if kinds := [kind for kind in TRAITS if len(hero.sheet.traits(kind)) < MOST_ENTRIES]:
                name = unused("Mercy", (trait.name for trait in hero.sheet.traits(kinds[0])))
                yield Offer(
                    cls(character=hero.id, kind=kinds[0], name=name, reason="It grew out of the story"),
                    f"Add an Ideal, talent or training to {hero.name}’s sheet",
                    {"kind": [Choice(k, TRAITS[k]) for k in kinds], "name": None, "rating": None, "reason": None},
                )

    def play(self, turn: Turn) -> None:
        self.check_room(self.hero(turn).sheet.traits(self.kind), self.name)
        turn.emit(TraitAdded(self.character, self.kind, Trait(self.name, self.rating), self.reason))
