"""Private Scenes. Each change of readers begins a chapter, and a chapter is an audience that can be widened later."""

from collections.abc import Iterator

from rules.core.events import Card, Event, event
from rules.core.fields import Id
from rules.core.moves import Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable, Veil, chapter
from rules.core.turn import AnyChair, AnyTurn

EVERYONE = ""


class Granting(Event):
    def grants(self) -> Iterator[tuple[str, str]]:
        """Pairs of an audience and a seat that joins it. A Scene's own id is the audience of its thread."""
        raise NotImplementedError


@event("scene.veiled")
class SceneVeiled(Granting):
    scene: str
    title: str
    chapter: int
    readers: list[str]
    caught_up: list[str]

    def apply(self, table: AnyTable) -> None:
        table.veiled[self.scene] = Veil(self.title, self.chapter, self.readers)

    def grants(self) -> Iterator[tuple[str, str]]:
        for seat in self.readers:
            first = 0 if seat in self.caught_up else self.chapter
            yield self.scene, seat
            yield from ((chapter(self.scene, number), seat) for number in range(first, self.chapter + 1))

    def tell(self, table: AnyTable) -> Card:
        return Card(f"“{self.title}” is private to its cast.", quiet=True)


@event("scene.revealed")
class SceneRevealed(Granting):
    scene: str
    chapters: int

    def apply(self, table: AnyTable) -> None:
        del table.veiled[self.scene]

    def grants(self) -> Iterator[tuple[str, str]]:
        yield self.scene, EVERYONE
        yield from ((chapter(self.scene, number), EVERYONE) for number in range(self.chapters))

    def tell(self, table: AnyTable) -> Card:
        return Card(f"The Narrator reveals the private Scene “{table.veiled[self.scene].title}”.")


def set_readers(turn: AnyTurn, scene: str, title: str, seats: list[str], *, past: bool = False) -> bool:
    """Whether that changed anything. With `past`, the newcomers may read what came before them."""
    old, readers = turn.table.veiled.get(scene), sorted({NARRATOR, *seats})
    if old and old.readers == readers:
        return False
    number = old.chapter + 1 if old else 0
    newcomers = [seat for seat in readers if old and past and seat not in old.readers]
    turn.move_to(scene)
    turn.emit(SceneVeiled(scene, title, number, readers, newcomers), only=[chapter(scene, number)])
    return True


def keep_readers(turn: AnyTurn, decisions: list[Decision]) -> bool:
    """Whoever holds a character in a private Scene, or is asked something there, must be able to read it."""
    table = turn.table
    for scene in (table.scenes[id] for id in table.veiled if id in table.scenes):
        seats = [table.characters[id].seat for id in scene.cast] + [d.seat for d in decisions if d.scene == scene.id]
        if set_readers(turn, scene.id, scene.title, seats):
            return True
    return False


class RevealScene(Move, tag="reveal_scene"):
    title = "Reveal a private Scene"
    by = "narrator"
    shelf = "desk"
    scene: Id

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        for id, veil in chair.table.veiled.items():
            yield Offer(
                cls(id), f"Reveal “{veil.title}”", note="Everyone can then read it. Secrets inside it stay secret."
            )

    def play(self, turn: AnyTurn) -> None:
        if (veil := turn.table.veiled.get(self.scene)) is None:
            raise Refusal("Choose a Scene that is private.")
        turn.scene_id = None
        turn.emit(SceneRevealed(self.scene, veil.chapter + 1))
