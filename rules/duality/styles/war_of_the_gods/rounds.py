"""The course of a war: its beginning, its rounds and Scenes, and who wins (WG3, WG11, WG12)."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.issues import close_issue
from rules.common.pace import Postpone
from rules.common.scenes import SceneClosing, open_scene
from rules.core.events import Card, Event, event
from rules.core.fields import OptionalName, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.state import NARRATOR, Scene
from rules.core.words import counted, listed
from rules.duality.state import Chair, Character, Table, Turn
from rules.duality.styles.war_of_the_gods.state import (
    ATHEISTS,
    DEAD,
    Tally,
    War,
    fighting,
    has_narrator,
    heavens,
    options_of,
    raging,
    war_of,
)
from rules.duality.styles.war_of_the_gods.strife import StrifeAbandoned, open_strife

AGES = ["Clay", "Gold", "Silver", "Bronze", "Heroes", "Iron", "Salt", "Glass", "Paper", "Smoke", "Rust", "Ash"]
Title = Annotated[OptionalName, label("Title of the Scene", "Leave it empty, and one is chosen for you.")]


@event("war_of_the_gods.war_began")
class WarBegan(Event):
    faith: dict[str, int]
    atheists: int

    def apply(self, table: Table) -> None:
        flocks = {**self.faith, ATHEISTS: self.atheists, DEAD: 0}
        heavens(table).war = War(flocks, sum(flocks.values()), [Tally("Start", dict(flocks))])

    def tell(self, table: Table) -> Card:
        gods = listed(f"{table.name(id)} has {faith} Faith" for id, faith in self.faith.items())
        return Card(f"The war begins: {gods}. The atheists number {self.atheists}.", "WG3")


@event("war_of_the_gods.round_began")
class RoundBegan(Event):
    scene: str
    scene_number: int
    round: int

    def apply(self, table: Table) -> None:
        war = war_of(table)
        war.humbled = war.humbled if war.scene == self.scene else {}
        war.scene, war.scene_number, war.round = self.scene, self.scene_number, self.round

    def tell(self, table: Table) -> Card:
        options = options_of(table)
        return Card(
            f"Round {self.round} of {options.rounds} begins, in Scene {self.scene_number} of {options.scenes}.", "WG11"
        )


@event("war_of_the_gods.round_ended")
class RoundEnded(Event):
    def apply(self, table: Table) -> None:
        war = war_of(table)
        war.history.append(Tally(f"Scene {war.scene_number}, round {war.round}", dict(war.flocks)))
        war.round, war.acted, war.snubbed = 0, [], []

    def tell(self, table: Table) -> Card:
        return Card(f"Round {war_of(table).round} is over.", "WG11", quiet=True)


@event("war_of_the_gods.war_ended")
class WarEnded(Event):
    winners: list[str]

    def apply(self, table: Table) -> None:
        war = war_of(table)
        war.winners, war.contest = self.winners, None

    def tell(self, table: Table) -> Card:
        war, names = war_of(table), listed(map(table.name, self.winners))
        if not self.winners:
            return Card("The war is over, and no God is left to win it.", "WG11")
        verb = "wins the war" if len(self.winners) == 1 else "share the victory"
        how = "as the last God left" if len(war.living) == 1 else f"with {war.flocks[self.winners[0]]} Faith"
        return Card(f"{names} {verb}, {how}.", "WG11")


@event("war_of_the_gods.world_remade")
class WorldRemade(Event):
    remembered: bool  # Whether the war's standings stay on show.

    def apply(self, table: Table) -> None:
        state = heavens(table)
        state.war, state.last_war = None, state.war if self.remembered else None

    def tell(self, table: Table) -> Card:
        return Card("The world is made anew, ready for another war.", "WG1")


def yet_to_act(table: Table) -> list[Character]:
    war = raging(table)
    if war is None or not war.round or table.winding_down(war.scene):
        return []
    return [god for god in fighting(table) if war.acted.count(god.id) < options_of(table).acts]


def _next_title(table: Table) -> str:
    war = heavens(table).war
    return f"The Age of {AGES[war.scene_number if war else 0]}"


def _gathering(table: Table) -> Scene | None:
    """An open Scene, in view of all, that holds every God. A war that begins now is fought there first."""
    gods = {god.id for god in table.heroes()}
    for scene in reversed(table.scenes.values()):
        if gods <= set(scene.cast) and not (scene.id in table.veiled or scene.halted or table.winding_down(scene.id)):
            return scene
    return None


def _open_next_scene(turn: Turn, title: str = "") -> None:
    """Faded Gods stay in the cast, so that their players can still write."""
    table, war = turn.table, war_of(turn.table)
    open_scene(turn, title or _next_title(table), [id for id in war.gods if table.characters[id].status != "retired"])
    turn.emit(RoundBegan(turn.scene.id, war.scene_number + 1, 1))


def end_war(turn: Turn) -> None:
    war = war_of(turn.table)
    for conflict in open_strife(turn.table):
        turn.emit(StrifeAbandoned(conflict.id))
    if war.round:
        turn.emit(RoundEnded())
    turn.emit(WarEnded(war.leaders))
    if not has_narrator(turn.table) and turn.table.phase == "playing":
        close_issue(turn)


def forget_godless_war(turn: Turn) -> None:
    """When all its Gods have retired, new ones need not wait for the next Issue."""
    table, war = turn.table, heavens(turn.table).war
    if war and not raging(table) and all(table.characters[id].status == "retired" for id in war.gods):
        turn.emit(WorldRemade(remembered=False))


def advance(turn: Turn) -> None:
    """Take the war one step on, if nothing is left to settle first."""
    table, war, options = turn.table, war_of(turn.table), options_of(turn.table)
    scene = table.scenes.get(war.scene)
    if len(war.living) < 2:
        end_war(turn)
    elif war.contest or open_strife(table):
        return
    elif war.round:
        # With every God benched nobody is awaited, and the rounds must not run by unplayed.
        if scene is None or (war.acted and not yet_to_act(table)):
            following = war.round + 1
            turn.emit(RoundEnded())
            if scene and following <= options.rounds and not table.winding_down(scene.id):
                turn.emit(RoundBegan(scene.id, war.scene_number, following))
    elif war.scene_number >= options.scenes:
        end_war(turn)
    elif not has_narrator(table) and not table.winding_down(war.scene):
        if scene:
            turn.emit(SceneClosing(scene.id))
        else:
            _open_next_scene(turn)


def decisions(table: Table) -> Iterator[Decision]:
    state, war = heavens(table), raging(table)
    if state.war is None and len(gods := table.heroes()) > 1:
        # With no Narrator any player may begin. One is awaited, so that a new table knows what to do next.
        seats = [NARRATOR] if has_narrator(table) else sorted(table.voices(), key=lambda seat: table.seats[seat].away)
        for seat in seats:
            yield Decision(
                kind="begin_war",
                subject=f"issue-{table.issue}",
                seat=seat,
                prompt=f"Begin {'another' if state.last_war else 'the'} war, between {listed(g.name for g in gods)}?",
                rule="WG3",
                default=Postpone(),
                default_text="the Gods keep waiting",
                optional=seat != seats[0] or (state.last_war is not None and seat != NARRATOR),
            )
    elif war and not war.round and has_narrator(table) and not table.winding_down(war.scene):
        yield Decision(
            kind="next_scene",
            subject=war.scene,
            seat=NARRATOR,
            scene=war.scene if war.scene in table.scenes else None,
            prompt=f"Scene {war.scene_number} of {options_of(table).scenes} is played out. Open the next?",
            rule="WG11",
            default=NextScene(),
            default_text=f"“{_next_title(table)}” opens",
        )


class BeginWar(Answer, tag="begin_war"):
    title = "Begin the war"
    rule = "WG3"
    answers = ("begin_war",)
    name: Title = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        note = "Wait until everyone has a God: one made later sits this war out."
        if scene := _gathering(chair.table):
            yield Offer(cls(), note=f"Its first Scene will be “{scene.title}”. {note}")
        else:
            yield Offer(cls(_next_title(chair.table)), ask={"name": None}, note=note)

    @staticmethod
    def census(table: Table) -> WarBegan:
        faith = {god.id: god.sheet.resource for god in table.heroes()}
        return WarBegan(faith, max(sum(faith.values()) // 10, options_of(table).fewest_atheists))

    def weigh(self, chair: Chair) -> list[str]:
        census, options = self.census(chair.table), options_of(chair.table)
        return [
            f"The Gods hold {sum(census.faith.values())} Faith, and the atheists will number {census.atheists}.",
            f"The most Faith after {counted(options.scenes, 'Scene')} of {counted(options.rounds, 'round')} wins.",
        ]

    def play(self, turn: Turn) -> None:
        if scene := _gathering(turn.table):
            turn.move_to(scene.id)
        turn.emit(self.census(turn.table))
        if scene:
            turn.emit(RoundBegan(scene.id, 1, 1))
        else:
            _open_next_scene(turn, self.name)


class NextScene(Answer, tag="next_scene"):
    title = "Open the next Scene"
    rule = "WG11"
    answers = ("next_scene",)
    name: Title = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls(_next_title(chair.table)), ask={"name": None})

    def play(self, turn: Turn) -> None:
        if (played := war_of(turn.table).scene) in turn.table.scenes:
            turn.emit(SceneClosing(played))
        _open_next_scene(turn, self.name)
