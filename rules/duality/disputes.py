"""A disagreement between two people at the table, settled by MetaDuality (DU21)."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Annotated, Literal

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Line, label, plain
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed
from rules.duality import dispute_dice, meta_duality
from rules.duality.dispute_dice import Bout
from rules.duality.meta_duality import RULE, aspects, check_voice
from rules.duality.state import Chair, Dispute, Side, Table, Turn

MOST_OPEN = 5


@event("duality.meta_disputed")
class DisputeRaised(Event):
    id: str
    dispute: Dispute

    def apply(self, table: Table) -> None:
        table.state.meta.disputes[self.id] = self.dispute

    def tell(self, table: Table) -> Card:
        first, second = (table.name(side.seat) for side in self.dispute.sides)
        return Card(
            f"{first} disagrees with {second}, as a matter of {self.dispute.aspect}: “{self.dispute.claim}”", RULE
        )


@event("duality.meta_answered")
class DisputeAnswered(Event):
    dispute: str
    seat: str
    disputes_aspect: bool

    def apply(self, table: Table) -> None:
        dispute = table.state.meta.disputes[self.dispute]
        dispute.asked.remove(self.seat)
        dispute.aspect_disputed = self.disputes_aspect

    def tell(self, table: Table) -> Card:
        aspect = f", and denies that it is a matter of {table.state.meta.disputes[self.dispute].aspect}"
        return Card(f"{table.name(self.seat)} will roll for it{aspect * self.disputes_aspect}.", RULE)


@event("duality.meta_side_taken")
class SideTaken(Event):
    dispute: str
    seat: str
    backs: str

    def apply(self, table: Table) -> None:
        dispute = table.state.meta.disputes[self.dispute]
        dispute.asked.remove(self.seat)
        if self.backs:
            dispute.side(self.backs).backers.append(self.seat)

    def tell(self, table: Table) -> Card:
        return Card(
            f"{table.name(self.seat)} {f'backs {table.name(self.backs)}' if self.backs else 'stays out of it'}.", RULE
        )


@event("duality.meta_stage_reached")
class StageReached(Event):
    dispute: str
    stage: Literal["aspect", "claim"]
    aspect: str

    def apply(self, table: Table) -> None:
        dispute = table.state.meta.disputes[self.dispute]
        dispute.stage, dispute.aspect = self.stage, self.aspect
        dispute.sides = [Side(side.seat, side.backers) for side in dispute.sides]

    def tell(self, table: Table) -> Card:
        if self.stage == "aspect":
            return Card("The first roll settles only which Aspect applies.", RULE)
        return Card(
            f"It is a matter of {self.aspect}.", RULE, quiet=table.state.meta.disputes[self.dispute].stage == "open"
        )


@event("duality.meta_tied")
class DisputeTied(Event):
    dispute: str

    def apply(self, table: Table) -> None:
        dispute = table.state.meta.disputes[self.dispute]
        dispute.step += 1
        for side in dispute.sides:
            side.sides, side.result, side.stood = 0, 0, False

    def tell(self, table: Table) -> Card:
        return Card("A tie settles nothing, so both roll again.", RULE)


@event("duality.meta_settled")
class DisputeSettled(Event):
    dispute: str
    winner: str
    rolled: bool

    def apply(self, table: Table) -> None:
        del table.state.meta.disputes[self.dispute]

    def tell(self, table: Table) -> Card:
        dispute = table.state.meta.disputes[self.dispute]
        loser = dispute.against(dispute.side(self.winner)).seat
        how = f"{table.name(self.winner)} wins" if self.rolled else f"{table.name(loser)} gives way"
        return Card(
            f"{how}, so “{dispute.claim}” {'stands' if self.winner == dispute.sides[0].seat else 'falls'}.", RULE
        )


def _other_aspect(chair: Chair, dispute: Dispute) -> str:
    return next(aspect for aspect in aspects(chair) if aspect != dispute.aspect)


def follow(turn: Turn) -> None:
    meta_duality.seat_holders(turn)
    for dispute in list(turn.table.state.meta.disputes.values()):
        if dispute.stage != "open":
            _fight(turn, Bout.now(turn, dispute))
        elif not dispute.asked:
            turn.emit(StageReached(dispute.id, "aspect" if dispute.aspect_disputed else "claim", dispute.aspect))


def _fight(turn: Turn, bout: Bout) -> None:
    dispute = bout.dispute
    if bout.unready() or bout.rerolling():
        return
    if not dispute.sides[0].result:
        dispute_dice.let_dice_fall(turn, bout)
    elif (winner := bout.leader()) is None:
        turn.emit(DisputeTied(dispute.id))
    elif dispute.stage == "aspect":
        aspect = dispute.aspect if winner is dispute.sides[0] else _other_aspect(turn, dispute)
        turn.emit(StageReached(dispute.id, "claim", aspect))
    else:
        turn.emit(DisputeSettled(dispute.id, winner.seat, rolled=True))


def decisions(chair: Chair) -> Iterator[Decision]:
    table = chair.table
    for dispute in table.state.meta.disputes.values():
        first, second = (table.name(side.seat) for side in dispute.sides)
        for seat in dispute.asked:
            opposed = seat == dispute.sides[1].seat
            yield Decision(
                kind="meta_answer" if opposed else "meta_side",
                subject=dispute.id,
                seat=seat,
                prompt=f"Settle a disagreement with {first}, who says: “{dispute.claim}”"
                if opposed
                else f"Take a side? Against {second}, {first} says: “{dispute.claim}”",
                rule=RULE,
                default=AnswerDispute() if opposed else TakeSide(),
                default_text="the dice settle it" if opposed else "staying out of it",
            )
        if dispute.stage != "open":
            yield from dispute_dice.decisions(Bout.now(chair, dispute))


class RaiseDispute(Move, tag="meta_dispute"):
    title = "Settle a disagreement by dice"
    table_wide = True
    rule = RULE
    by = "anyone"
    claim: Annotated[Line, label("What you say")]
    against: Annotated[Id, label("Who disagrees")]
    aspect: Annotated[Id, label("It is a matter of")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table = chair.table
        others = [Choice(seat, table.name(seat)) for seat in table.voices() if seat != chair.seat]
        if meta_duality.in_use(table) and others:
            check_voice(chair, chair.seat)
            move = cls("The rope was already tied on", str(others[0].value), aspects(chair)[0])
            move.dispute(chair)
            high, low = aspects(chair)
            note = f"You and they roll your own dice, not your characters': high in {high}, or low in {low}."
            yield Offer(move, ask={"claim": None, "against": others, "aspect": plain([high, low])}, note=note)

    def dispute(self, chair: Chair) -> Dispute:
        table = chair.table
        check_voice(chair, chair.seat)
        check_voice(chair, self.against)
        if self.against == chair.seat or self.aspect not in aspects(chair):
            raise Refusal(f"Choose someone else to disagree with, in {listed(aspects(chair), 'or')}.", RULE)
        if len(table.state.meta.disputes) >= MOST_OPEN:
            raise Refusal(f"At most {MOST_OPEN} disputes can be open at once.")
        everyone = [seat for seat in table.voices() if seat != chair.seat]
        asked = everyone if meta_duality.has(table, "team_up") else [self.against]
        return Dispute(table.new_id("md"), self.claim, self.aspect, [Side(chair.seat), Side(self.against)], asked)

    def weigh(self, chair: Chair) -> list[str]:
        bout = Bout.now(chair, self.dispute(chair))
        mine, theirs = bout.dispute.sides
        return [f"Your d{bout.die(mine)} against their d{bout.die(theirs)}: {bout.chances(mine)}."]

    def play(self, turn: Turn) -> None:
        dispute = self.dispute(turn)
        turn.emit(DisputeRaised(dispute.id, dispute))


class AnswerDispute(Answer, tag="meta_answer"):
    title = "Answer the dispute"
    rule = RULE
    answers = ("meta_answer",)
    answer: Literal["roll", "other_aspect", "give_way"] = "roll"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        dispute = chair.table.state.meta.disputes[chair.decision.subject]
        side, high = dispute.sides[1], aspects(chair)[0]
        yield Offer(cls(), f"Roll for it in {dispute.aspect}", odds=Bout.now(chair, dispute).chances(side))
        other, odds = _other_aspect(chair, dispute), Bout(chair, dispute, high).chances(side)
        note = f"A roll in {high} settles that first, and then you roll for the claim."
        yield Offer(cls("other_aspect"), f"Say that it is a matter of {other}", odds=odds, note=note)
        yield Offer(cls("give_way"), "Give way")

    def play(self, turn: Turn) -> None:
        dispute = turn.table.state.meta.disputes[turn.decision.subject]
        if self.answer == "give_way":
            turn.emit(DisputeSettled(dispute.id, dispute.sides[0].seat, rolled=False))
        else:
            turn.emit(DisputeAnswered(dispute.id, turn.seat, self.answer == "other_aspect"))


class TakeSide(Answer, tag="meta_side"):
    title = "Take a side"
    rule = RULE
    answers = ("meta_side",)
    backs: Id = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        dispute = chair.table.state.meta.disputes[chair.decision.subject]
        for seat in (side.seat for side in dispute.sides):
            supposed = deepcopy(dispute)
            supposed.side(seat).backers.append(chair.seat)
            odds = Bout.now(chair, supposed).chances(supposed.side(seat))._replace(goal="for them to win")
            yield Offer(cls(seat), f"Back {chair.table.name(seat)}", odds=odds)
        yield Offer(cls(), "Stay out of it", note=f"Backing helps only with rolls in {aspects(chair)[0]}.")

    def play(self, turn: Turn) -> None:
        dispute = turn.table.state.meta.disputes[turn.decision.subject]
        if self.backs not in ("", *(side.seat for side in dispute.sides)):
            raise Refusal("Back one of the two who disagree, or stay out of it.", RULE)
        turn.emit(SideTaken(dispute.id, turn.seat, self.backs))


MOVES: tuple[type[Move], ...] = (
    RaiseDispute,
    AnswerDispute,
    TakeSide,
    dispute_dice.MetaRoll,
    dispute_dice.MetaReroll,
)
