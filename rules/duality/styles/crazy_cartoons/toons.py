"""Toons and their natural enemies (CC7)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.fields import OptionalName, label
from rules.duality.characters import BuildAntagonist, BuildHero
from rules.duality.special import known_as
from rules.duality.state import Character, Conflict, Table, Trait

ZANY, MUNDANE = "Zany", "Mundane"
SPECIES, ENEMY = "Kind of Toon", "Natural enemy"

Species = Annotated[OptionalName, label(SPECIES, "Such as goose, or bailiff.")]


class BuildToon(BuildHero, tag="build_hero", kw_only=True):
    title = "Make a Toon"
    details = {"species": SPECIES, "enemy": ENEMY}
    species: Species = ""
    enemy: Annotated[OptionalName, label(ENEMY, "A kind of Toon, or a name. It counts as a Flaw.")] = ""

    def traits(self) -> tuple[list[Trait], list[Trait]]:
        knacks, flaws = super().traits()
        return knacks, [Trait("Enemy", ZANY, mark=ENEMY.lower())] * bool(self.enemy) + flaws


class BuildFoil(BuildAntagonist, tag="build_antagonist", kw_only=True):
    details = {"species": SPECIES}
    species: Species = ""


def _key(name: str) -> str:
    """However it was typed, "Cats" are "the cat"."""
    return known_as(name).removesuffix("s")


def _is_enemy(toon: Character, *names: str) -> bool:
    return _key(toon.sheet.details.get(ENEMY, "")) in set(map(_key, names)) - {""}


def hates(toon: Character, other: Character) -> bool:
    return _is_enemy(toon, other.name, other.sheet.details.get(SPECIES, ""))


def enemy_flaws(table: Table, conflict: Conflict, toon: Character) -> Iterator[str]:
    if any(
        hates(toon, table.characters[e.key]) if e.key in table.characters else _is_enemy(toon, e.name)
        for e in conflict.opponents(conflict.entrant(toon.id))
    ):
        yield from (f.name for f in toon.sheet.flaws if f.mark == ENEMY.lower() and f.aspect == conflict.aspect)
