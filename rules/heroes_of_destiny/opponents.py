"""Opponents, and the abilities that a hero's margin sets off (HD8, HD19)."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Self

import msgspec
from msgspec import Struct

from rules.common.characters import Build, names_taken
from rules.core import state
from rules.core.data import shipped
from rules.core.events import Card, Event, event
from rules.core.fields import Ask, Choice, Id, Name, OptionalLine, at_most, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import sentence
from rules.heroes_of_destiny.heroes import CAST, DestinyCharacterMade
from rules.heroes_of_destiny.state import Ability, Chair, Character, Effect, InScene, Sheet, Table, Trigger, Turn

RIPOSTE = Ability("Riposte", "miss", 3, "free_attack")
CALL_FOR_AID = Ability("Call for aid", "hit", 3, "call_for_aid")
TRIGGERS = {
    "miss": "a hero misses it by {} or more",
    "hit": "a hero hits it by {} or less",
    "wound": "a hero’s defence falls short by {} or more",
}
EFFECTS = {
    "described": "what is described",
    "free_attack": "a free attack",
    "call_for_aid": "another of its kind joins",
}
MOST_ABILITIES = 12
HIGHEST_TARGET, MOST_HEALTH = 20, 99


def health_left(table: Table, scene: str | None, opponent: Character) -> int:
    return max(0, opponent.sheet.health - table.state.in_scene(scene, opponent.id).wounds)


def opponents_standing(table: Table, scene: str) -> list[Character]:
    return [c for c in table.cast(scene) if c.is_antagonist and health_left(table, scene, c)]


def described(ability: Ability) -> str:
    effects = [EFFECTS[ability.effect]] * (ability.effect != "described") + [ability.text] * bool(ability.text)
    return sentence(f"When {TRIGGERS[ability.trigger].format(ability.margin)}: {'. '.join(effects)}")


def fired(opponent: Character, trigger: Trigger, margin: int) -> list[Ability]:
    """Of each ability, the furthest tier that this margin reaches."""
    sign = -1 if trigger == "hit" else 1
    reached = [a for a in opponent.sheet.abilities if a.trigger == trigger and sign * margin >= sign * a.margin]
    return list({a.name: a for a in sorted(reached, key=lambda a: sign * a.margin)}.values())


def may_call(table: Table, scene: str, opponent: Character) -> bool:
    here = table.state.in_scene(scene, opponent.id)
    return not here.called and here.calls < table.options.calls_for_aid


@event("heroes_of_destiny.ability_fired")
class AbilityFired(Event):
    opponent: str
    hero: str
    ability: str
    text: str

    def tell(self, table: Table) -> Card:
        who, whom = table.name(self.opponent), table.name(self.hero)
        return Card(f"{who} uses {self.ability} on {whom}: {sentence(self.text)}", "HD19")


@event("heroes_of_destiny.opponent_fell")
class OpponentFell(Event):
    opponent: str

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.opponent)} falls.", "HD8")


@event("heroes_of_destiny.aid_arrived")
class AidArrived(Event):
    id: str
    name: str
    scene: str
    caller: str
    sheet: Sheet

    def apply(self, table: Table) -> None:
        sketch, cast = table.characters[self.caller].sketch, table.state.scenes[self.scene].cast
        table.characters[self.id] = state.Character(
            self.id, self.name, state.NARRATOR, sketch, self.sheet, "approved", table.seq, {}
        )
        table.scenes[self.scene].cast.append(self.id)
        cast[self.id] = InScene(called=True)
        cast[self.caller].calls += 1

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.caller)} calls for aid, and {self.name} joins the fight.", "HD19")


def call_for_aid(turn: Turn, scene: str, caller: Character) -> None:
    table = turn.table
    if health_left(table, scene, caller) and may_call(table, scene, caller):
        taken = names_taken(table)
        name = next(name for n in count(2) if (name := f"{caller.name[:75]} {n}").casefold() not in taken)
        turn.emit(AidArrived(table.new_id("c"), name, scene, caller.id, caller.sheet))


class AbilityRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Name")]
    trigger: Annotated[Trigger, label("When")] = "miss"
    margin: Annotated[int, between(0, HIGHEST_TARGET), label("Margin", "In successes.")] = 3
    effect: Annotated[Effect, label("Effect")] = "described"
    text: Annotated[OptionalLine, label("Description")] = ""

    @staticmethod
    def ask(field: str) -> Ask:
        triggers = [Choice(key, words.format("the margin").capitalize()) for key, words in TRIGGERS.items()]
        effects = [Choice(key, words.capitalize()) for key, words in EFFECTS.items()]
        return {field: None, f"{field}.trigger": triggers, f"{field}.effect": effects}

    def ability(self) -> Ability:
        if self.effect == "described" and not self.text:
            raise Refusal(f"Describe what {self.name} does.", "HD19")
        return Ability(self.name, self.trigger, self.margin, self.effect, self.text)


TIERS = "Give several the same name to make tiers: only the furthest one reached fires."


class BuildOpponent(Build, tag="build_opponent", kw_only=True):
    title = "Add an opponent"
    rule = "HD8"
    by = "narrator"
    made = DestinyCharacterMade
    attack: Annotated[
        int, between(0, HIGHEST_TARGET), label("Attack", "The successes that a hero needs to block it.")
    ] = 2
    defence: Annotated[int, between(1, HIGHEST_TARGET), label("Defence", "Successes above this wound it.")] = 2
    health: Annotated[int, between(1, MOST_HEALTH), label("Health", "The damage that fells it.")] = 3
    riposte: Annotated[bool, label(RIPOSTE.name, described(RIPOSTE))] = False
    call_for_aid: Annotated[bool, label(CALL_FOR_AID.name, described(CALL_FOR_AID))] = False
    abilities: Annotated[list[AbilityRow], at_most(6), label("Other abilities", TIERS, folded=True)] = []

    @classmethod
    def ready_made(cls, chair: Chair) -> Sequence[Self]:
        return [msgspec.convert(fields, cls) for fields in shipped(CAST)["opponents"]]

    @classmethod
    def fields(cls, chair: Chair) -> Ask:
        plain = dict.fromkeys(("attack", "defence", "health", "riposte", "call_for_aid"))
        return {**plain, **AbilityRow.ask("abilities")}

    def weigh(self, chair: Chair) -> list[str]:
        sheet = self.make(chair)
        return [
            f"A hero needs {sheet.attack + sheet.defence + 1} successes to block its attack and wound it at once.",
            "A new hero rolls about 3 successes, or about 5 with a talent and a training.",
            *(f"{ability.name}. {described(ability)}" for ability in sheet.abilities),
        ]

    def make(self, chair: Chair) -> Sheet:
        abilities = [RIPOSTE] * self.riposte + [CALL_FOR_AID] * self.call_for_aid
        abilities += [row.ability() for row in self.abilities]
        return Sheet(attack=self.attack, defence=self.defence, health=self.health, abilities=abilities)


@event("heroes_of_destiny.ability_added")
class AbilityAdded(Event):
    opponent: str
    ability: Ability
    replaces: int | None

    def apply(self, table: Table) -> None:
        abilities = table.characters[self.opponent].sheet.abilities
        if self.replaces is None:
            abilities.append(self.ability)
        else:
            abilities[self.replaces] = self.ability

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.opponent)} gains {self.ability.name}. {described(self.ability)}", "HD19")


class AddAbility(Move, tag="add_ability"):
    title = "Give an opponent an ability"
    rule = "HD19"
    by = "narrator"
    shelf = "desk"
    opponent: Annotated[Id, label("Opponent")]
    ability: Annotated[AbilityRow, label("Ability", f"{TIERS} The same name and margin replace a tier.")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if some := [c for c in chair.table.antagonists() if len(c.sheet.abilities) < MOST_ABILITIES]:
            example = cls(some[0].id, AbilityRow("Disarm", "miss", 4, "described", "The hero’s weapon goes flying"))
            yield Offer(example, ask={"opponent": characters(some), **AbilityRow.ask("ability")})

    def play(self, turn: Turn) -> None:
        opponent, new = turn.character(self.opponent), self.ability.ability()
        if not opponent.is_antagonist:
            raise Refusal("Abilities are for opponents. Heroes have potencies.", self.rule)
        held = opponent.sheet.abilities
        same = next((i for i, old in enumerate(held) if (old.name, old.margin) == (new.name, new.margin)), None)
        if same is None and len(held) >= MOST_ABILITIES:
            raise Refusal(f"An opponent has at most {MOST_ABILITIES} abilities, counting each tier.", self.rule)
        turn.emit(AbilityAdded(opponent.id, new, same))
