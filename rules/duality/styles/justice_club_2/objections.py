"""The table answers a proposal, and an objection is settled by the dice (FS2)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.core import odds
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import OptionalLine, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.duality.styles.justice_club_2.authors import author_die
from rules.duality.styles.justice_club_2.changes import ChangeDropped, on_the_sheet
from rules.duality.styles.justice_club_2.state import COMIC, Chair, Change, Table, Turn, target_name


@event("justice_club.change_answered")
class ChangeAnswered(Event):
    change: str
    seat: str
    objects: bool
    note: str
    by_default: bool = False

    def apply(self, table: Table) -> None:
        change = table.state.changes[self.change]
        change.awaited = [seat for seat in change.awaited if seat != self.seat]
        change.heard += [self.seat] * (not self.by_default)
        change.objectors += [self.seat] * self.objects

    def tell(self, table: Table) -> Card:
        verb = "objects to" if self.objects else "has no objection to"
        return Card(
            f"{table.name(self.seat)} {verb} “{table.state.changes[self.change].summary}”{quoted(self.note)}", "FS2"
        )


@event("justice_club.change_disputed")
class ChangeDisputed(Event):
    change: str
    dice: dict[str, Die]  # The proposer's is first.

    def apply(self, table: Table) -> None:
        for seat in self.dice:
            table.state.authors[seat].has_rolled = True

    def tell(self, table: Table) -> Card:
        change = table.state.changes[self.change]
        throws = [Throw(table.name(seat), [die]) for seat, die in self.dice.items()]
        best = "highest" if change.target == COMIC else "lowest"
        text = f"Dice settle the objection: {table.name(change.seat)} must roll {best} in {change.aspect}."
        return Card(text, "FS2", throws)


@event("justice_club.change_agreed")
class ChangeAgreed(Event):
    change: str

    def apply(self, table: Table) -> None:
        # Put last, so that the checks are made in the order agreed (FS5).
        agreed = table.state.changes[self.change] = table.state.changes.pop(self.change)
        agreed.status = "agreed"

    def tell(self, table: Table) -> Card:
        return Card(f"Agreed, from the next Issue: “{table.state.changes[self.change].summary}”", "FS3")


def _is_about_them(table: Table, change: Change, seat: str) -> bool:
    return change.target != COMIC and table.characters[change.target].seat == seat


def _awaited(table: Table, change: Change) -> list[str]:
    """Nobody on the bench is asked. Whoever holds the hero now must answer in person, even if it was handed on."""
    return [
        seat
        for seat in table.voices()
        if seat in change.awaited or (_is_about_them(table, change, seat) and seat not in (change.seat, *change.heard))
    ]


def _objectors(table: Table, change: Change) -> list[str]:
    """An objection goes to the bench with its player."""
    return [seat for seat in change.objectors if seat in table.voices()]


def decisions(table: Table) -> Iterator[Decision]:
    for change in table.state.changes.values():
        for seat in _awaited(table, change) if change.status == "proposed" else ():
            # Silence never agrees to a change that someone else would make to your hero.
            theirs = _is_about_them(table, change, seat)
            whose = target_name(table, change.target)
            yield Decision(
                kind="change",
                subject=change.id,
                step=int(seat not in change.awaited),
                seat=seat,
                prompt=f"{table.name(change.seat)} proposes, for {whose}: “{change.summary}”{on_the_sheet(change)}",
                rule="FS2",
                default=AnswerChange("lapse" if theirs else "agree"),
                default_text="the change lapses" if theirs else "no objection",
                carries_over=True,
            )


class AnswerChange(Answer, tag="answer_change"):
    title = "Answer the proposal"
    rule = "FS2"
    answers = ("change",)
    answer: Literal["agree", "object", "lapse"] = "agree"
    note: Annotated[OptionalLine, label("Why?")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, change = chair.table, chair.table.state.changes[chair.decision.subject]
        high = change.target == COMIC
        against = [odds.die(author_die(table, seat, change)) for seat in (*_objectors(table, change), chair.seat)]
        best = odds.kept(against, max if high else min)
        passes = odds.beats(odds.die(author_die(table, change.seat, change)), best, high=high).win
        yield Offer(cls(), "No objection")
        yield Offer(cls("object"), "Object", {"note": None}, odds=odds.Odds(1 - passes, goal="to stop it"))

    def play(self, turn: Turn) -> None:
        change = turn.table.state.changes[turn.decision.subject]
        if self.answer != "lapse":
            turn.emit(ChangeAnswered(change.id, turn.seat, self.answer == "object", self.note, turn.via == "default"))
        elif turn.via == "default":
            turn.emit(ChangeDropped(change.id, "lapses, since the hero's player did not answer", self.rule))
        else:
            raise Refusal("Either agree or object.", self.rule)


def decide_changes(turn: Turn) -> None:
    table = turn.table
    for change in list(table.state.changes.values()):
        if change.status != "proposed":
            continue
        if change.target != COMIC and not table.characters[change.target].in_play:
            turn.emit(ChangeDropped(change.id, f"lapses, since {table.name(change.target)} is not in play", "FS2"))
        elif not _awaited(table, change):
            won = not _objectors(table, change) or _dispute(turn, change)
            turn.emit(ChangeAgreed(change.id) if won else ChangeDropped(change.id, "falls to the objection", "FS2"))


def _dispute(turn: Turn, change: Change) -> bool:
    sides = {seat: author_die(turn.table, seat, change) for seat in (change.seat, *_objectors(turn.table, change))}
    dice = {seat: Die(die, turn.roll(die)) for seat, die in sides.items()}
    turn.emit(ChangeDisputed(change.id, dice))
    mine, *theirs = (die.face for die in dice.values())
    return mine > max(theirs) if change.target == COMIC else mine < min(theirs)
