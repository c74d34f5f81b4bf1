"""What a pilot may choose for a round, and its odds (ME4, ME9)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.fields import Choice, Id, label, plain
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.duality.styles.storm_mecha.attempts import attempt_odds, fastest
from rules.duality.styles.storm_mecha.converting import conversion, open_modes
from rules.duality.styles.storm_mecha.machines import hull, left
from rules.duality.styles.storm_mecha.sealing import asked_battle, seal, undecided
from rules.duality.styles.storm_mecha.state import FIREPOWER, SPEED, Action, Attempt, Battle, Plan, crew

MOST_BUTTONS = 2  # With more foes than this, the target is picked from a list.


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


def named(table: AnyTable, keys: list[str]) -> list[Choice]:
    return [Choice(key, crew(table, key).name) for key in keys]


def decisions(table: AnyTable, battle: Battle) -> Iterator[Decision]:
    """Whoever has hits to place does that first, and is asked this in the same visit."""
    for key in undecided(table, battle, foe=False):
        pilot, fighter = crew(table, key), battle.fighters[key]
        if not fighter.hits:
            dodges = left(table, pilot, SPEED)
            yield Decision(
                kind="action",
                subject=battle.id,
                step=f"{battle.round}{'-again' * fighter.took_back}",
                seat=pilot.seat,
                character=key,
                scene=battle.scene,
                prompt=f"Round {battle.round}: what does {pilot.name} do? It stays secret until all have chosen.",
                rule="ME4",
                default=Choose("dodge") if dodges else Choose("fire", weakest(table, battle, key)),
                default_text="a Dodge" if dodges else "Fire at the weakest foe",
            )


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
        seal(turn, key, {key: plan})


class Choose(_PilotsChoice, tag="choose_action"):
    title = "Choose for this round"
    action: Action
    target: Annotated[Id, label("Which foe")] = ""
    mode: Annotated[Id, label("Mode", "Scout is fast, Siege is deadly, and Trooper is in between.")] = ""

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table, battle, key = chair.table, asked_battle(chair), str(chair.decision.character)
        pilot, foes = crew(table, key), named(table, battle.enemies(key))

        def offer(move: Choose, words: str, **ask: list[Choice]) -> Offer:
            return Offer(move, words, ask, odds=plan_odds(chair, battle, key, move.plan()))

        if left(table, pilot, FIREPOWER) and len(foes) > MOST_BUTTONS:
            yield offer(cls("fire", weakest(table, battle, key)), "Fire", target=foes)
        elif left(table, pilot, FIREPOWER):
            yield from (offer(cls("fire", str(foe.value)), f"Fire at {foe.label}") for foe in foes)
        if left(table, pilot, SPEED):
            yield offer(cls("dodge"), "Dodge")
            yield offer(cls("retreat"), "Retreat")
        if modes := open_modes(table, pilot):
            yield offer(cls("convert", mode=modes[0]), "Convert to another mode", mode=plain(modes))

    def plan(self) -> Plan:
        return Plan(self.action, self.target * (self.action == "fire"), mode=self.mode * (self.action == "convert"))


class JoinShot(_PilotsChoice, tag="join_shot"):
    title = "Team up on one shot"
    rule = "ME9"
    shelf = "rare"  # type: ignore[assignment]
    leader: Annotated[Id, label("Join the shot of", "You give up your own shot, and theirs is likelier to hit.")]
    target: Annotated[Id, label("If they do not Fire, fire alone at")]

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table, battle, key = chair.table, asked_battle(chair), str(chair.decision.character)
        if left(table, crew(table, key), FIREPOWER) and (leaders := _leaders(table, battle, key)):
            ask = {"leader": named(table, leaders), "target": named(table, battle.enemies(key))}
            yield Offer(cls(leaders[0], weakest(table, battle, key)), ask=ask)

    def plan(self) -> Plan:
        return Plan("fire", self.target, self.leader)

    def weigh(self, chair: AnyChair) -> list[str]:
        battle, key, plan = self.checked(chair)
        together = attempt_odds(chair, battle, Attempt("fire", plan.leader or key, plan.target, [key]))
        return [f"The two of you together: {together}.", f"You alone: {plan_odds(chair, battle, key, plan)}."]
