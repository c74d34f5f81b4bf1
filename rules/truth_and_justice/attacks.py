"""Attacking (TJ7, TJ10, TJ21)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, event
from rules.core.fields import Choice, Id, Ids, between, characters, label
from rules.core.moves import Answer, Offer
from rules.core.odds import Odds, beats
from rules.core.refusal import NotYours, Refusal
from rules.core.words import counted, listed
from rules.truth_and_justice.conditions import Troubles, ticked_for, trouble_choices, troubled
from rules.truth_and_justice.conflict import foes, in_hand, opponents, turn_taken
from rules.truth_and_justice.defence import armour, usual_defence
from rules.truth_and_justice.effort import Approach, Effort, Part, Roll, Rolled, Rolling, under, work_out
from rules.truth_and_justice.points import afford, points, spendable
from rules.truth_and_justice.ranks import MONSTROUS, Harm
from rules.truth_and_justice.state import Chair, Character, Conditions, Sheet, Strike, Table, Turn

HarmField = Annotated[Harm, label("A hit does", folded=True)]
HARMS = [Choice("damage", "Damage Ranks: injury"), Choice("failure", "Failure Ranks: any other setback")]
MOST_SHORTCUTS = 4


def usual_attack(sheet: Sheet) -> list[str]:
    """The best Quality and the best Power that are marked for attack."""
    marked = sorted(sheet.standing("attack"), key=lambda key: sheet.abilities[key].now)
    return list({sheet.abilities[key].power: key for key in marked}.values())


def open_defence(chair: Chair, target: Character, conditions: Conditions | None = None) -> Effort:
    """The defence that anyone can read off the target's sheet. Their standing orders are secret."""
    if target.sheet.goons:
        return under(chair.table, target, [Part("Goon", chair.table.options.squad_defence)], conditions)
    return work_out(chair, target, Approach(usual_defence(target.sheet)), "defence", conditions)


def to_hit(attack: Effort, defence: Effort) -> Odds:
    return Odds(beats(attack.spread, defence.spread).win, goal="to hit")


def sweeps(effort: Effort) -> bool:
    """Whether it fells a Goon for each Rank of margin."""
    return bool(effort.power_tn) or any(part.rank == MONSTROUS for part in effort.parts)


def chosen_targets(chair: Chair, ids: list[str]) -> list[Character]:
    possible = {other.id: other for other in opponents(chair.table, in_hand(chair), chair.asked)}
    if not ids or not set(ids) <= set(possible):
        raise Refusal(f"Choose whom to attack: {listed((other.name for other in possible.values()), 'or')}.", "TJ7")
    return [possible[id] for id in dict.fromkeys(ids)]


@event("truth_and_justice.attacked")
class Attacked(Rolled):
    conflict: str
    roll: Roll
    strikes: dict[str, Strike]
    force_price: int | None

    def apply(self, table: Table) -> None:
        super().apply(table)
        conflict = table.state.conflicts[self.conflict]
        conflict.strikes, conflict.force_price = self.strikes, self.force_price
        turn_taken(conflict, self.character)

    def tell(self, table: Table) -> Card:
        targets, force = (
            listed(map(table.name, self.strikes)),
            ", holding nothing back" * (self.force_price is not None),
        )
        text = f"{table.name(self.character)} attacks {targets} with {self.roll.made_of}{force}: {self.roll.total}."
        return Card(text, "TJ13" if len(self.roll.faces) > 2 else "TJ7", [self.roll.throw()])


class Attack(Rolling, tag="attack", kw_only=True):
    title = "Attack another way"
    rule = "TJ7"
    answers = ("act",)
    targets: Annotated[Ids, label("Whom?", "Each extra target makes it harder.")]
    harm: HarmField = "damage"
    full_force: Annotated[
        bool,
        label("Hold nothing back", "(your Power hits far harder if no Power defends, and only then do you pay)"),
    ] = False
    goons: Annotated[
        int,
        between(1, 20),
        label(
            "Goons to go for", "Each after the first makes it harder. A Power goes for them all anyway.", folded=True
        ),
    ] = 1
    troubles: Troubles = []

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, attacker = chair.table, chair.asked
        if attacker.sheet.goons:
            return
        others, own = opponents(table, in_hand(chair), attacker), cls.asks(table, attacker, "attack")
        ask = {"targets": characters(others), **own, "harm": HARMS}
        powered = any(ability.is_super for ability in attacker.sheet.abilities.values())
        if powered and spendable(table, attacker) >= table.options.full_force_price:
            ask["full_force"] = None
        if any(other.sheet.goons for other in others):
            ask["goons"] = None
        if chair.narrates:
            ask["troubles"] = trouble_choices(others)
        yield Offer(cls(targets=[others[0].id], using=usual_attack(attacker.sheet)), ask=ask)

    def plan(self, chair: Chair) -> tuple[Effort, dict[str, Strike]]:
        """The effort, and what it sends at each target but for its total."""
        attacker, options = chair.asked, chair.table.options
        if attacker.sheet.goons:
            raise Refusal("Goons attack in squads.", "TJ22")
        if self.troubles and not chair.narrates:
            raise NotYours("Only the Narrator brings someone else's Weakness or Vulnerability into play.", "TJ14")
        targets, effort = chosen_targets(chair, self.targets), work_out(chair, attacker, Approach.of(self), "attack")
        if self.full_force:
            if not effort.power_tn or self.harm != "damage":
                raise Refusal("Only a Power that does Damage Ranks has anything to hold back.", "TJ10")
            afford(chair.table, attacker, effort.price + options.full_force_price, "TJ10")
        strikes = {
            target.id: Strike(
                attacker.id,
                0,
                self.harm,
                troubled(target, ticked_for(target, self.troubles)),
                effort.power_tn,
                effort.damage_shift,
                fells=min(self.goons, target.sheet.fight) if target.sheet.goons and not sweeps(effort) else None,
            )
            for target in targets
        }
        effort.shift -= (sum(strike.fells or 1 for strike in strikes.values()) - 1) * options.target_downshifts
        return effort, strikes

    def weigh(self, chair: Chair) -> list[str]:
        effort, strikes = self.plan(chair)
        lines = effort.summary(chair.asked)
        for id, strike in strikes.items():
            target = chair.table.characters[id]
            defence = open_defence(chair, target, strike.conditions)
            odds = f"{to_hit(effort, defence)} {target.name}, if they defend with {defence.made_of}."
            lines.append(f"{odds} {self._outlook(chair, strike, target, defence)}".strip())
        return lines

    def _outlook(self, chair: Chair, strike: Strike, target: Character, defence: Effort) -> str:
        if target.sheet.goons:
            felled = counted(strike.fells, "Goon") if strike.fells else "a Goon for each point that it wins by"
            return f"A hit fells {felled}."
        if strike.harm != "damage":
            return ""
        if not strike.power_tn:
            return f"Their armour ignores {armour(target.sheet)} Ranks." if armour(target.sheet) else ""
        if defence.power_tn or (target.sheet.living and not self.full_force):
            return ""
        price = chair.table.options.full_force_price * target.sheet.living
        return f"A hit does {strike.power_tn} extra Damage Ranks" + (
            f", for {points(chair.asked, price)}." if price else "."
        )

    def play(self, turn: Turn) -> None:
        attacker, (effort, strikes) = turn.asked, self.plan(turn)
        effort.pay(turn, attacker)
        roll = effort.roll(turn)
        for strike in strikes.values():
            strike.total = roll.total
        price = turn.table.options.full_force_price if self.full_force else None
        turn.emit(Attacked(attacker.id, in_hand(turn).id, roll, strikes, price))
        effort.earn(turn, attacker)


class AttackAsUsual(Answer, tag="attack_as_usual"):
    title = "Attack as usual"
    rule = "TJ7"
    answers = ("act",)
    target: Id
    full_force: bool = False

    def in_full(self, chair: Chair) -> Attack:
        return Attack(targets=[self.target], using=usual_attack(chair.asked.sheet), full_force=self.full_force)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        attacker, price, harder = chair.asked, chair.table.options.full_force_price, []
        for target in () if attacker.sheet.goons else foes(chair.table, in_hand(chair), attacker)[:MOST_SHORTCUTS]:
            (effort, _), defence = cls(target.id).in_full(chair).plan(chair), open_defence(chair, target)
            odds = to_hit(effort, defence)
            yield Offer(cls(target.id), f"Attack {target.name} with {effort.made_of}", odds=odds)
            if effort.power_tn and not defence.power_tn and target.sheet.living and not target.sheet.goons:
                words = f"Hold nothing back against {target.name}"
                cost = f"{points(attacker, price)} if it hits" if price else ""
                note = f"A hit does {effort.power_tn} extra Damage Ranks, unless they defend with a Power."
                harder.append(Offer(cls(target.id, full_force=True), words, cost=cost, odds=odds, note=note))
        if spendable(chair.table, attacker) >= price:
            yield from harder[:1]

    def play(self, turn: Turn) -> None:
        self.in_full(turn).play(turn)
