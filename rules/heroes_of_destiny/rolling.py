"""What checks and exchanges share: choosing how to roll, and the roll's card (HD4 to HD7)."""

from typing import Annotated, TypeVar

from msgspec import Struct

from rules.core.events import Card, Event, Throw
from rules.core.fields import Ask, Choice, Id, Ids, between, label
from rules.core.moves import Answer
from rules.core.odds import percent
from rules.core.refusal import Refusal
from rules.core.words import counted, listed
from rules.heroes_of_destiny import creep
from rules.heroes_of_destiny.chances import at_least, average
from rules.heroes_of_destiny.pool import Dice, Effort, Fall, roll_pool, successes
from rules.heroes_of_destiny.state import POOL, Chair, Character, Dream, Table, Trait, TraitKind, Turn

Named = TypeVar("Named", Trait, Dream)
Talent = Annotated[Id, label("Talent that fits")]
Training = Annotated[Id, label("Training that fits")]


def named(some: list[Named], name: str, what: str, rule: str) -> Named:
    for each in some:
        if each.name == name:
            return each
    raise Refusal(f"Choose {what} that is on the hero’s sheet.", rule)


def worth(kind: TraitKind, rating: int) -> str:
    return {
        "ideals": f"doubles {counted(rating, 'Destiny success', 'Destiny successes')}",
        "talents": f"re-rolls {counted(rating, 'die', 'dice')}",
        "trainings": f"{counted(rating, 'die succeeds', 'dice succeed')} on a 4",
    }[kind]


def rated(hero: Character, kind: TraitKind) -> list[Choice]:
    return [Choice(trait.name, f"{trait.name}: {worth(kind, trait.rating)}") for trait in hero.sheet.traits(kind)]


def or_none(choices: list[Choice], none: str = "Not this time") -> list[Choice]:
    return [Choice("", none), *choices] if choices else []


def ask_skills(hero: Character) -> Ask:
    return {"talent": or_none(rated(hero, "talents")), "training": or_none(rated(hero, "trainings"))}


def skills(hero: Character, talent: str, training: str) -> tuple[int, int]:
    return (
        named(hero.sheet.talents, talent, "a talent", "HD5").rating if talent else 0,
        named(hero.sheet.trainings, training, "a training", "HD5").rating if training else 0,
    )


def with_help(*names: str) -> str:
    return f" with {listed(filter(None, names))}" if any(names) else ""


class Roll(Struct):
    fall: Fall
    dice: Dice
    talent: str
    training: str
    ideals: list[str]
    creep: int


class PoolRolled(Event):
    scene: str
    character: str
    roll: Roll

    def apply(self, table: Table) -> None:
        creep.gain(table, self.character, self.roll.dice.destiny, self.roll.creep)

    def card(self, table: Table, purpose: str) -> Card:
        roll, fall = self.roll, self.roll.fall
        helped = with_help(roll.talent, roll.training, *(f"the Ideal “{name}”" for name in roll.ideals))
        doubled = f", {fall.doubled} of them from an Ideal" if fall.doubled else ""
        price = f" Destiny adds {roll.creep} Creep." if roll.creep else ""
        return Card(
            f"{table.name(self.character)} rolls {roll.dice}{helped} {purpose}: "
            f"{successes(fall.successes)}{doubled}.{price}",
            "HD4",
            [Throw(name, dice) for name, dice in (("Pool", fall.first), ("Re-rolled", fall.again)) if dice],
        )


class RollPool(Answer, kw_only=True):
    """Every Hope die to hand is rolled, and as many Destiny dice as the player dares."""

    rule = "HD4"
    destiny: Annotated[
        int,
        between(0, POOL),
        label("Destiny dice", "They succeed more often, but add Creep, which in time costs you a Dream."),
    ] = 0
    talent: Talent = ""
    training: Training = ""
    ideals: Annotated[Ids, label("Ideals that you act on", "They count only if you roll Destiny dice.")] = []

    @staticmethod
    def ask(hero: Character, to_hand: Dice) -> Ask:
        if not to_hand.destiny:
            return ask_skills(hero)
        dares = [
            Choice(0, "Roll only Hope dice"),
            *(Choice(n, f"Roll {n}") for n in range(1, to_hand.destiny + 1)),
        ]
        return {**ask_skills(hero), "destiny": dares, "ideals": rated(hero, "ideals")}

    def effort(self, chair: Chair, to_hand: Dice) -> Effort:
        hero = chair.asked
        if self.destiny > to_hand.destiny:
            raise Refusal(f"{hero.name} has {counted(to_hand.destiny, 'Destiny die', 'Destiny dice')} to roll.", "HD1")
        ideal = sum(named(hero.sheet.ideals, name, "an Ideal", "HD6").rating for name in set(self.ideals))
        talent, training = skills(hero, self.talent, self.training)
        return Effort(Dice(to_hand.hope, self.destiny), talent, training, ideal, chair.table.options.only_tens_double)

    def prospects(self, chair: Chair, to_hand: Dice, goals: list[tuple[str, int]]) -> list[str]:
        effort = self.effort(chair, to_hand)
        lines = [f"Rolling {effort.dice}: {average(effort):.1f} successes on average."]
        lines += [f"{percent(at_least(effort, need))} to {goal} ({successes(need)})." for goal, need in goals]
        if self.destiny:
            lines.append(creep.warning(chair.table, chair.asked, self.destiny))
        elif self.ideals:
            lines.append("An Ideal does nothing unless you roll a Destiny die.")
        return lines

    def roll(self, turn: Turn, to_hand: Dice) -> Roll:
        effort = self.effort(turn, to_hand)
        ideals = list(dict.fromkeys(self.ideals))
        price = creep.price(turn.table, turn.asked, self.destiny)
        return Roll(roll_pool(effort, turn.roll), effort.dice, self.talent, self.training, ideals, price)
