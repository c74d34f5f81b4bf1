"""Humanity checks, frenzy and the Beast (VA2, VA3)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.fields import Choice, Id, Line, characters, dice, label
from rules.core.moves import Move, Offer
from rules.duality.aspects import ConditionSet, levels_now, shift_for_good
from rules.duality.calling import CallConflict, check_room, fit
from rules.duality.state import Chair, Character, Conflict, Table, Turn, style_of
from rules.duality.style import on_ladder

HUMANITY = "Humanity"
FRENZY = "in a frenzy"


def warning(table: Table, conflict: Conflict) -> str:
    last = style_of(table).ladder[-1]
    brink = [e.name for e in conflict.players if table.characters[e.key].sheet.dice[HUMANITY] == last]
    return "Losing makes Humanity a level worse for good." + "".join(
        f" {name} would be lost to the Beast." for name in brink
    )


def fail_check(turn: Turn, vampire: Character) -> None:
    shift_for_good(turn, vampire, HUMANITY, 1, "after a failed check", "VA2")


def check_frenzy(turn: Turn, vampire: Character, scene: str) -> None:
    table, here = turn.table, turn.table.state.in_scene(scene, vampire.id)
    worse = -levels_now(table, vampire, HUMANITY, scene)
    past = worse > 0 and not on_ladder(style_of(table).ladder, vampire.sheet.dice[HUMANITY], worse)
    if past and here.has(HUMANITY, "Conflicted") and FRENZY not in here.conditions:
        turn.emit(ConditionSet(vampire.id, scene, FRENZY, "VA3"))


class HumanityCheck(Move, tag="humanity_check"):
    title = "Call a Humanity check"
    rule = "VA2"
    by = "narrator"
    in_scene = True
    shelf = "common"
    character: Annotated[Id, label("Vampire")]
    stakes: Annotated[Line, label("What must they face?")]
    die: Annotated[int, label("Against")] = 0

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if vampires := fit(chair):
            check_room(chair)
            against = [Choice(0, "Their own Humanity die"), *dice(style_of(chair.table).ladder)]
            ask = {"character": characters(vampires), "stakes": None, "die": against}
            yield Offer(cls(vampires[0].id, "Stop drinking in time"), ask=ask)

    @property
    def call(self) -> CallConflict:
        return CallConflict(
            stakes=self.stakes, aspect=HUMANITY, heroes=[self.character], die=self.die, themselves=not self.die
        )

    def weigh(self, chair: Chair) -> list[str]:
        return self.call.weigh(chair)

    def play(self, turn: Turn) -> None:
        self.call.play(turn)
