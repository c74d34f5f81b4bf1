"""A Narrator tries the game alone, before any player arrives, by playing a ready-made hero from a stand-in's seat."""

from collections.abc import Iterator

from rules.common.characters import Build, CharacterRetired, approve
from rules.common.making import make_as
from rules.common.scenes import SceneClosing, open_scene
from rules.common.seats import SeatLeft, SeatTaken
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, STAND_IN, AnyTable
from rules.core.turn import AnyChair, AnyTurn, Chair

TRY_OUT = "A try-out"


def trying_out(table: AnyTable) -> bool:
    return STAND_IN in table.players()


def _ready_made(turn: AnyTurn, seat: str) -> list[Build]:
    by, chair = "narrator" if seat == NARRATOR else "player", Chair(turn.game, turn.table, seat)
    kinds = (kind for kind in turn.game.moves if issubclass(kind, Build) and kind.by in (by, "anyone"))
    return next((list(kind.ready_made(chair)) for kind in kinds), [])


class TryOut(Move, tag="try_out"):
    title = "Try it out by yourself"
    by = "narrator"
    shelf = "desk"

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if not (chair.table.characters or chair.table.scenes):
            yield Offer(cls())

    def play(self, turn: AnyTurn) -> None:
        table = turn.table
        if table.characters or table.scenes:
            raise Refusal("A try-out is for a campaign that has no character or Scene yet.")
        turn.emit(SeatTaken(STAND_IN))
        for hero in _ready_made(turn, STAND_IN)[: turn.game.fewest_heroes]:
            make_as(turn, STAND_IN, "proxy", hero)
            approve(turn, next(reversed(table.characters)))
        for antagonist in _ready_made(turn, NARRATOR)[:1]:
            make_as(turn, NARRATOR, turn.via, antagonist)
        open_scene(turn, TRY_OUT, list(table.characters))


class EndTryOut(Move, tag="end_try_out"):
    title = "End the try-out"
    by = "narrator"
    shelf = "desk"

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if trying_out(chair.table):
            yield Offer(cls())

    def play(self, turn: AnyTurn) -> None:
        table = turn.table
        if not trying_out(table):
            raise Refusal("There is no try-out to end.")
        for scene in table.scenes.values():
            if {c.seat for c in table.cast(scene.id)} - {NARRATOR} == {STAND_IN}:
                turn.move_to(scene.id)
                turn.emit(SceneClosing(scene.id))
        turn.move_to(None)
        for hero in table.characters.values():
            if hero.seat == STAND_IN and hero.status != "retired":
                turn.emit(CharacterRetired(hero.id, "is retired"))
        turn.emit(SeatLeft(STAND_IN))
