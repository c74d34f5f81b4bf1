"""Goons: they attack in squads, and defend and fall with nobody asked (TJ21, TJ22)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from rules.core.events import Card, event
from rules.core.fields import Id, at_most, between, characters, label
from rules.core.moves import Answer, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed
from rules.truth_and_justice.attacks import HARMS, HarmField, chosen_targets, open_defence, to_hit
from rules.truth_and_justice.conditions import Troubles, ticked_for, trouble_choices, troubled
from rules.truth_and_justice.conflict import foes, in_hand, turn_taken
from rules.truth_and_justice.effort import Effort, Part, Roll, Rolled, under
from rules.truth_and_justice.state import Chair, Character, Conflict, Strike, Table, Turn

SQUAD = 4


class Squad(Struct):
    size: int
    roll: Roll
    strike: Strike


@event("truth_and_justice.squads_attacked")
class SquadsAttacked(Rolled):
    conflict: str
    squads: dict[str, Squad]

    def apply(self, table: Table) -> None:
        super().apply(table)
        conflict = table.state.conflicts[self.conflict]
        conflict.force_price = None
        for target, squad in self.squads.items():
            conflict.strikes[target] = squad.strike
            conflict.mobbed[target] = conflict.mobbed.get(target, 0) + squad.size
        turn_taken(conflict, self.character)

    def tell(self, table: Table) -> Card:
        attacks = listed(
            f"a squad of {squad.size} rolls {squad.roll.total} against {table.name(target)}"
            for target, squad in self.squads.items()
        )
        throws = [squad.roll.throw() for squad in self.squads.values()]
        return Card(f"{table.name(self.character)} attack: {attacks}.", "TJ22", throws)


class SendSquads(Answer, tag="send_squads", kw_only=True):
    title = "Send in the Goons"
    rule = "TJ22"
    answers = ("act",)
    squads: Annotated[
        dict[Id, Annotated[int, between(0, 99)]],
        at_most(50),
        label("How many attack each?", "Each Goon adds +1 to its squad’s roll. Four at most."),
    ]
    harm: HarmField = "damage"
    troubles: Troubles = []

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        goons, conflict = chair.asked, in_hand(chair)
        if not goons.sheet.goons:
            return
        targets, left, squads = foes(chair.table, conflict, goons), goons.sheet.fight, {}
        for target in targets:
            if size := min(left, SQUAD - conflict.mobbed.get(target.id, 0)):
                squads[target.id], left = size, left - size
        if not squads:
            raise Refusal("Four Goons have attacked every opponent in this round.", cls.rule)
        ask = {"squads": characters(targets), "harm": HARMS, "troubles": trouble_choices(targets)}
        yield Offer(cls(squads=squads), ask=ask)

    def efforts(self, chair: Chair) -> list[tuple[Character, Effort]]:
        goons, sent = chair.asked, {id: size for id, size in self.squads.items() if size}
        if not goons.sheet.goons:
            raise Refusal("Only Goons attack in squads.", self.rule)
        targets = chosen_targets(chair, list(sent))
        if any(size + in_hand(chair).mobbed.get(id, 0) > SQUAD for id, size in sent.items()):
            raise Refusal("At most four Goons attack one opponent in a round.", self.rule)
        if sum(sent.values()) > goons.sheet.fight:
            raise Refusal(f"That is more than the {counted(goons.sheet.fight, 'Goon')} still standing.", self.rule)
        return [(target, under(chair.table, goons, [Part("a squad", sent[target.id])])) for target in targets]

    def _strike(self, chair: Chair, target: Character) -> Strike:
        conditions = troubled(target, ticked_for(target, self.troubles))
        return Strike(chair.asked.id, 0, self.harm, conditions, by_squad=True, fells=1)

    def weigh(self, chair: Chair) -> list[str]:
        lines = []
        for target, effort in self.efforts(chair):
            defence = open_defence(chair, target, self._strike(chair, target).conditions)
            lines.append(
                f"{effort.formula}: {to_hit(effort, defence)} {target.name}, if they defend with {defence.made_of}."
            )
        return lines

    def play(self, turn: Turn) -> None:
        planned = [(target.id, effort, self._strike(turn, target)) for target, effort in self.efforts(turn)]
        squads = {}
        for target, effort, strike in planned:
            roll = effort.roll(turn)
            strike.total = roll.total
            squads[target] = Squad(self.squads[target], roll, strike)
        turn.emit(SquadsAttacked(turn.asked.id, in_hand(turn).id, squads))


@event("truth_and_justice.goons_defended")
class GoonsDefended(Rolled):
    conflict: str
    roll: Roll
    felled: int

    def apply(self, table: Table) -> None:
        super().apply(table)
        table.characters[self.character].sheet.fallen += self.felled
        del table.state.conflicts[self.conflict].strikes[self.character]

    def tell(self, table: Table) -> Card:
        goons, total = (
            table.characters[self.character],
            table.state.conflicts[self.conflict].strikes[self.character].total,
        )
        left = goons.sheet.fight - self.felled
        result = f"{counted(self.felled, 'Goon falls', 'Goons fall')}, leaving {left or 'none'}"
        text = f"{goons.name} defend, {self.roll.total} against {total}: {result if self.felled else 'nobody falls'}."
        return Card(text, "TJ21", [self.roll.throw()])


def defend(turn: Turn, conflict: Conflict, goons: Character) -> None:
    strike = conflict.strikes[goons.id]
    roll = open_defence(turn, goons, strike.conditions).roll(turn)
    margin = strike.total - roll.total
    felled = min(strike.fells or margin, goons.sheet.fight) if margin > 0 else 0
    turn.emit(GoonsDefended(goons.id, conflict.id, roll, felled))
