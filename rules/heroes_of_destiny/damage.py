"""Knocking dice out, and getting them back (HD9, HD10, HD11, HD16)."""

from rules.core.events import Card, Die, Event, Throw, event
from rules.core.odds import percent
from rules.heroes_of_destiny.chances import at_least, average, recovery_effort
from rules.heroes_of_destiny.pool import DESTINY, HOPE, Dice, knocked_out, mark_successes
from rules.heroes_of_destiny.state import Character, Dream, Table, Turn

HOPE_TAKES, DESTINY_TAKES = 2, 1
RECOVERY_COST = 1


def _absorbed(pool: Dice, steeled: Dice, lost: Dice) -> int:
    """The most damage that costs no more than `lost`. A steeled die that stays in takes the remainder."""
    most = 0
    for hope in range(max(0, lost.hope - (pool.hope - steeled.hope)), min(lost.hope, steeled.hope) + 1):
        for destiny in range(
            max(0, lost.destiny - (pool.destiny - steeled.destiny)), min(lost.destiny, steeled.destiny) + 1
        ):
            remainder = HOPE_TAKES if hope < steeled.hope else DESTINY_TAKES if destiny < steeled.destiny else 0
            most = max(most, hope + destiny + remainder)
    return most + lost.hope * HOPE_TAKES + lost.destiny * DESTINY_TAKES


def dice_lost(damage: int, pool: Dice, steeled: Dice, lose_destiny: int) -> Dice:
    """Of the ways to absorb it that waste no die, the one nearest to `lose_destiny` Destiny dice without going over."""
    steeled = Dice(min(steeled.hope, pool.hope), min(steeled.destiny, pool.destiny))
    ways: list[Dice] = []
    for destiny in range(pool.destiny + 1):
        tried = (Dice(hope, destiny) for hope in range(ways[-1].hope if ways else pool.hope + 1))
        if way := next((lost for lost in tried if _absorbed(pool, steeled, lost) >= damage), None):
            ways.append(way)
    allowed = [way for way in ways if way.destiny <= lose_destiny]
    return allowed[-1] if allowed else ways[0] if ways else pool


class _PoolChanged(Event):
    scene: str
    character: str
    out: Dice  # All that are out afterwards.

    def apply(self, table: Table) -> None:
        here = table.state.scenes[self.scene].cast[self.character]
        here.hope_out, here.destiny_out = self.out


@event("heroes_of_destiny.damage_taken")
class DamageTaken(_PoolChanged):
    damage: int
    lost: Dice
    steeled: bool

    def tell(self, table: Table) -> Card:
        text = f"{table.name(self.character)} takes {self.damage} damage{', steeled for it,' * self.steeled}"
        return Card(f"{text} and loses {self.lost}.", "HD16" if self.steeled else "HD9")


@event("heroes_of_destiny.recovered")
class Recovered(_PoolChanged):
    dice: list[Die]
    back: Dice
    dream: str

    def tell(self, table: Table) -> Card:
        for_dream = f", holding on to “{self.dream}”," if self.dream else ""
        text = f"{table.name(self.character)} rolls to recover{for_dream} and gets {self.back} back."
        return Card(text, "HD11" if self.dream else "HD10", [Throw("Recovery", self.dice)])


@event("heroes_of_destiny.hero_out")
class HeroOut(Event):
    character: str

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} has no dice left, and is out of the Scene.", "HD9")


def recover(turn: Turn, scene: str, hero: Character, dream: Dream | None) -> None:
    out = knocked_out(turn.table, scene, hero)
    if not out.size:
        return
    dice = [Die(sides, turn.roll(sides)) for sides in out.sides]
    mark_successes(dice, dream.now if dream else 0)
    back = Dice(*(sum(die.kept for die in dice if die.sides == sides) for sides in (HOPE, DESTINY)))
    left = Dice(out.hope - back.hope, out.destiny - back.destiny)
    turn.emit(Recovered(scene, hero.id, left, dice, back, dream.name if dream else ""))


def recovery_prospect(out: Dice, dream: Dream | None) -> str:
    if not out.size:
        return "No die will be out, so recovery brings nothing."
    effort = recovery_effort(out, dream.now if dream else 0)
    helped = f", helped by “{dream.name}”" if dream else ""
    odds = f"{percent(at_least(effort, 1))} to get any back, {average(effort):.1f} on average"
    return f"Recovery rolls {out}{helped}: {odds}."
