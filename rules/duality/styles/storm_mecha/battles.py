"""The Narrator starts, reinforces and calls off a battle (ME3, ME4)."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Ids, between, characters, label, plain
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable, Character
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import counted, listed
from rules.duality.state import style_of
from rules.duality.styles.storm_mecha.machines import DRONE, FOES, described, foe_dice, hull, new_foe, system_die
from rules.duality.styles.storm_mecha.sealing import choosing
from rules.duality.styles.storm_mecha.state import (
    SYSTEMS,
    Battle,
    Crew,
    Fighter,
    InBattle,
    MechaSheet,
    battle_in,
    battle_of,
    crew,
    state_of,
)

MOST_FOES = 12
MOST_FIGHTERS = 60


@event("storm_mecha.battle_joined")
class BattleJoined(Event):
    """The first of these begins the battle, and any others are reinforcements."""

    id: str
    scene: str
    fighters: dict[str, Fighter]
    extras: dict[str, Character[MechaSheet]]

    def apply(self, table: AnyTable) -> None:
        state = state_of(table)
        state.extras.update(self.extras)
        state.battles.setdefault(self.id, Battle(self.id, self.scene)).fighters.update(self.fighters)

    def tell(self, table: AnyTable) -> Card:
        names = {key: (self.extras.get(key) or crew(table, key)).name for key in self.fighters}
        pilots, foes = ([names[key] for key, f in self.fighters.items() if f.foe == foe] for foe in (False, True))
        traits = [f"{names[key]}’s {trait}" for key, fighter in self.fighters.items() for trait in fighter.involved]
        involved = f", with {listed(traits)} in play" if traits else ""
        if self.id in state_of(table).battles:
            return Card(f"The battle is joined by {listed(pilots + foes)}{involved}.", "ME4")
        return Card(f"A battle begins: {listed(pilots)} against {listed(foes)}{involved}.", "ME4")


def _ready(chair: AnyChair) -> list[Crew]:
    table, battle = chair.table, battle_in(chair.table, chair.scene.id)
    free = [c for c in chair.cast() if hull(table, c) and not battle_of(table, c.id)]
    return [c for c in free if battle is None or c.id not in battle.fighters]


def _triggers(pilot: Crew) -> dict[str, str]:
    """The traits that the Narrator can bring into a battle, with their Aspects."""
    traits = [*pilot.sheet.flaws, *(knack for knack in pilot.sheet.knacks if knack.narrator_only)]
    return {trait.name: trait.aspect for trait in traits}


class StartBattle(Move, tag="start_battle"):
    title = "Start a battle"
    rule = "ME4"
    by = "narrator"
    in_scene = True
    shelf = "common"
    pilots: Annotated[Ids, label("Pilots")] = []
    foes: Annotated[Ids, label("Foes from the cast")] = []
    extras: Annotated[dict[Id, Annotated[int, between(0, MOST_FOES)]], label("How many nameless foes", FOES)] = {}
    involved: Annotated[
        Ids, label("Flaws that come into it", "Each makes every roll of its Aspect the worse of two.", folded=True)
    ] = []

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table, ready, battle = chair.table, _ready(chair), battle_in(chair.table, chair.scene.id)
        pilots, foes = ([c for c in ready if c.is_antagonist == foe] for foe in (False, True))
        ask = {
            "pilots": characters(pilots),
            "foes": characters(foes),
            "extras": plain(foe_dice(table)),
            "involved": [
                Choice(f"{pilot.id}:{name}", f"{pilot.name}: {name} ({aspect})")
                for pilot in pilots
                for name, aspect in _triggers(pilot).items()
            ],
        }
        named = [] if battle else [foe.id for foe in foes[:MOST_FOES]]
        drones = 1 if battle else 0 if named else min(len(pilots), MOST_FOES)
        extras = dict.fromkeys(foe_dice(table), 0) | {DRONE: drones}
        move = cls([] if battle else [pilot.id for pilot in pilots], named, extras)
        move.joined(chair)
        yield Offer(move, "Send in reinforcements" if battle else "", ask)

    def joined(self, chair: AnyChair) -> BattleJoined:
        table, running = chair.table, battle_in(chair.table, chair.scene.id)
        if running and not choosing(table, running):
            raise Refusal("Reinforcements arrive while a round’s choices are being made.", self.rule)
        battle, ready = running or Battle(table.new_id("b"), chair.scene.id), _ready(chair)
        joined = BattleJoined(battle.id, battle.scene, {}, self._extras(table, battle))
        for character in map(chair.present, self.pilots + self.foes):
            if character not in ready:
                raise Refusal(f"{character.name} has no Mecha to fight in, or is in a battle already.", self.rule)
            involved = [name for name in _triggers(character) if f"{character.id}:{name}" in self.involved]
            joined.fighters[character.id] = Fighter(character.is_antagonist, involved)
        joined.fighters |= {key: Fighter(foe=True) for key in joined.extras}
        whole = Battle(battle.id, battle.scene, battle.fighters | joined.fighters)
        if not (joined.fighters and whole.active(True) and whole.active(False)):
            raise Refusal("A battle needs a pilot with a working Mecha, and a foe.", self.rule)
        if len(whole.active(True)) > MOST_FOES or len(whole.fighters) > MOST_FIGHTERS:
            raise Refusal(f"A battle holds {MOST_FOES} foes at a time, and {MOST_FIGHTERS} machines in all.", self.rule)
        return joined

    def _extras(self, table: AnyTable, battle: Battle) -> dict[str, Character[MechaSheet]]:
        taken = {c.name for c in (*table.characters.values(), *(crew(table, key) for key in battle.fighters))}
        made: dict[str, Character[MechaSheet]] = {}
        for kind, number in self.extras.items():
            for _ in range(number):
                held, dice = new_foe(table, kind)
                name = next(name for n in count(1) if (name := f"{kind} {n}") not in taken)
                key = f"{battle.id}:{name.replace(' ', '')}"
                sheet = MechaSheet(dict.fromkeys(("Pilot", "Angst"), style_of(table).median) | dice, machine=held)
                made[key] = Character(key, name, NARRATOR, "", sheet, "approved", 0, {})
                taken.add(name)
        return made

    def weigh(self, chair: AnyChair) -> list[str]:
        lines, joined = [], self.joined(chair)
        for key in (key for key, fighter in joined.fighters.items() if fighter.foe):
            foe = joined.extras.get(key) or crew(chair.table, key)
            dice = described({aspect: system_die(chair.table, foe, aspect, joined.scene) for aspect in SYSTEMS})
            lines.append(f"{foe.name} has {dice}, and falls to {counted(hull(chair.table, foe), 'hit')}.")
        return lines

    def play(self, turn: AnyTurn) -> None:
        turn.emit(self.joined(turn))


@event("storm_mecha.called_off")
class CalledOff(InBattle):
    def apply(self, table: AnyTable) -> None:
        self.at(table).called_off = True

    def tell(self, table: AnyTable) -> Card:
        return Card("The Narrator calls off the battle.", "ME4")


class CallOff(Move, tag="call_off_battle"):
    title = "Call off the battle"
    rule = "ME4"
    by = "narrator"
    in_scene = True

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if (battle := battle_in(chair.table, chair.scene.id)) and not battle.called_off:
            yield Offer(cls(), note="A revealed round is played out. Choices that are still sealed stay sealed.")

    def play(self, turn: AnyTurn) -> None:
        battle = battle_in(turn.table, turn.scene.id)
        if battle is None or battle.called_off:
            raise Refusal("There is no battle here to call off.", self.rule)
        turn.emit(CalledOff(battle.id))
