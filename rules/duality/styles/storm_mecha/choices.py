"""The sealed choices of a round (ME4, ME9)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, event
from rules.core.fields import Choice, Id, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import listed
from rules.duality.styles.storm_mecha.attempts import InBattle, attempt_odds, fastest
from rules.duality.styles.storm_mecha.converting import conversion, open_modes
from rules.duality.styles.storm_mecha.machines import hull, left
from rules.duality.styles.storm_mecha.state import FIREPOWER, SPEED, Action, Attempt, Battle, Plan, crew, state_of


def worded(table: AnyTable, plan: Plan) -> str:
    if plan.action == "convert":
        return f"converts to {plan.mode} mode"
    if plan.leader:
        return f"joins {crew(table, plan.leader).name}’s shot"
    return f"fires at {crew(table, plan.target).name}" if plan.action == "fire" else f"{plan.action}s"


def told(table: AnyTable, plans: dict[str, Plan]) -> str:
    return "; ".join(f"{crew(table, key).name} {worded(table, plan)}" for key, plan in plans.items())


@event("storm_mecha.sealed")
class Sealed(InBattle):
    plans: dict[str, Plan]

    def apply(self, table: AnyTable) -> None:
        for key, plan in self.plans.items():
            self.at(table).fighters[key].plan = plan

    def tell(self, table: AnyTable) -> Card:
        return Card(f"Sealed until all have chosen: {told(table, self.plans)}.", "ME4")


@event("storm_mecha.chosen")
class Chosen(InBattle):
    """All that the table learns of a sealed choice."""

    who: str
    in_person: bool

    def apply(self, table: AnyTable) -> None:
        if self.in_person:
            self.at(table).idle = 0

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.who)} has chosen for round {self.at(table).round}.", "ME4")


def fighting_on(table: AnyTable, battle: Battle) -> bool:
    return bool(battle.active(True) and battle.active(False)) and not (
        battle.called_off or table.winding_down(battle.scene)
    )


def check_plan(table: AnyTable, battle: Battle, key: str, plan: Plan) -> None:
    character = crew(table, key)
    if plan.action == "convert":
        conversion(table, character, plan.mode)
    elif not left(table, character, needs := FIREPOWER if plan.action == "fire" else SPEED):
        raise Refusal(f"At zero {needs}, {character.name} cannot {plan.action.capitalize()}.", "ME5")
    if plan.action == "fire" and plan.target not in battle.enemies(key):
        raise Refusal(f"Choose a target for {character.name} on the other side of this battle.", "ME4")
    if plan.leader and plan.leader not in _leaders(table, battle, key):
        raise Refusal("Team up with another pilot in this battle who can Fire.", "ME9")


def _leaders(table: AnyTable, battle: Battle, key: str) -> list[str]:
    return [other for other in battle.active(False) if other != key and left(table, crew(table, other), FIREPOWER)]


def weakest(table: AnyTable, battle: Battle, key: str) -> str:
    return min(battle.enemies(key), key=lambda foe: hull(table, crew(table, foe)))


def plan_odds(chair: AnyChair, battle: Battle, key: str, plan: Plan) -> Odds:
    """A Dodge is weighed against the fastest enemy who could fire."""
    table, enemies = chair.table, battle.enemies(key)
    if plan.action in ("fire", "convert"):
        return attempt_odds(chair, battle, Attempt(plan.action, key, plan.target, mode=plan.mode))
    armed = [enemy for enemy in enemies if left(table, crew(table, enemy), FIREPOWER)]
    other = fastest(table, battle, armed if armed and plan.action == "dodge" else enemies)
    odds = attempt_odds(chair, battle, Attempt(plan.action, key, other))
    goal = "to slip a shot from" if plan.action == "dodge" else "to outrun"
    return odds._replace(goal=f"{goal} {crew(table, other).name}")


def _named(table: AnyTable, keys: list[str]) -> list[Choice]:
    return [Choice(key, crew(table, key).name) for key in keys]


def _undecided(battle: Battle, foe: bool) -> list[str]:
    return [key for key in battle.active(foe) if battle.fighters[key].plan is None]


def decisions(table: AnyTable, battle: Battle) -> Iterator[Decision]:
    """Whoever has hits to place does that first, and is asked this in the same visit."""
    if battle.revealed or not fighting_on(table, battle):
        return
    for key in _undecided(battle, foe=False):
        pilot = crew(table, key)
        if not battle.fighters[key].hits:
            dodges = left(table, pilot, SPEED)
            yield Decision(
                kind="action",
                subject=battle.id,
                step=battle.round,
                seat=pilot.seat,
                character=key,
                scene=battle.scene,
                prompt=f"Round {battle.round}: what does {pilot.name} do? It stays secret until all have chosen.",
                rule="ME4",
                default=Choose("dodge") if dodges else Choose("fire", weakest(table, battle, key)),
                default_text="a Dodge" if dodges else "Fire at the weakest foe",
            )
    foes = _undecided(battle, foe=True)
    if foes and not any(battle.fighters[key].hits for key in foes):
        yield Decision(
            kind="foes",
            subject=battle.id,
            step=f"{battle.round}-{foes[-1]}",
            seat=NARRATOR,
            scene=battle.scene,
            prompt=f"Round {battle.round}: what do the foes do? It stays secret until all have chosen.",
            rule="ME4",
            default=SpreadFire(),
            default_text="they spread their fire, and the disarmed Retreat",
        )


def asked_battle(chair: AnyChair) -> Battle:
    return state_of(chair.table).battles[chair.decision.subject]


def _seal(turn: AnyTurn, who: str, plans: dict[str, Plan]) -> None:
    battle = asked_battle(turn)
    turn.emit(Sealed(battle.id, plans), only=[turn.seat])
    turn.emit(Chosen(battle.id, who, in_person=turn.via in ("hand", "proxy")))


class _PilotsChoice(Answer):
    rule = "ME4"
    answers = ("action",)

    def plan(self) -> Plan:
        raise NotImplementedError

    def checked(self, chair: AnyChair) -> tuple[Battle, str, Plan]:
        battle, key, plan = asked_battle(chair), str(chair.decision.character), self.plan()
        check_plan(chair.table, battle, key, plan)
        return battle, key, plan

    def play(self, turn: AnyTurn) -> None:
        _, key, plan = self.checked(turn)
        _seal(turn, key, {key: plan})


class Choose(_PilotsChoice, tag="choose_action"):
    title = "Choose for this round"
    action: Action
    target: Id = ""
    mode: Id = ""

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table, battle, key = chair.table, asked_battle(chair), str(chair.decision.character)
        pilot, moves = crew(table, key), []
        if left(table, pilot, FIREPOWER):
            moves += [(cls("fire", foe), f"Fire at {crew(table, foe).name}") for foe in battle.enemies(key)]
        if left(table, pilot, SPEED):
            moves += [(cls("dodge"), "Dodge"), (cls("retreat"), "Retreat")]
        moves += [(cls("convert", mode=mode), f"Convert to {mode} mode") for mode in open_modes(table, pilot)]
        for move, words in moves:
            yield Offer(move, words, odds=plan_odds(chair, battle, key, move.plan()))

    def plan(self) -> Plan:
        return Plan(self.action, self.target * (self.action == "fire"), mode=self.mode * (self.action == "convert"))


class JoinShot(_PilotsChoice, tag="join_shot"):
    title = "Team up on one shot"
    rule = "ME9"
    leader: Annotated[Id, label("Join the shot of", "One or two helpers give a level; three or more give two.")]
    target: Annotated[Id, label("If they do not Fire, fire alone at")]

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table, battle, key = chair.table, asked_battle(chair), str(chair.decision.character)
        if left(table, crew(table, key), FIREPOWER) and (leaders := _leaders(table, battle, key)):
            ask = {"leader": _named(table, leaders), "target": _named(table, battle.enemies(key))}
            yield Offer(cls(leaders[0], weakest(table, battle, key)), ask=ask)

    def plan(self) -> Plan:
        return Plan("fire", self.target, self.leader)

    def weigh(self, chair: AnyChair) -> list[str]:
        battle, key, plan = self.checked(chair)
        together = attempt_odds(chair, battle, Attempt("fire", plan.leader or key, plan.target, [key]))
        return [f"The two of you together: {together}.", f"You alone: {plan_odds(chair, battle, key, plan)}."]


def _foe_plans(chair: AnyChair, commands: dict[str, str]) -> dict[str, Plan]:
    """A foe with no command fires at the pilots in turn, or Retreats if it cannot."""
    table, battle = chair.table, asked_battle(chair)
    foes, pilots, plans = _undecided(battle, foe=True), battle.active(False), {}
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
        ask = {"commands": _named(table, list(usual)), "commands.value": actions}
        yield Offer(cls({key: plan.target or plan.action for key, plan in usual.items()}), ask=ask)

    def weigh(self, chair: AnyChair) -> list[str]:
        battle = asked_battle(chair)
        return [
            f"{told(chair.table, {key: plan})}: {plan_odds(chair, battle, key, plan)}."
            for key, plan in _foe_plans(chair, self.commands).items()
        ]

    def play(self, turn: AnyTurn) -> None:
        _seal(turn, NARRATOR, _foe_plans(turn, self.commands))
