"""Standing orders for battles, which bring a round down to one visit or none."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.common.orders import Order
from rules.core.fields import Choice, Id, between, label
from rules.core.moves import Answer, Offer
from rules.core.refusal import Refusal
from rules.core.state import AnyTable, StandingOrder
from rules.core.turn import AnyChair
from rules.core.words import counted, listed
from rules.duality.orders import ConflictOrder
from rules.duality.styles.storm_mecha.attempts import BATTLE
from rules.duality.styles.storm_mecha.choices import Choose, weakest
from rules.duality.styles.storm_mecha.damage import PlaceHits, struck
from rules.duality.styles.storm_mecha.foes import SpreadFire
from rules.duality.styles.storm_mecha.machines import hull, left, share_out
from rules.duality.styles.storm_mecha.sealing import asked_battle
from rules.duality.styles.storm_mecha.state import FIREPOWER, SPEED, battle_in, battle_of, state_of

TACTICS = [
    Choice("ask", "I will choose"),
    Choice("fire", "Fire at the weakest foe"),
    Choice("dodge", "Dodge"),
    Choice("retreat", "Retreat"),
]
HITS = [
    Choice("even", "Whichever can take more"),
    Choice(SPEED, "Speed first"),
    Choice(FIREPOWER, "Firepower first"),
    Choice("ask", "Ask me"),
]


class _InBattles(Order, kw_only=True):
    """One battle's decisions have many subjects, its Conflicts among them, so `contest` cannot name it."""

    rule = "ME4"
    shelf = "common"
    precedence = -1
    battle: Annotated[Id, label("How long the orders last", folded=True)] = ""
    hits: Annotated[Literal["even", "Speed", "Firepower", "ask"], label("Put damage on")] = "even"

    @staticmethod
    def battles(chair: AnyChair) -> list[Choice]:
        here = battle_in(chair.table, chair.scene_id)
        return [Choice("", "Every battle, as a habit"), *([Choice(here.id, "This battle only")] if here else [])]

    def check(self, chair: AnyChair) -> None:
        if self.contest:
            raise Refusal("This order is for a whole battle, or for every battle.")
        if self.battle and self.battle not in state_of(chair.table).battles:
            raise Refusal("That battle is over.")

    def ending(self, parts: list[str]) -> str:
        where = "whichever can take more" if self.hits == "even" else f"{self.hits} first"
        parts = parts + [f"take hits on {where}"] * (self.hits != "ask")
        return f"{listed(parts)}, in {'this' if self.battle else 'every'} battle"

    def answer(self, chair: AnyChair, standing: StandingOrder) -> Answer | None:
        battle = battle_in(chair.table, chair.decision.scene)
        if battle is None or self.battle not in ("", battle.id):
            return None
        if chair.decision.kind in ("action", "foes"):
            # Whoever takes a choice back means to make the next in person.
            own = [chair.decision.character] if chair.decision.character else battle.active(foe=True)
            if battle.took_back(own):
                return None
        if chair.decision.kind != "damage":
            return self.act(chair, standing)
        _, character, hits = struck(chair)
        return None if self.hits == "ask" else PlaceHits(share_out(chair.table, character, hits, self.hits))

    def act(self, chair: AnyChair, standing: StandingOrder) -> Answer | None:
        raise NotImplementedError


class BattleOrder(_InBattles, tag="battle_order", kw_only=True):
    title = "Leave orders for battles"
    by = "player"  # type: ignore[assignment]
    answers = ("action", "damage", "roll", "reroll")
    tactic: Annotated[Literal["ask", "fire", "dodge", "retreat"], label("Each round")] = "ask"
    knacks: Annotated[bool, label("Re-roll with a Knack or a reward when a roll is failing")] = True
    spend: Annotated[
        int, between(0, 99), label("Luck to spend on each failing roll", "A re-roll costs 2.", folded=True)
    ] = 0
    danger: Annotated[
        int, between(0, 10), label("Let me choose when this many hits would destroy my Mecha", folded=True)
    ] = 2

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        ask = {"tactic": TACTICS, "knacks": None, "spend": None, "hits": HITS, "battle": cls.battles(chair)}
        note = "Only you see them. With orders, a round needs one visit from you, or none."
        for pilot in chair.mine():
            battle = battle_of(chair.table, pilot.id)
            if chair.scene_id is None or (battle and battle.scene == chair.scene_id):
                yield Offer(
                    cls(character=pilot.id), f"Leave battle orders for {pilot.name}", {**ask, "danger": None}, note=note
                )

    def check(self, chair: AnyChair) -> None:
        super().check(chair)
        chair.own(self.character)

    def wording(self, table: AnyTable) -> str:
        tactic = {"fire": "Fire at the weakest foe"}.get(self.tactic, self.tactic.capitalize())
        until = f" until {counted(self.danger, 'hit')} from destruction" * bool(self.danger)
        parts = [f"{tactic} each round{until}"] * (self.tactic != "ask")
        parts += ["re-roll with Knacks" if self.knacks else "keep their Knacks"]
        parts += [f"spend up to {self.spend} Luck on a roll"] * bool(self.spend)
        return f"{table.name(self.character)} will {self.ending(parts)}"

    def act(self, chair: AnyChair, standing: StandingOrder) -> Answer | None:
        table, pilot = chair.table, chair.table.characters[self.character]
        if chair.decision.kind != "action":
            rolls = ConflictOrder(character=self.character, knacks=self.knacks, spend=self.spend)
            in_battle = table.state.conflicts[chair.decision.subject].purpose == BATTLE
            return rolls.answer(chair, standing) if in_battle else None
        able = left(table, pilot, FIREPOWER if self.tactic == "fire" else SPEED)
        if self.tactic == "ask" or not able or hull(table, pilot) <= self.danger:
            return None
        return Choose(self.tactic, weakest(table, asked_battle(chair), pilot.id))


class FoeOrder(_InBattles, tag="foe_order", kw_only=True):
    title = "Leave orders for the foes"
    by = "narrator"  # type: ignore[assignment]
    answers = ("foes", "damage")
    attack: Annotated[bool, label("Each round they spread their fire, or Retreat if they cannot Fire")] = True

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        if battle := battle_in(chair.table, chair.scene_id):
            ask = {"attack": None, "hits": HITS, "battle": cls.battles(chair)}
            yield Offer(cls(battle=battle.id), ask=ask, note="Only you see them. The rounds then go on without you.")

    def check(self, chair: AnyChair) -> None:
        super().check(chair)
        if self.character:
            raise Refusal("This order is for all the foes together.")
        if not self.attack and self.hits == "ask":
            raise Refusal("Choose at least one thing for the order to do.")

    def wording(self, table: AnyTable) -> str:
        return f"the foes will {self.ending(['spread their fire'] * self.attack)}"

    def act(self, chair: AnyChair, standing: StandingOrder) -> Answer | None:
        return SpreadFire() if self.attack else None
