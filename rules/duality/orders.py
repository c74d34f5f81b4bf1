"""Standing orders for Conflicts."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.orders import Order
from rules.core.fields import Choice, Id, between, label
from rules.core.moves import Answer, Offer
from rules.core.refusal import Refusal
from rules.core.state import StandingOrder
from rules.core.words import listed
from rules.duality.chances import open_flaws, reroll_could_help
from rules.duality.resource import sources
from rules.duality.rolling import CancelFlaw, Reroll, Roll, Stand, asked, rerolls
from rules.duality.state import Chair, Table, style_of
from rules.duality.teaming_up import Help


class _InConflicts(Order, kw_only=True):
    contest: Annotated[Id, label("For")] = ""

    @staticmethod
    def contests(chair: Chair) -> list[Choice]:
        here = [c for c in chair.table.state.conflicts.values() if c.scene == chair.scene_id]
        return [Choice("", "Every Conflict, as a habit"), *(Choice(c.id, f"Only: {c.stakes}") for c in here)]

    def scope(self) -> str:
        return "in this Conflict" if self.contest else "in every Conflict"

    def check(self, chair: Chair) -> None:
        if self.contest and self.contest not in chair.table.state.conflicts:
            raise Refusal("That Conflict is over.")
        chair.own(self.character)


class ConflictOrder(_InConflicts, tag="conflict_order"):
    title = "Leave orders for Conflicts"
    answers = ("roll", "reroll")
    roll: Annotated[bool, label("Roll for me when called, and stand when there is nothing more to do")] = True
    knacks: Annotated[bool, label("Re-roll with a Knack or a reward when not winning")] = True
    spend: Annotated[int, between(0, 99), label("Then spend up to this many points on re-rolls, in each Conflict")] = 0

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        ask: dict[str, list[Choice] | None] = {"contest": cls.contests(chair), "roll": None, "knacks": None}
        if style_of(chair.table).resource.reroll_price:
            ask["spend"] = None
        note = "They are followed at once, so that nobody waits for you. Only you see them."
        for hero in () if chair.narrates else chair.mine():
            yield Offer(cls(character=hero.id), f"Leave orders for {hero.name}’s Conflicts", ask, note=note)

    def wording(self, table: Table) -> str:
        parts = ["roll when called"] * self.roll + ["re-roll with Knacks"] * self.knacks
        parts += [f"spend up to {self.spend} {style_of(table).resource.name}"] * bool(self.spend)
        return f"{table.name(self.character)} will {listed(parts)}, {self.scope()}"

    def check(self, chair: Chair) -> None:
        super().check(chair)
        if not (self.roll or self.knacks or self.spend):
            raise Refusal("Choose at least one thing for the order to do.")

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        conflict, entrant = asked(chair)
        held = rerolls if chair.decision.kind == "reroll" else sources
        allowed = [
            source.key
            for source in held(chair, conflict, entrant)
            if (entrant.spent + source.price <= self.spend if source.price else self.knacks)
        ]
        if chair.decision.kind == "reroll":
            return (
                Reroll(allowed[0])
                if allowed and reroll_could_help(chair, conflict, entrant)
                else Stand()
                if self.roll
                else None
            )
        # Someone who has been asked to team up answers that first.
        if not self.roll or any(entrant.key in other.asked for other in conflict.players):
            return None
        flaws = open_flaws(chair, conflict, entrant)
        return CancelFlaw(allowed[0]) if flaws and allowed and not entrant.hopeless else Roll()


class HelpOrder(_InConflicts, tag="help_order"):
    title = "Agree in advance to team up"
    rule = "DU12"
    answers = ("help",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine() if style_of(chair.table).has_teams and not chair.narrates else ():
            yield Offer(
                cls(character=hero.id), f"Agree in advance that {hero.name} teams up", {"contest": cls.contests(chair)}
            )

    def wording(self, table: Table) -> str:
        return f"{table.name(self.character)} will team up when asked, {self.scope()}"

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        return Help(agree=Help.free(chair))
