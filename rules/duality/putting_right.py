"""What the Narrator can amend in a Conflict, and give back of what it used up in its Scene."""

from rules.core.events import Card, Event, event
from rules.core.game import Contest
from rules.core.sheet import Value
from rules.duality.aspects import ShiftedForScene
from rules.duality.resource import Source
from rules.duality.rolling import FlawCancelled, Rerolled
from rules.duality.state import Conflict, Effect, Table, style_of


@event("duality.effect_lifted")
class EffectLifted(Event):
    character: str
    scene: str
    effect: Effect

    def apply(self, table: Table) -> None:
        effects = table.state.touch(self.scene, self.character).effects
        if self.effect in effects:
            effects.remove(self.effect)

    def tell(self, table: Table) -> Card:
        return Card(
            f"{table.name(self.character)}’s {self.effect.aspect} is as it was ({self.effect.why} is undone).", "DU22"
        )


@event("duality.reroll_returned")
class RerollReturned(Event):
    character: str
    scene: str
    source: Source

    def apply(self, table: Table) -> None:
        here = table.state.touch(self.scene, self.character)
        here.knacks_used = [name for name in here.knacks_used if name != self.source.name]
        here.reward_rerolls += self.source.kind == "reward"

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} can use {self.source.name} again.", "DU8")


def contest(table: Table, conflict: Conflict) -> Contest:
    at = ("state", "conflicts", conflict.id)
    values = [
        Value("the stakes", (*at, "stakes"), "text", 1, 300),
        Value("what winning means", (*at, "if_won"), "text", most=300),
        Value("what losing means", (*at, "if_lost"), "text", most=300),
    ]
    for number, entrant in enumerate(conflict.entrants):
        if entrant.die and not (entrant.player or entrant.result):
            values.append(
                Value(
                    f"the die of {entrant.name}", (*at, "entrants", number, "die"), "die", dice=style_of(table).ladder
                )
            )
    return Contest(conflict.id, conflict.stakes, conflict.scene, [at], values)


def reversal(table: Table, scene: str | None, happened: Event) -> Event | None:
    if scene is None or scene not in table.scenes:
        return None
    if (
        isinstance(happened, ShiftedForScene)
        and happened.effect in table.state.in_scene(scene, happened.character).effects
    ):
        return EffectLifted(happened.character, scene, happened.effect)
    if isinstance(happened, Rerolled | FlawCancelled) and not happened.source.price:
        return RerollReturned(happened.character, scene, happened.source)
    return None
