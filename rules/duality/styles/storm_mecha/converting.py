"""A Storm Mecha changes mode (ME8)."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.events import Card, Event, event
from rules.core.fields import Id
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import listed
from rules.duality.calling import begin_own, obstacle, own_conflict
from rules.duality.chances import chances
from rules.duality.state import Conflict, Entrant, style_of
from rules.duality.style import step
from rules.duality.styles.storm_mecha.machines import STORM, described, hits_taken, hull, levels, modes
from rules.duality.styles.storm_mecha.state import SYSTEMS, Crew, battle_of, machine

CONVERT = "convert:"
CONVERSION_DIE = 8


@event("storm_mecha.converted")
class Converted(Event):
    character: str
    mode: str
    dice: dict[str, int]
    spare: dict[str, int]

    def apply(self, table: AnyTable) -> None:
        pilot = table.characters[self.character]
        pilot.sheet.dice.update(self.dice)
        machine(pilot).mode, machine(pilot).spare = self.mode, self.spare

    def tell(self, table: AnyTable) -> Card:
        dice = described(self.dice)
        return Card(f"{table.name(self.character)}’s Mecha is in {self.mode} mode: {dice}, before damage.", "ME8")


def conversion(table: AnyTable, pilot: Crew, mode: str) -> Converted:
    """What converting would do, or a Refusal."""
    held, ladder, dice = machine(pilot), style_of(table).ladder, modes(table)
    if held.kind != STORM or not hull(table, pilot):
        raise Refusal("Only a Storm Mecha in working order converts.", "ME8")
    if mode not in dice or mode == held.mode:
        raise Refusal(f"It can convert to {listed((m for m in dice if m != held.mode), 'or')} mode.", "ME8")
    done, room = Converted(pilot.id, mode, {}, {}), []
    for aspect in SYSTEMS:
        was, steps = pilot.sheet.dice[aspect], ladder.index(dice[mode]) - ladder.index(dice[held.mode])
        steps += held.spare[aspect]
        die = done.dice[aspect] = step(ladder, was, steps)
        done.spare[aspect] = ladder.index(was) + steps - ladder.index(die)
        room.append(levels(table, aspect, die) - held.damage[aspect])
    if min(room) < 0 or not any(room):
        raise Refusal(f"{pilot.name}’s Mecha is too damaged to convert to {mode} mode.", "ME8")
    return done


def open_modes(table: AnyTable, pilot: Crew) -> list[str]:
    found = []
    for mode in modes(table):
        with suppress(Refusal):
            found.append(conversion(table, pilot, mode).mode)
    return found


def gears(table: AnyTable, pilot: Crew) -> Entrant:
    return obstacle(step(style_of(table).ladder, CONVERSION_DIE, hits_taken(pilot)), "the conversion")


def convert(turn: AnyTurn, pilot: Crew, mode: str) -> None:
    """The Mecha may have been damaged or replaced since the dice were picked up."""
    if mode in open_modes(turn.table, pilot):
        turn.emit(conversion(turn.table, pilot, mode))


class Convert(Move, tag="convert"):
    title = "Convert a Storm Mecha"
    rule = "ME8"
    in_scene = True
    character: Id
    mode: Id

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        for pilot in chair.mine_present():
            for mode in () if battle_of(chair.table, pilot.id) else open_modes(chair.table, pilot):
                conflict = cls(pilot.id, mode).conflict(chair)
                odds = chances(chair, conflict, conflict.players[0])
                yield Offer(cls(pilot.id, mode), f"Convert {pilot.name}’s Mecha to {mode} mode", odds=odds)

    def conflict(self, chair: AnyChair) -> Conflict:
        table, pilot = chair.table, chair.own_present(self.character)
        conversion(table, pilot, self.mode)
        if battle_of(table, pilot.id):
            raise Refusal("In a battle, converting is your choice for a round.", "ME4")
        for other in table.state.conflicts.values():
            if other.purpose.startswith(CONVERT) and other.players[0].key == pilot.id:
                raise Refusal(f"{pilot.name} is converting already.", self.rule)
        conflict = own_conflict(chair, pilot, "Pilot", f"Convert to {self.mode} mode", gears(table, pilot))
        # The rule says what follows, so there is nothing for the Narrator to allow or rule on.
        conflict.by_player, conflict.approved, conflict.consequence = False, True, "failure"
        conflict.purpose = CONVERT + self.mode
        return conflict

    def play(self, turn: AnyTurn) -> None:
        begin_own(turn, self.conflict(turn))
