"""Standing orders that let an attack or a called roll resolve without its target coming back."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from typing import Annotated

from rules.common.orders import Order
from rules.core.fields import Choice, Id, between, label
from rules.core.moves import Answer, Offer
from rules.core.refusal import NotYours, Refusal
from rules.core.state import StandingOrder
from rules.core.words import counted, listed
from rules.truth_and_justice import stunts
from rules.truth_and_justice.conflict import in_hand
from rules.truth_and_justice.damage import Shares, TakeDamage, owed, spread_by, usual_places
from rules.truth_and_justice.defence import Defend, DefendAsUsual, defence, safety, usual_defence
from rules.truth_and_justice.effort import Approach, SignatureStunt, SpinOff, Using, ability_choices, parts_of
from rules.truth_and_justice.points import spendable
from rules.truth_and_justice.rolls import RollAsCalled, call_in_hand
from rules.truth_and_justice.state import Chair, Character, Table

SECRET = "Only you see this order."


class _InConflicts(Order, kw_only=True):
    rule = "TJ8"
    contest: Annotated[Id, label("For")] = ""

    @staticmethod
    def contests(chair: Chair) -> list[Choice]:
        conflict = chair.table.state.conflict_in(chair.scene_id)
        return [Choice("", "Every conflict, as a habit"), Choice(conflict.id, "Only this one")] if conflict else []

    @staticmethod
    def owners(chair: Chair) -> list[Character]:
        """In a Scene, the Narrator's one order for all villains stands in for two for each."""
        some = [] if chair.narrates and chair.scene_id else chair.mine()
        return [character for character in some if not character.sheet.goons]

    def scope(self) -> str:
        return "in this conflict" if self.contest else "in every conflict"

    def check(self, chair: Chair) -> None:
        if self.contest and self.contest not in chair.table.state.conflicts:
            raise Refusal("That conflict is over.")


class DefenceOrder(_InConflicts, tag="defence_order", kw_only=True):
    title = "Leave a usual defence"
    rule = "TJ7"
    answers = ("defend",)
    using: Using = []
    spend: Annotated[
        int,
        between(0, 20),
        label("Upshifts to buy for one defence, at most", "Only as many as make it an even chance."),
    ] = 0
    spin_off: SpinOff = ""
    signature: SignatureStunt = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for who in cls.owners(chair):
            ask = {"using": ability_choices(who.sheet, "defence"), "spend": None, "contest": cls.contests(chair)}
            order = cls(character=who.id, using=usual_defence(who.sheet))
            note = f"Attacks are then met at once, without waiting for you. {SECRET}"
            yield Offer(order, f"{cls.title} for {who.name}", ask | stunts.stunt_choices(who.sheet), note=note)

    def wording(self, table: Table) -> str:
        abilities = table.characters[self.character].sheet.abilities
        ways = [abilities[key].name for key in dict.fromkeys(self.using)] + [self.signature] * bool(self.signature)
        ways += [f"a Spin-Off of {abilities[self.spin_off].name}"] if self.spin_off else []
        ways += [f"up to {counted(self.spend, 'Upshift')}"] * bool(self.spend)
        return f"{table.name(self.character)} will defend with {listed(ways or ['nothing added'])}, {self.scope()}"

    def check(self, chair: Chair) -> None:
        super().check(chair)
        parts_of(chair, chair.own(self.character).sheet, Approach.of(self), "defence")

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        """Buys the fewest Upshifts that make it an even chance, and none if the limit does not reach that."""
        plain = Defend(using=self.using, spin_off=self.spin_off, signature=self.signature)
        approach = Approach.of(plain)
        purse = spendable(chair.table, chair.asked) - defence(chair, approach).price
        for upshifts in range(min(self.spend, purse) + 1):
            approach.upshifts = upshifts
            if safety(chair, defence(chair, approach)).win >= Fraction(1, 2):
                plain.upshifts = upshifts
                break
        return plain


class DamageOrder(_InConflicts, tag="damage_order", kw_only=True):
    title = "Leave an order for taking damage"
    answers = ("damage",)
    places: Annotated[
        Shares, label("What loses Ranks first?", "1 goes first, then 2. Those with the same number share the hits.")
    ] = {}

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for who in cls.owners(chair):
            ask = {"places": ability_choices(who.sheet), "contest": cls.contests(chair)}
            order = cls(character=who.id, places=usual_places(who.sheet))
            note = f"Hits are then taken at once, without waiting for you. {SECRET}"
            yield Offer(order, f"Leave an order for {who.name}’s damage", ask, note=note)

    def wording(self, table: Table) -> str:
        abilities, place = table.characters[self.character].sheet.abilities, self.places.__getitem__
        steps = [
            listed(abilities[key].name for key in keys) for _, keys in groupby(sorted(self.places, key=place), place)
        ]
        return f"{table.name(self.character)} will take damage on {', then '.join(steps)}, {self.scope()}"

    def check(self, chair: Chair) -> None:
        super().check(chair)
        sheet = chair.own(self.character).sheet
        if not [sheet.ability(key) for key in self.places]:
            raise Refusal("Give at least one Quality or Power a place.", self.rule)

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        return TakeDamage(spread_by(chair.asked.sheet, owed(in_hand(chair), chair.asked), self.places))


class VillainOrder(_InConflicts, tag="villain_order", kw_only=True):
    title = "Let villains defend and take damage without me"
    answers = ("defend", "damage")
    precedence = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        note = "They use the defence on their sheets, and spend nothing. To give one its own orders, open its page."
        if chair.narrates:
            yield Offer(cls(), ask={"contest": cls.contests(chair)}, note=note)

    def check(self, chair: Chair) -> None:
        super().check(chair)
        if not chair.narrates:
            raise NotYours("Only the Narrator has villains.", self.rule)

    def wording(self, table: Table) -> str:
        return f"villains will defend and take damage as usual, {self.scope()}"

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        return DefendAsUsual() if chair.decision.kind == "defend" else chair.decision.default


class RollOrder(Order, tag="roll_order", kw_only=True):
    title = "Roll for me when called"
    rule = "TJ6"
    answers = ("roll",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        note = "It spends nothing, and waits for you unless the Narrator has said what fits."
        for hero in () if chair.narrates else chair.mine():
            yield Offer(cls(character=hero.id), f"Roll for {hero.name} when called", note=note)

    def wording(self, table: Table) -> str:
        return f"{table.name(self.character)} will roll when called, if the Narrator has said what fits"

    def check(self, chair: Chair) -> None:
        chair.own(self.character)
        if self.contest and self.contest not in chair.table.state.calls:
            raise Refusal("That roll has been made.")

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        return RollAsCalled() if call_in_hand(chair).fitting else None
