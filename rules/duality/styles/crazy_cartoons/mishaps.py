"""Being boring, Boggled, or flat on the floor (CC2, CC4, CC5)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from rules.core.fields import Id, Line, characters, label
from rules.core.moves import Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.duality.aspects import ConditionSet, shift_for_good, shift_for_scene
from rules.duality.calling import CallConflict, ConflictCalled, check_room, fit, odds_lines
from rules.duality.rolling import Readied
from rules.duality.state import Chair, Character, Conflict, Effect, Entrant, Table, Turn, style_of
from rules.duality.styles.crazy_cartoons.toons import MUNDANE, ZANY

BORING = "boring"
FALLEN = "Falling Down, and out of action"
ZANY_WARNING = "Lose, and Zany is a level worse for the Scene (Boggled). End on a 1, and Fall Down, out of the Scene."


def has_fallen(table: Table, toon: Character, scene: str | None) -> bool:
    return FALLEN in table.state.in_scene(scene, toon.id).conditions


def settle(turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
    toon, lost = turn.table.characters[entrant.key], entrant.outcome == "lose"
    if conflict.purpose == BORING and lost:
        shift_for_good(turn, toon, ZANY, -1, "for being dull", "CC2")
    if conflict.aspect != ZANY:
        return
    if lost and not turn.table.state.in_scene(conflict.scene, toon.id).has(ZANY, "Boggled"):
        shift_for_scene(turn, toon, Effect(ZANY, -1, "Boggled"), "CC4")
    if entrant.result == 1 and not has_fallen(turn.table, toon, conflict.scene):
        turn.emit(ConditionSet(toon.id, conflict.scene, FALLEN, "CC5"))


def warning(table: Table, conflict: Conflict) -> str:
    if conflict.purpose != BORING:
        return ZANY_WARNING * (conflict.aspect == ZANY)
    toon = table.characters[conflict.players[0].key]
    last = toon.sheet.dice[ZANY] == style_of(table).ladder[0]
    return f"If {toon.name} loses, {'they are Erased' if last else 'their Duality drops a level for good'}."


class CallBoring(Move, tag="call_boring"):
    title = "Call a Toon boring"
    rule = "CC2"
    by = "narrator"
    in_scene = True
    shelf = "common"
    character: Annotated[Id, label("Toon")]
    stakes: Annotated[Line, label("What must they live down?")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if toons := fit(chair):
            check_room(chair)
            move = cls(toons[0].id, "Live down using the stairs")
            yield Offer(move, ask={"character": characters(toons), "stakes": None})

    def conflict(self, chair: Chair) -> Conflict:
        call = CallConflict(
            stakes=self.stakes, aspect=MUNDANE, heroes=[self.character], name="tedium", consequence="failure"
        )
        conflict = call.conflict(chair)
        conflict.purpose = BORING
        return conflict

    def weigh(self, chair: Chair) -> list[str]:
        return odds_lines(chair, self.conflict(chair))

    def play(self, turn: Turn) -> None:
        conflict = self.conflict(turn)
        turn.emit(ConflictCalled(conflict.id, conflict))


def hesitate(turn: Turn, missed: Decision) -> None:
    """The roll is made at once, as its player is not here. Being late for that very roll costs no second one."""
    about = turn.table.state.conflicts.get(missed.subject)
    if missed.scene not in turn.table.scenes or (about and about.purpose == BORING):
        return
    for toon in [c for c in fit(turn) if c.seat == missed.seat and missed.character in (None, c.id)][:1]:
        # A Scene that is full of Conflicts has no room for one more, and a deadline must never be refused.
        with suppress(Refusal):
            conflict = CallBoring(toon.id, "Live down having hesitated").conflict(turn)
            turn.emit(ConflictCalled(conflict.id, conflict))
            turn.emit(Readied(conflict.id, toon.id, 0))
