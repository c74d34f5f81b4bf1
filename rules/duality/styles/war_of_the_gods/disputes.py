"""With no Narrator, the Gods' own dice settle the players' disagreements (WG12, DU21)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Literal

from rules.core import odds
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Id, Line, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.core.words import sentence
from rules.duality.aspects import die_now
from rules.duality.state import Chair, Table, Turn, style_of
from rules.duality.styles.war_of_the_gods.gods import ASPECTS
from rules.duality.styles.war_of_the_gods.state import WRATH, Dispute, has_narrator, heavens


@event("war_of_the_gods.dispute_raised")
class DisputeRaised(Event):
    id: str
    dispute: Dispute

    def apply(self, table: Table) -> None:
        heavens(table).disputes[self.id] = self.dispute

    def tell(self, table: Table) -> Card:
        dispute = self.dispute
        who = f"{table.name(dispute.challenger)} disputes with {table.name(dispute.opponent)} in {dispute.aspect}"
        return Card(f"{who}: {sentence(dispute.claim)}", "WG12")


class Argued(Event):
    dispute: str
    aspect: str
    winner: str
    dice: dict[str, list[Die]]

    def throws(self, table: Table) -> list[Throw]:
        return [Throw(table.name(god), dice) for god, dice in self.dice.items()]


@event("war_of_the_gods.dispute_aspect_settled")
class AspectSettled(Argued):
    def tell(self, table: Table) -> Card:
        text = f"{table.name(self.winner)} wins in Wrath, so the dispute is settled in {self.aspect}."
        return Card(text, "WG12", self.throws(table))


@event("war_of_the_gods.dispute_settled")
class DisputeSettled(Argued):
    def apply(self, table: Table) -> None:
        del heavens(table).disputes[self.dispute]

    def tell(self, table: Table) -> Card:
        dispute = heavens(table).disputes[self.dispute]
        how = f"wins the dispute in {self.aspect}" if self.dice else "wins the dispute unopposed"
        verdict = "stands" if self.winner == dispute.challenger else "falls"
        return Card(f"{table.name(self.winner)} {how}, and “{dispute.claim}” {verdict}.", "WG12", self.throws(table))


def _sides(table: Table, gods: tuple[str, str], aspect: str) -> list[int]:
    return [die_now(table, table.characters[god], aspect, None) for god in gods]


def _chance(table: Table, gods: tuple[str, str], aspect: str) -> Fraction:
    """The first God's, with ties rolled again."""
    mine, theirs = map(odds.die, _sides(table, gods, aspect))
    once = odds.beats(mine, theirs, high=aspect == WRATH)
    return once.win / (1 - once.tie)


def _argue(turn: Turn, gods: tuple[str, str], aspect: str) -> tuple[str, dict[str, list[Die]]]:
    dice: dict[str, list[Die]] = {god: [] for god in gods}
    sides = _sides(turn.table, gods, aspect)
    while True:
        first, second = faces = [turn.roll(die) for die in sides]
        for god, die, face in zip(gods, sides, faces, strict=True):
            dice[god].append(Die(die, face, kept=first != second))
        if first != second:
            return gods[(first > second) != (aspect == WRATH)], dice


def decisions(table: Table) -> Iterator[Decision]:
    for id, dispute in heavens(table).disputes.items():
        yield Decision(
            kind="dispute",
            subject=id,
            seat=table.characters[dispute.opponent].seat,
            character=dispute.opponent,
            prompt=f"{table.name(dispute.challenger)} claims: {sentence(dispute.claim)}",
            rule="WG12",
            default=AnswerDispute(),
            default_text=f"it is rolled for in {dispute.aspect}",
        )


class RaiseDispute(Move, tag="dispute"):
    title = "Settle a dispute by dice"
    rule = "WG12"
    character: Id
    claim: Annotated[Line, label("What do you claim?", "About the story or the rules. It moves no Faith.")]
    against: Annotated[Id, label("Who disagrees?")]
    aspect: Annotated[Id, label("Aspect")] = WRATH

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for god in () if has_narrator(chair.table) else chair.mine():
            if others := [other for other in chair.table.heroes() if other.seat != chair.seat]:
                move = cls(god.id, "The moon was my idea", others[0].id)
                move.dispute(chair)
                yield Offer(move, ask={"claim": None, "against": characters(others), "aspect": ASPECTS})

    def dispute(self, chair: Chair) -> Dispute:
        god, other = chair.own(self.character), chair.character(self.against)
        style_of(chair.table).duality(self.aspect)
        if has_narrator(chair.table):
            raise Refusal("This campaign has a Narrator to settle that.", self.rule)
        if other.seat == chair.seat:
            raise Refusal("Choose another player's God.", self.rule)
        if any(dispute.challenger == god.id for dispute in heavens(chair.table).disputes.values()):
            raise Refusal(f"{god.name}’s last dispute must be settled first.", self.rule)
        return Dispute(god.id, other.id, self.claim, self.aspect)

    def weigh(self, chair: Chair) -> list[str]:
        dispute = self.dispute(chair)
        return [f"In {self.aspect}: {Odds(_chance(chair.table, (dispute.challenger, dispute.opponent), self.aspect))}."]

    def play(self, turn: Turn) -> None:
        turn.emit(DisputeRaised(turn.table.new_id("d"), self.dispute(turn)))


class AnswerDispute(Answer, tag="answer_dispute"):
    title = "Answer a dispute"
    rule = "WG12"
    answers = ("dispute",)
    answer: Literal["roll", "other_aspect", "concede"] = "roll"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, dispute = chair.table, heavens(chair.table).disputes[chair.decision.subject]
        gods, other = (dispute.opponent, dispute.challenger), style_of(table).opposite(dispute.aspect)
        as_named, insisting = _chance(table, gods, dispute.aspect), _chance(table, gods, WRATH)
        yield Offer(cls(), f"Roll for it in {dispute.aspect}", odds=Odds(as_named))
        overall = Odds(insisting * _chance(table, gods, other) + (1 - insisting) * as_named)
        note = "A roll in Wrath first decides which Aspect applies."
        yield Offer(cls("other_aspect"), f"Insist on {other}", odds=overall, note=note)
        yield Offer(cls("concede"), "Concede")

    def play(self, turn: Turn) -> None:
        id = turn.decision.subject
        dispute = heavens(turn.table).disputes[id]
        gods, aspect = (dispute.challenger, dispute.opponent), dispute.aspect
        if self.answer == "other_aspect":
            winner, dice = _argue(turn, gods, WRATH)
            aspect = aspect if winner == dispute.challenger else style_of(turn.table).opposite(aspect)
            turn.emit(AspectSettled(id, aspect, winner, dice))
        winner, dice = (dispute.challenger, {}) if self.answer == "concede" else _argue(turn, gods, aspect)
        turn.emit(DisputeSettled(id, aspect, winner, dice))
