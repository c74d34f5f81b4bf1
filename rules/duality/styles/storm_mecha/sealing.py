"""A round's choices are sealed until all are in, and until then can be taken back (ME4)."""

from collections.abc import Iterator

from rules.core.events import Card, event
from rules.core.fields import Id
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.duality.styles.storm_mecha.state import Battle, InBattle, Plan, battle_in, crew, fighting_on, state_of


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
    """All that the table learns of a sealed choice. `who` is a pilot, or the Narrator's seat."""

    who: str
    in_person: bool

    def apply(self, table: AnyTable) -> None:
        if self.in_person:
            self.at(table).idle = 0

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.who)} has chosen for round {self.at(table).round}.", "ME4")


def choosing(table: AnyTable, battle: Battle) -> bool:
    return fighting_on(table, battle) and not battle.revealed


def undecided(table: AnyTable, battle: Battle, foe: bool) -> list[str]:
    return [key for key in battle.active(foe) if battle.fighters[key].plan is None and choosing(table, battle)]


def asked_battle(chair: AnyChair) -> Battle:
    return state_of(chair.table).battles[chair.decision.subject]


def seal(turn: AnyTurn, who: str, plans: dict[str, Plan]) -> None:
    battle = asked_battle(turn)
    turn.emit(Sealed(battle.id, plans), only=[turn.seat])
    turn.emit(Chosen(battle.id, who, in_person=turn.via in ("hand", "proxy")))


@event("storm_mecha.taken_back")
class TakenBack(InBattle):
    who: str
    fighters: list[str]

    def apply(self, table: AnyTable) -> None:
        for key in self.fighters:
            fighter = self.at(table).fighters[key]
            fighter.plan, fighter.took_back = None, True

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.who)} takes back the choice for round {self.at(table).round}.", "ME4")


class TakeBack(Move, tag="take_back_choice"):
    """Only once a round, since each time starts a new deadline."""

    title = "Take back a sealed choice"
    rule = "ME4"
    by = "anyone"
    in_scene = True
    shelf = "common"
    pilot: Id = ""  # The Narrator names none, and takes back every foe's.

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        whose = {"": "the foes’"} if chair.narrates else {pilot.id: f"{pilot.name}’s" for pilot in chair.mine_present()}
        for key, name in whose.items():
            try:
                cls(key).taken_back(chair)
            except Refusal:
                continue
            yield Offer(cls(key), f"Take back {name} choice", note="You then choose again. Once a round.")

    def taken_back(self, chair: AnyChair) -> TakenBack:
        who = NARRATOR if chair.narrates else chair.own_present(self.pilot).id
        battle = battle_in(chair.table, chair.scene.id)
        if battle is None or not choosing(chair.table, battle):
            raise Refusal("A choice can be taken back only until the round is revealed.", self.rule)
        own = [key for key in battle.active(chair.narrates) if chair.narrates or key == who]
        if battle.took_back(own):
            raise Refusal("A choice can be taken back only once in a round.", self.rule)
        if not (sealed := [key for key in own if battle.fighters[key].plan]):
            raise Refusal("You have no sealed choice to take back.", self.rule)
        return TakenBack(battle.id, who, sealed)

    def play(self, turn: AnyTurn) -> None:
        turn.emit(self.taken_back(turn))
