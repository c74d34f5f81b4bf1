"""A superhero's Drive, and its dark side or Nemesis (JC3, JC4, JC5)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, label, plain
from rules.duality.characters import FLAWS_HELP, KNACKS_HELP, BuildHero, TraitRow, TraitRows
from rules.duality.special import known_as
from rules.duality.state import Chair, Character, Conflict, Table, Trait, Turn, style_of

LUCK = ("dumb luck", "unlucky")
NEMESIS_HELP = "The hero's first roll in a Scene with them is the worse of two."


class BuildSuperhero(BuildHero, tag="build_hero", kw_only=True):
    title = "Make a hero"
    drive: Annotated[TraitRow, label("Drive", "Why they do it. It is a Knack, so it gives a re-roll each Scene.")]
    shadow: Annotated[TraitRow, label("The Drive's Flaw", "Its dark side, or the name of a Nemesis.")]
    nemesis: Annotated[bool, label("That Flaw names a Nemesis", NEMESIS_HELP)] = False
    knacks: Annotated[TraitRows, label("Knacks", KNACKS_HELP, folded=True)] = []
    flaws: Annotated[TraitRows, label("Flaws", FLAWS_HELP, folded=True)] = []

    @classmethod
    def fields(cls, chair: Chair) -> dict[str, list[Choice] | None]:
        aspects = plain(style_of(chair.table).aspects)
        ask = super().fields(chair)
        drive = {"drive": None, "drive.aspect": aspects, "shadow": None, "shadow.aspect": aspects, "nemesis": None}
        return {"die": ask["die"], "abilities": None} | drive | ask

    def traits(self) -> tuple[list[Trait], list[Trait]]:
        knacks, flaws = super().traits()
        knacks.insert(0, Trait(self.drive.name, self.drive.aspect, self.drive.narrator_only, "Drive"))
        mark = "Nemesis" if self.nemesis else "the Drive’s dark side"
        flaws.insert(0, Trait(self.shadow.name, self.shadow.aspect, self.shadow.narrator_only or self.nemesis, mark))
        for trait in knacks + flaws:
            trait.narrator_only |= trait.name.casefold() in LUCK
        return knacks, flaws


@event("justice_club.luck_marked")
class LuckMarked(Event):
    character: str
    trait: str

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        for trait in sheet.knacks + sheet.flaws:
            trait.narrator_only |= trait.name == self.trait

    def tell(self, table: Table) -> Card:
        return Card(f"Only the Narrator brings {table.name(self.character)}’s {self.trait} into play.", "JC5")


def mark_luck(turn: Turn) -> None:
    """Luck that is bought, granted or corrected onto a sheet is the Narrator's too."""
    for hero in turn.table.heroes():
        for trait in hero.sheet.knacks + hero.sheet.flaws:
            if not trait.narrator_only and trait.name.casefold() in LUCK:
                turn.emit(LuckMarked(hero.id, trait.name))


def nemeses(table: Table, conflict: Conflict, hero: Character) -> Iterator[str]:
    if not table.state.in_scene(conflict.scene, hero.id).has_rolled:
        here = {known_as(c.name) for c in table.cast(conflict.scene)} | {known_as(e.name) for e in conflict.entrants}
        yield from (flaw.name for flaw in hero.sheet.flaws if flaw.mark == "Nemesis" and known_as(flaw.name) in here)
