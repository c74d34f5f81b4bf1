"""Meeting an attack, and what scale and armour make of a hit (TJ7, TJ10)."""

from collections.abc import Iterator

from rules.core.events import Card, Event, event
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.words import listed, signed
from rules.truth_and_justice.conditions import needs
from rules.truth_and_justice.conflict import in_hand
from rules.truth_and_justice.effort import Approach, Effort, Roll, Rolled, Rolling, Upshifts, work_out
from rules.truth_and_justice.points import PointsSpent, points, spendable
from rules.truth_and_justice.ranks import ranks_of, target_number
from rules.truth_and_justice.state import Chair, Character, Conflict, Sheet, Strike, Table, Turn


def usual_defence(sheet: Sheet) -> list[str]:
    return sheet.standing("defence")


def armour(sheet: Sheet) -> int:
    """How much normal-scale damage the sheet ignores."""
    worn = [sheet.abilities[key] for key in sheet.standing("armour")]
    return max((target_number(ability.now) for ability in worn if ability.is_super), default=0)


def strike_in_hand(chair: Chair) -> Strike:
    return in_hand(chair).strikes[chair.asked.id]


def defence(chair: Chair, approach: Approach) -> Effort:
    return work_out(chair, chair.asked, approach, "defence", strike_in_hand(chair).conditions)


def safety(chair: Chair, effort: Effort) -> Odds:
    return Odds(effort.reaches(strike_in_hand(chair).total), goal="to stop it")


@event("truth_and_justice.defended")
class Defended(Rolled):
    conflict: str
    roll: Roll
    margin: int
    super_scale: int  # Ranks added by a Power against a normal-scale defence.
    armour: int  # Ranks ignored.
    ranks: int

    def apply(self, table: Table) -> None:
        super().apply(table)
        strikes = table.state.conflicts[self.conflict].strikes
        if self.ranks:
            strikes[self.character].owed = self.ranks
        else:
            del strikes[self.character]

    def tell(self, table: Table) -> Card:
        strike = table.state.conflicts[self.conflict].strikes[self.character]
        result = "no harm done"
        if self.margin > 0:
            sums = [f"{signed(strike.damage_shift)} for the stunt"] * bool(strike.damage_shift)
            sums += [f"+{self.super_scale} for super-scale"] * bool(self.super_scale)
            sums += [f"−{self.armour} for armour"] * bool(self.armour)
            how = f" ({', '.join([f'a margin of {self.margin}', *sums])})" if sums else ""
            result = f"a hit for {ranks_of(strike.harm, self.ranks)}{how}"
        text = (
            f"{table.name(self.character)} defends with {self.roll.made_of}, {self.roll.total} against {strike.total}"
        )
        return Card(f"{text}: {result}.", "TJ10" if self.super_scale or self.armour else "TJ7", [self.roll.throw()])


@event("truth_and_justice.full_force_paid")
class FullForcePaid(PointsSpent):
    conflict: str

    def apply(self, table: Table) -> None:
        super().apply(table)
        table.state.conflicts[self.conflict].force_price = 0


def _defend(turn: Turn, effort: Effort) -> None:
    conflict, defender, strike = in_hand(turn), turn.asked, strike_in_hand(turn)
    effort.pay(turn, defender)
    roll = effort.roll(turn)
    margin = strike.total - roll.total
    added = ignored = price = ranks = 0
    if margin > 0:
        ranks = max(0, margin + strike.damage_shift)
        if strike.harm == "damage" and strike.power_tn and not effort.power_tn:
            added, price = _full_force(turn.table, conflict, strike, defender)
        elif strike.harm == "damage" and not strike.power_tn and not strike.by_squad:
            ignored = min(ranks, armour(defender.sheet))
    turn.emit(Defended(defender.id, conflict.id, roll, margin, added, ignored, ranks + added - ignored))
    if price:
        turn.emit(FullForcePaid(strike.attacker, price, "holding nothing back", "TJ10", conflict.id))
    effort.earn(turn, defender)


def _full_force(table: Table, conflict: Conflict, strike: Strike, defender: Character) -> tuple[int, int]:
    """What a Power adds against a normal-scale defence, and what its owner pays for that now."""
    if not defender.sheet.living:
        return strike.power_tn, 0
    if conflict.force_price is None or conflict.force_price > table.characters[strike.attacker].sheet.points:
        return 0, 0
    return strike.power_tn, conflict.force_price


def _threat(chair: Chair, effort: Effort) -> str:
    """A warning, if this defence leaves the character open to a Power's full force."""
    strike = strike_in_hand(chair)
    added, _ = _full_force(chair.table, in_hand(chair), strike, chair.asked)
    open_to_it = added and strike.harm == "damage" and not effort.power_tn
    return f"With no Power in this defence, a hit does {added} extra Damage Ranks." if open_to_it else ""


def decisions(table: Table, conflict: Conflict) -> Iterator[Decision]:
    for id, strike in conflict.strikes.items():
        defender = table.characters[id]
        if strike.owed or defender.sheet.goons:
            continue
        usual = [defender.sheet.abilities[key].name for key in usual_defence(defender.sheet)]
        against = f"{table.name(strike.attacker)} ({needs(strike.total, strike.conditions)})"
        yield Decision(
            kind="defend",
            subject=conflict.id,
            step=conflict.actions,
            seat=defender.seat,
            character=id,
            scene=conflict.scene,
            prompt=f"Defend {defender.name} against {against}",
            rule="TJ7",
            default=DefendAsUsual(),
            default_text=f"a defence with {listed(usual or ['nothing added'])}",
        )


class DefendAsUsual(Answer, tag="defend_as_usual"):
    title = "Defend as usual"
    rule = "TJ7"
    answers = ("defend",)
    upshifts: Upshifts = 0

    def effort(self, chair: Chair) -> Effort:
        return defence(chair, Approach(usual_defence(chair.asked.sheet), self.upshifts))

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        plain = cls().effort(chair)
        yield Offer(cls(), f"Defend with {plain.made_of}", odds=safety(chair, plain), note=_threat(chair, plain))
        if spendable(chair.table, chair.asked):
            odds = safety(chair, cls(1).effort(chair))
            if odds.win > safety(chair, plain).win:
                yield Offer(cls(1), "Defend with an Upshift, for +1", cost=points(chair.asked, 1), odds=odds)

    def play(self, turn: Turn) -> None:
        _defend(turn, self.effort(turn))


class Defend(Rolling, tag="defend"):
    title = "Defend another way"
    rule = "TJ7"
    answers = ("defend",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        defender = chair.asked
        yield Offer(cls(using=usual_defence(defender.sheet)), ask=cls.asks(chair.table, defender, "defence"))

    def weigh(self, chair: Chair) -> list[str]:
        effort = defence(chair, Approach.of(self))
        odds = f"Needs {strike_in_hand(chair).total}: {safety(chair, effort)}."
        return [*effort.summary(chair.asked), odds, *filter(None, [_threat(chair, effort)])]

    def play(self, turn: Turn) -> None:
        _defend(turn, defence(turn, Approach.of(self)))


@event("truth_and_justice.strike_lapsed")
class StrikeLapsed(Event):
    conflict: str
    character: str

    def apply(self, table: Table) -> None:
        del table.state.conflicts[self.conflict].strikes[self.character]

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} is out of the conflict, so the attack comes to nothing.", "TJ7")
