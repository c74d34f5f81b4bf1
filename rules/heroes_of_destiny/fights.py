"""Bringing opponents into a Scene and starting its first exchange, in one move (HD8)."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.characters import names_taken
from rules.common.scenes import CastSet
from rules.core.fields import Choice, Ids, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.heroes_of_destiny.exchanges import Run, StartExchange
from rules.heroes_of_destiny.opponents import BuildOpponent, health_left, opponents_standing
from rules.heroes_of_destiny.pool import heroes_standing
from rules.heroes_of_destiny.state import Chair, Sheet, Turn


def _ready_made(chair: Chair) -> dict[str, BuildOpponent]:
    taken = names_taken(chair.table)
    return {build.name: build for build in BuildOpponent.ready_made(chair) if build.name.casefold() not in taken}


def _described(name: str, sheet: Sheet) -> str:
    abilities = "".join(f", {ability}" for ability in dict.fromkeys(each.name for each in sheet.abilities))
    return f"{name} (attack {sheet.attack}, defence {sheet.defence}, health {sheet.health}{abilities})"


def _at_hand(chair: Chair) -> list[Choice]:
    """The Narrator's own opponents by id, then the ready-made ones by name."""
    own = [c for c in chair.table.antagonists() if health_left(chair.table, chair.scene.id, c)]
    return [Choice(c.id, _described(c.name, c.sheet)) for c in own] + [
        Choice(name, _described(name, build.make(chair))) for name, build in _ready_made(chair).items()
    ]


class StartFight(Move, tag="start_fight"):
    title = "Start a fight"
    rule = "HD8"
    by = "narrator"
    shelf = "common"
    in_scene = True
    opponents: Annotated[Ids, label("Against", "They join the cast. To make your own, add an antagonist on the Desk.")]
    run: Run = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, scene = chair.table, chair.scene.id
        if opponents_standing(table, scene) or table.state.scenes[scene].exchange or not heroes_standing(table, scene):
            return
        if not (choices := _at_hand(chair)):
            raise Refusal("Every opponent has fallen. Add an antagonist on the Desk.", cls.rule)
        yield Offer(cls([str(choices[0].value)]), ask={"opponents": choices, "run": None})

    def play(self, turn: Turn) -> None:
        if not self.opponents or not set(self.opponents) <= {choice.value for choice in _at_hand(turn)}:
            raise Refusal("Choose at least one of the opponents offered.", self.rule)
        ready, joining = _ready_made(turn), []
        for chosen in dict.fromkeys(self.opponents):
            joining.append(turn.table.new_id("c") if chosen in ready else chosen)
            if chosen in ready:
                ready[chosen].play(turn)
        if newcomers := [id for id in joining if id not in turn.scene.cast]:
            turn.emit(CastSet(turn.scene.id, [*turn.scene.cast, *newcomers]))
            turn.game.scene_joined(turn, [turn.character(id) for id in newcomers])
        StartExchange(run=self.run).play(turn)
