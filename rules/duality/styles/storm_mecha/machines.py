"""The types of Mecha and foe, and what damage does to them (ME3, ME5)."""

from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, label
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyTurn
from rules.core.words import listed
from rules.duality.aspects import die_now
from rules.duality.state import Effect, style_of
from rules.duality.styles.storm_mecha.state import FIREPOWER, SPEED, SYSTEMS, Crew, Machine, crew, machine, options_of

STORM, FIRST_MODE = "Storm", "Trooper"
DRONE = "Drone"
DAMAGE = "damage"
FOES = "A Drone falls to one hit, a Warrior is a pilot’s match, and an Overlord is deadly."
MechaType = Annotated[
    Id,
    label("Type of Mecha", "A Scout is fast, a Siege is deadly, and a Trooper is in between. A Storm can be each."),
]


def modes(table: AnyTable) -> dict[str, int]:
    options = options_of(table)
    return {"Scout": options.scout_die, "Trooper": options.trooper_die, "Siege": options.siege_die}


def mecha_types(table: AnyTable) -> list[Choice]:
    fixed = [Choice(kind, f"{kind} (d{die})") for kind, die in modes(table).items()]
    return [*fixed, Choice(STORM, f"{STORM} (converts)")]


def new_mecha(table: AnyTable, kind: str, name: str = "") -> tuple[Machine, dict[str, int]]:
    mode = FIRST_MODE if kind == STORM else ""
    if (die := modes(table).get(mode or kind)) is None:
        raise Refusal(f"A Mecha is a {listed([*modes(table), STORM], 'or')}.", "ME3")
    return Machine(kind, name, mode), dict.fromkeys(SYSTEMS, die)


def foe_dice(table: AnyTable) -> dict[str, dict[str, int]]:
    options = options_of(table)
    return {
        DRONE: dict.fromkeys(SYSTEMS, options.drone_die),
        "Warrior": dict.fromkeys(SYSTEMS, options.warrior_die),
        "Overlord": {SPEED: options.overlord_speed_die, FIREPOWER: options.overlord_firepower_die},
    }


def new_foe(table: AnyTable, kind: str) -> tuple[Machine, dict[str, int]]:
    if (dice := foe_dice(table).get(kind)) is None:
        raise Refusal(f"The types of foe are {listed(foe_dice(table))}.", "ME3")
    return Machine(kind, fragile=kind == DRONE), dice


def levels(table: AnyTable, aspect: str, die: int) -> int:
    """How many hits take this die one step past the ladder, which is zero."""
    ladder = style_of(table).ladder
    return ladder.index(die) + 1 if aspect == SPEED else len(ladder) - ladder.index(die)


def left(table: AnyTable, character: Crew, aspect: str) -> int:
    return max(0, levels(table, aspect, character.sheet.dice[aspect]) - machine(character).damage[aspect])


def hull(table: AnyTable, character: Crew) -> int:
    """The hits that would destroy it now."""
    total = sum(left(table, character, aspect) for aspect in SYSTEMS) if machine(character).kind else 0
    return min(1, total) if machine(character).fragile else total


def hits_taken(character: Crew) -> int:
    return sum(machine(character).damage.values())


def system_die(table: AnyTable, character: Crew, aspect: str, scene: str | None) -> int:
    """0 at zero, which no temporary level lifts."""
    return die_now(table, character, aspect, scene) if left(table, character, aspect) else 0


def shown(die: int) -> str:
    return f"d{die}" if die else "zero"


def described(dice: dict[str, int]) -> str:
    return listed(f"{aspect} {shown(die)}" for aspect, die in dice.items())


def die_after(table: AnyTable, character: Crew, aspect: str, scene: str, hits: int) -> int:
    """What it would roll in this Scene with this many more hits, or fewer."""
    working = machine(character).damage[aspect] + hits < levels(table, aspect, character.sheet.dice[aspect])
    return die_now(table, character, aspect, scene, -hits) if working else 0


def share_out(table: AnyTable, character: Crew, hits: int, first: str = "") -> int:
    """How many of these hits go on Speed: `first` takes all it can, or else whichever has more left."""
    room = {aspect: left(table, character, aspect) for aspect in SYSTEMS}
    for _ in range(min(hits, sum(room.values()))):
        room[first if room.get(first) else SPEED if room[SPEED] >= room[FIREPOWER] else FIREPOWER] -= 1
    return left(table, character, SPEED) - room[SPEED]


def _as_effects(damage: dict[str, int]) -> list[Effect]:
    return [Effect(aspect, -damage[aspect], DAMAGE) for aspect in SYSTEMS if damage[aspect]]


def mark_damage(character: Crew, damage: dict[str, int]) -> None:
    """For the fold. Damage is mirrored in temporary levels, so that every core Conflict rolls the damaged die."""
    machine(character).damage = damage
    character.sheet.effects = [e for e in character.sheet.effects if e.why != DAMAGE] + _as_effects(damage)


@event("storm_mecha.damage_noted")
class DamageNoted(Event):
    character: str
    damage: dict[str, int]

    def apply(self, table: AnyTable) -> None:
        mark_damage(crew(table, self.character), self.damage)

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)}’s dice follow the corrected damage.", "ME5", quiet=True)


def follow_corrections(turn: AnyTurn) -> None:
    for character in turn.table.characters.values():
        damage = machine(character).damage
        if [effect for effect in character.sheet.effects if effect.why == DAMAGE] != _as_effects(damage):
            turn.emit(DamageNoted(character.id, damage))
