"""The Narrator chooses for the foes, all at once (ME4)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.fields import Choice, Id, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import listed
from rules.duality.styles.storm_mecha.choices import check_plan, named, plan_odds
from rules.duality.styles.storm_mecha.machines import left
from rules.duality.styles.storm_mecha.sealing import asked_battle, seal, told, undecided
from rules.duality.styles.storm_mecha.state import FIREPOWER, Battle, Plan, crew


def decisions(table: AnyTable, battle: Battle) -> Iterator[Decision]:
    foes = undecided(table, battle, foe=True)
    if foes and not any(battle.fighters[key].hits for key in foes):
        yield Decision(
            kind="foes",
            subject=battle.id,
            step=f"{battle.round}-{foes[-1]}{'-again' * battle.took_back(foes)}",
            seat=NARRATOR,
            scene=battle.scene,
            prompt=f"Round {battle.round}: what do the foes do? It stays secret until all have chosen.",
            rule="ME4",
            default=SpreadFire(),
            default_text="they spread their fire, or Retreat if they cannot Fire",
        )


def _foe_plans(chair: AnyChair, commands: dict[str, str]) -> dict[str, Plan]:
    """A foe with no command fires at the pilots in turn, or Retreats if it cannot."""
    table, battle = chair.table, asked_battle(chair)
    foes, pilots, plans = undecided(table, battle, foe=True), battle.active(False), {}
    if not set(commands) <= set(foes):
        raise Refusal(f"The foes to choose for are {listed(crew(table, key).name for key in foes)}.", "ME4")
    for place, key in enumerate(foes, battle.round - 1):
        usual = pilots[place % len(pilots)] if left(table, crew(table, key), FIREPOWER) else "retreat"
        command = commands.get(key) or usual
        plans[key] = {"dodge": Plan("dodge"), "retreat": Plan("retreat")}.get(command) or Plan("fire", command)
        check_plan(table, battle, key, plans[key])
    return plans


class SpreadFire(Answer, tag="spread_fire"):
    title = "Spread their fire"
    rule = "ME4"
    answers = ("foes",)

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls(), note=" ".join(CommandFoes().weigh(chair)))

    def play(self, turn: AnyTurn) -> None:
        CommandFoes().play(turn)


class CommandFoes(Answer, tag="command_foes"):
    """Each foe's entry is "dodge", "retreat" or the pilot to fire at."""

    title = "Choose for each foe"
    rule = "ME4"
    answers = ("foes",)
    commands: Annotated[dict[Id, Id], label("Each foe")] = {}

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table, usual = chair.table, _foe_plans(chair, {})
        actions = [Choice(pilot, f"Fire at {table.name(pilot)}") for pilot in asked_battle(chair).active(False)]
        actions += [Choice("dodge", "Dodge"), Choice("retreat", "Retreat")]
        ask = {"commands": named(table, list(usual)), "commands.value": actions}
        yield Offer(cls({key: plan.target or plan.action for key, plan in usual.items()}), ask=ask)

    def weigh(self, chair: AnyChair) -> list[str]:
        battle = asked_battle(chair)
        return [
            f"{told(chair.table, {key: plan})}: {plan_odds(chair, battle, key, plan)}."
            for key, plan in _foe_plans(chair, self.commands).items()
        ]

    def play(self, turn: AnyTurn) -> None:
        seal(turn, NARRATOR, _foe_plans(turn, self.commands))
