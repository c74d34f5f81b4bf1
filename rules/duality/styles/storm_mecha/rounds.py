"""A battle's rounds: reveal, Convert, Fire, Dodge, damage, Retreat (ME4)."""

from msgspec.structs import replace

from rules.core.dice import NoDice
from rules.core.events import Card, event
from rules.core.state import AnyTable
from rules.core.turn import AnyTurn
from rules.duality.styles.storm_mecha import attempts, damage
from rules.duality.styles.storm_mecha.machines import hull, left
from rules.duality.styles.storm_mecha.sealing import told
from rules.duality.styles.storm_mecha.state import (
    FIREPOWER,
    Attempt,
    Battle,
    InBattle,
    Plan,
    crew,
    fighting_on,
    options_of,
    state_of,
)

# A Dodge answers one shot, so it need not wait for the re-rolls of the others.
STAGES = {"convert": 0, "fire": 1, "dodge": 1, "retreat": 2}


@event("storm_mecha.revealed")
class Revealed(InBattle):
    plans: dict[str, Plan]
    attempts: list[Attempt]

    def apply(self, table: AnyTable) -> None:
        battle = self.at(table)
        battle.revealed, battle.attempts, battle.idle = True, self.attempts, battle.idle + 1
        for key, fighter in battle.fighters.items():
            fighter.plan = self.plans.get(key)

    def tell(self, table: AnyTable) -> Card:
        return Card(f"Round {self.at(table).round} is revealed: {told(table, self.plans)}.", "ME4")


@event("storm_mecha.round_began")
class RoundBegan(InBattle):
    number: int

    def apply(self, table: AnyTable) -> None:
        battle = self.at(table)
        battle.round, battle.revealed = self.number, False
        for fighter in battle.fighters.values():
            fighter.plan, fighter.took_back = None, False

    def tell(self, table: AnyTable) -> Card:
        # Quiet, since the last round's hits may be placed after it.
        return Card(f"Round {self.number} begins.", "ME4", quiet=True)


@event("storm_mecha.withdrawn")
class Withdrawn(InBattle):
    fighter: str

    def apply(self, table: AnyTable) -> None:
        self.at(table).fighters[self.fighter].gone = "out of it"

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{crew(table, self.fighter).name} is out of the battle.", "ME4")


@event("storm_mecha.battle_ended")
class BattleEnded(InBattle):
    how: str

    def apply(self, table: AnyTable) -> None:
        state = state_of(table)
        for key in state.battles.pop(self.battle).fighters:
            state.extras.pop(key, None)

    def tell(self, table: AnyTable) -> Card:
        return Card(f"The battle is over: {self.how}.", "ME4")


def _reveal(table: AnyTable, battle: Battle, plans: dict[str, Plan]) -> Revealed:
    """A helper whose leader is not firing a shot of their own fires alone (ME9)."""
    able = {key for key in plans if left(table, crew(table, key), FIREPOWER)}
    leading = {key for key in able if plans[key].action == "fire" and not plans[key].leader}
    plans = {key: p if key in able and p.leader in leading else replace(p, leader="") for key, p in plans.items()}
    due = [
        Attempt(plan.action, key, plan.target, [other for other in plans if plans[other].leader == key], plan.mode)
        for key, plan in plans.items()
        if plan.action != "dodge" and not plan.leader
    ]
    return Revealed(battle.id, plans, due)


def _ending(table: AnyTable, battle: Battle) -> str:
    if not battle.active(True):
        return "the pilots hold the field" if battle.active() else "nobody is left"
    if not battle.active(False):
        return "the foes hold the field"
    if not fighting_on(table, battle):
        return "it is broken off"
    if battle.revealed and battle.idle > options_of(table).idle_rounds:
        return "it breaks off, since only orders and defaults have been fighting it"
    return ""


def _begin_next(turn: AnyTurn, battle: Battle) -> None:
    stage = min(STAGES[attempt.action] for attempt in battle.attempts)
    for index, attempt in enumerate(battle.attempts):
        if STAGES[attempt.action] == stage and not attempt.conflict:
            # A chase is run at the Speeds that this round's damage leaves.
            chase = [attempt.actor, *battle.enemies(attempt.actor)] if attempt.action == "retreat" else []
            if not any(battle.fighters[key].hits for key in chase):
                attempts.begin(turn, battle, index)
                return


def advance(turn: AnyTurn, battle: Battle) -> None:
    """Take the next step that needs nobody's choice, if there is one."""
    table = turn.table
    for key in battle.active():
        character = crew(table, key)
        here = key not in table.characters or (character.in_play and key in table.scenes[battle.scene].cast)
        if not (here and hull(table, character)):
            turn.emit(Withdrawn(battle.id, key))
    if not battle.shooting and damage.place_forced(turn, battle):
        return
    unplaced = any(fighter.hits for fighter in battle.fighters.values())
    plans = {key: plan for key in battle.active() if (plan := battle.fighters[key].plan)}
    if battle.attempts:
        attempts.stand_on_ties(turn, battle)
        _begin_next(turn, battle)
    elif how := _ending(table, battle):
        if not unplaced:
            turn.emit(BattleEnded(battle.id, how))
    elif battle.revealed:
        turn.emit(RoundBegan(battle.id, battle.round + 1))
    # Between a turn's moves nothing is revealed: the refusal of a later move could betray the choices.
    elif len(plans) == len(battle.active()) and not unplaced and not isinstance(turn.dice, NoDice):
        turn.emit(_reveal(table, battle, plans))
