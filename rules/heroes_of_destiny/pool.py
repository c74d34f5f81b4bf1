"""The ten dice, and how a roll of them is counted (HD1, HD4, HD5, HD6)."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from rules.core.events import Die
from rules.core.words import counted, listed
from rules.heroes_of_destiny.state import Character, Table

HOPE, DESTINY = 6, 10
SUCCESS = 5
NEAR_MISS = 4


class Dice(NamedTuple):
    hope: int
    destiny: int

    @property
    def size(self) -> int:
        return self.hope + self.destiny

    @property
    def sides(self) -> list[int]:
        return [HOPE] * self.hope + [DESTINY] * self.destiny

    def __str__(self) -> str:
        kinds = [f"{number} {kind}" for number, kind in zip(self, ("Hope", "Destiny"), strict=True) if number]
        return f"{listed(kinds)} {'die' if self.size == 1 else 'dice'}" if kinds else "no dice"


def knocked_out(table: Table, scene: str | None, hero: Character) -> Dice:
    """A Hope die can turn while it is out in another Scene. It is then a Destiny die, and still out."""
    here, sheet = table.state.in_scene(scene, hero.id), hero.sheet
    hope = min(here.hope_out, sheet.hope)
    return Dice(hope, min(here.destiny_out + here.hope_out - hope, sheet.destiny))


def in_pool(table: Table, scene: str | None, hero: Character) -> Dice:
    out = knocked_out(table, scene, hero)
    return Dice(hero.sheet.hope - out.hope, hero.sheet.destiny - out.destiny)


def heroes_standing(table: Table, scene: str) -> list[Character]:
    return [c for c in table.cast(scene) if not c.is_antagonist and in_pool(table, scene, c).size]


def successes(number: int) -> str:
    return counted(number, "success", "successes")


class Effort(NamedTuple):
    """All that decides a roll: its dice, and the ratings that apply."""

    dice: Dice
    talent: int = 0
    training: int = 0
    ideal: int = 0
    only_tens_double: bool = False


class Fall(Struct):
    """A roll as it fell. The dice marked as kept are those that succeeded."""

    first: list[Die]
    again: list[Die]
    doubled: int
    successes: int


def mark_successes(dice: list[Die], fours: int) -> None:
    """Up to `fours` dice succeed on a 4. Destiny dice come first, since they can be worth more."""
    for die in dice:
        die.kept = die.face >= SUCCESS
    for die in sorted((d for d in dice if d.face == NEAR_MISS), key=lambda d: -d.sides)[:fours]:
        die.kept = True


def roll_pool(effort: Effort, roll: Callable[[int], int]) -> Fall:
    first = [Die(sides, roll(sides), kept=False) for sides in effort.dice.sides]
    failed = [i for i, die in enumerate(first) if die.face < SUCCESS]
    # The talent leaves alone the 4s that the training will save, and takes Destiny dice first.
    saved = [i for i in failed if first[i].face == NEAR_MISS][: effort.training]
    spare = sorted((i for i in failed if i not in saved), key=lambda i: (-first[i].sides, first[i].face))
    rerolled = spare[: effort.talent]
    again = [Die(first[i].sides, roll(first[i].sides)) for i in rerolled]

    final = [die for i, die in enumerate(first) if i not in rerolled] + again
    mark_successes(final, effort.training)
    won = [die for die in final if die.kept]
    worthy = [die for die in won if die.sides == DESTINY and (die.face == DESTINY or not effort.only_tens_double)]
    doubled = min(effort.ideal, len(worthy))
    return Fall(first, again, doubled, len(won) + doubled)
