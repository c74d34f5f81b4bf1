"""The dice of a dispute, which follow a Conflict's: Flaws, rolls, then re-rolls in turn (DU21)."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce

from rules.core import odds
from rules.core.events import Card, Event, event
from rules.core.fields import Id
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds, Spread
from rules.core.refusal import Refusal
from rules.core.words import listed
from rules.duality.chances import Pick, team_levels
from rules.duality.meta_duality import RESOURCE, RULE, aspects, dice_of, has
from rules.duality.resource import Source
from rules.duality.rolling import throw
from rules.duality.state import Chair, Dispute, Holder, Side, Table, Turn, style_of
from rules.duality.style import step

LEVEL_PRICE, REROLL_PRICE = 1, 2


@dataclass
class Bout:
    """A dispute's rolls in one Aspect."""

    chair: Chair
    dispute: Dispute
    aspect: str

    @classmethod
    def now(cls, chair: Chair, dispute: Dispute) -> "Bout":
        return cls(chair, dispute, aspects(chair)[0] if dispute.stage == "aspect" else dispute.aspect)

    @property
    def high(self) -> bool:
        return self.aspect == aspects(self.chair)[0]

    @property
    def best(self) -> Pick:
        return max if self.high else min

    @property
    def worst(self) -> Pick:
        return min if self.high else max

    def holder(self, side: Side) -> Holder:
        return self.chair.table.state.meta.holders[side.seat]

    def die(self, side: Side, levels: int = 0) -> int:
        table = self.chair.table
        levels += side.levels + team_levels(table, len(side.backers)) * self.high
        return step(
            style_of(table).ladder, dice_of(self.chair, side.seat)[self.aspect], levels if self.high else -levels
        )

    def flaws(self, side: Side) -> list[str]:
        return [f.name for f in self.holder(side).flaws if f.aspect == self.aspect and f.name not in side.cancelled]

    def sources(self, side: Side) -> list[Source]:
        holder = self.holder(side)
        ready = [k.name for k in holder.knacks if k.aspect == self.aspect and k.name not in holder.knacks_used]
        bought = [Source("resource", RESOURCE, REROLL_PRICE)] * (holder.resource >= REROLL_PRICE)
        return [Source("knack", name) for name in ready] + bought

    def source(self, side: Side, key: str) -> Source:
        for source in self.sources(side):
            if source.key == key:
                return source
        raise Refusal("Your MetaDuality has no such re-roll now.", RULE)

    def may_buy_level(self, side: Side) -> bool:
        affords = has(self.chair.table, "resource") and self.holder(side).resource >= LEVEL_PRICE
        return affords and not side.levels and self.die(side, 1) != self.die(side)

    def unready(self) -> list[Side]:
        """Nobody is asked before the dice fall unless they have something to spend."""
        sides = [side for side in self.dispute.sides if not side.ready and not side.result]
        return [side for side in sides if self.may_buy_level(side) or (self.flaws(side) and self.sources(side))]

    def leader(self) -> Side | None:
        first, second = self.dispute.sides
        if first.result == second.result:
            return None
        return first if self.best(first.result, second.result) == first.result else second

    def rerolling(self) -> list[Side]:
        behind = [side for side in self.dispute.sides if side.result and not side.stood and side is not self.leader()]
        return [side for side in behind if self.sources(side) and not self.flaws(side)][:1]

    def chances(self, side: Side, *, levels: int = 0, cancel: int = 0, extra: int = 0) -> Odds:
        """As `chances.chances`: this side re-rolls with every Knack, and the other spends nothing."""

        def first(one: Side, sides: int, flaws: int) -> Spread:
            return odds.certain(one.result) if one.result else odds.kept([odds.die(sides)] * (1 + flaws), self.worst)

        other, sides = self.dispute.against(side), side.sides or self.die(side, levels)
        flaws = len(self.flaws(side)) - cancel
        rerolls = 0 if flaws else sum(not source.price for source in self.sources(side)) + extra
        mine = odds.kept([first(side, sides, flaws), *[odds.die(sides)] * rerolls], self.best)
        return odds.beats(mine, first(other, self.die(other), len(self.flaws(other))), high=self.high)


class InDispute(Event):
    dispute: str
    seat: str

    def side(self, table: Table) -> Side:
        return table.state.meta.disputes[self.dispute].side(self.seat)

    def use(self, table: Table, source: Source) -> None:
        holder = table.state.meta.holders[self.seat]
        holder.resource -= source.price
        holder.knacks_used += [source.name] * (not source.price)
        table.state.meta.disputes[self.dispute].step += 1


@event("duality.meta_readied")
class MetaReadied(InDispute):
    price: int  # Paid for a level, if anything.

    def apply(self, table: Table) -> None:
        side = self.side(table)
        side.ready, side.levels = True, int(bool(self.price))
        table.state.meta.holders[self.seat].resource -= self.price

    def tell(self, table: Table) -> Card:
        bought = f"spends {self.price} {RESOURCE} on a level, and " * bool(self.price)
        return Card(f"{table.name(self.seat)} {bought}is ready to roll.", RULE)


@event("duality.meta_flaw_cancelled")
class MetaFlawCancelled(InDispute):
    flaw: str
    source: Source

    def apply(self, table: Table) -> None:
        self.use(table, self.source)
        self.side(table).cancelled.append(self.flaw)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.seat)} cancels {self.flaw} with {self.source}.", RULE)


@event("duality.meta_rolled")
class MetaRolled(InDispute):
    aspect: str
    sides: int
    faces: list[int]
    result: int
    flaws: list[str]

    def apply(self, table: Table) -> None:
        side = self.side(table)
        side.ready, side.sides, side.result = True, self.sides, self.result

    def tell(self, table: Table) -> Card:
        dice = throw(self.sides, self.faces, self.result)
        flaws = f", keeping the worst for {listed(self.flaws)}" * bool(self.flaws)
        return Card(f"{table.name(self.seat)} rolls {self.aspect}{flaws}: {self.result}.", RULE, dice)


@event("duality.meta_rerolled")
class MetaRerolled(InDispute):
    source: Source
    face: int
    result: int

    def apply(self, table: Table) -> None:
        self.use(table, self.source)
        side = self.side(table)
        table.state.meta.disputes[self.dispute].against(side).stood &= self.result == side.result
        side.result = self.result

    def tell(self, table: Table) -> Card:
        side = self.side(table)
        dice = throw(side.sides, [side.result, self.face], self.result)
        return Card(f"{table.name(self.seat)} re-rolls with {self.source}, and keeps {self.result}.", RULE, dice)


@event("duality.meta_stood")
class MetaStood(InDispute):
    def apply(self, table: Table) -> None:
        self.side(table).stood = True

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.seat)} stands on {self.side(table).result}.", RULE)


def let_dice_fall(turn: Turn, bout: Bout) -> None:
    for side in bout.dispute.sides:
        sides, flaws = bout.die(side), bout.flaws(side)
        faces = [turn.roll(sides) for _ in range(1 + len(flaws))]
        turn.emit(MetaRolled(bout.dispute.id, side.seat, bout.aspect, sides, faces, reduce(bout.worst, faces), flaws))


def decisions(bout: Bout) -> Iterator[Decision]:
    dispute = bout.dispute
    over = f"{'which Aspect settles ' * (dispute.stage == 'aspect')}“{dispute.claim}”"
    for side in bout.unready() + bout.rerolling():
        score = f"{side.result} against {dispute.against(side).result} in {bout.aspect}"
        yield Decision(
            kind="meta_reroll" if side.result else "meta_roll",
            subject=dispute.id,
            step=f"{dispute.stage}{dispute.step if side.result else ''}",
            seat=side.seat,
            prompt=f"Re-roll or stand, with {score}, over {over}" if side.result else f"Roll {bout.aspect} over {over}",
            rule=RULE,
            default=MetaReroll() if side.result else MetaRoll(),
            default_text="the roll stands" if side.result else "a plain roll",
        )


def _asked(chair: Chair) -> tuple[Bout, Side]:
    dispute = chair.table.state.meta.disputes[chair.decision.subject]
    return Bout.now(chair, dispute), dispute.side(chair.decision.seat)


class MetaRoll(Answer, tag="meta_roll"):
    title = "Roll your MetaDuality"
    rule = RULE
    answers = ("meta_roll",)
    buy_level: bool = False
    cancel_with: Id = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        bout, side = _asked(chair)
        note = f"The {'higher' if bout.high else 'lower'} roll wins. Both dice fall once you are both ready."
        yield Offer(cls(), f"Roll {bout.aspect} d{bout.die(side)}", odds=bout.chances(side), note=note)
        if bout.may_buy_level(side):
            words, cost = f"Make {bout.aspect} d{bout.die(side, 1)}, and roll", f"{LEVEL_PRICE} {RESOURCE}"
            yield Offer(cls(buy_level=True), words, cost=cost, odds=bout.chances(side, levels=1))
        for flaw in bout.flaws(side)[:1]:
            for source in bout.sources(side):
                chance = bout.chances(side, cancel=1, extra=0 if source.price else -1)
                yield Offer(cls(cancel_with=source.key), source.to_cancel(flaw), cost=source.cost, odds=chance)

    def play(self, turn: Turn) -> None:
        bout, side = _asked(turn)
        if self.buy_level and (self.cancel_with or not bout.may_buy_level(side)):
            raise Refusal(f"{RESOURCE} cannot buy that level now.", RULE)
        if not self.cancel_with:
            turn.emit(MetaReadied(bout.dispute.id, side.seat, LEVEL_PRICE * self.buy_level))
        elif flaws := bout.flaws(side):
            turn.emit(MetaFlawCancelled(bout.dispute.id, side.seat, flaws[0], bout.source(side, self.cancel_with)))
        else:
            raise Refusal("There is no Flaw to cancel.", RULE)


class MetaReroll(Answer, tag="meta_reroll"):
    title = "Re-roll your MetaDuality, or stand"
    rule = RULE
    answers = ("meta_reroll",)
    source: Id = ""  # With none, they stand.

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        bout, side = _asked(chair)
        for source in bout.sources(side):
            chance = bout.chances(side, extra=bool(source.price))
            yield Offer(cls(source.key), source.to_reroll, cost=source.cost, odds=chance)
        yield Offer(cls(), f"Stand on {side.result}")

    def play(self, turn: Turn) -> None:
        bout, side = _asked(turn)
        if not self.source:
            turn.emit(MetaStood(bout.dispute.id, side.seat))
            return
        source = bout.source(side, self.source)
        face = turn.roll(side.sides)
        turn.emit(MetaRerolled(bout.dispute.id, side.seat, source, face, bout.best(face, side.result)))
