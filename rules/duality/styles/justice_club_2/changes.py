"""Proposing a change to the comic or a hero, objecting to it, and its taking effect (FS2, FS3)."""

from collections.abc import Iterator
from functools import reduce
from typing import Annotated, Literal

from rules.core import odds
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Choice, Id, Line, OptionalLine, OptionalName, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import NotYours, Refusal
from rules.core.words import quoted
from rules.duality.aspects import shift_for_good
from rules.duality.experience import deliver
from rules.duality.state import Purchase
from rules.duality.styles.justice_club_2.authors import seat_authors
from rules.duality.styles.justice_club_2.state import COMIC, Chair, Change, SheetEffect, Table, Turn, target_name

MOST_OPEN = 20
# Changes stay to be undone: all of the last Issue's, and this many older ones whose check failed.
REMEMBERED_FAILURES = 10
EFFECTS = {
    "none": "Nothing",
    "ability": "A new Ability",
    "duality_up": "The whole Duality a die bigger",
    "duality_down": "The whole Duality a die smaller",
    "power_up": "Power a die bigger",
    "power_down": "Power a die smaller",
    "karma_up": "Karma a die bigger",
    "karma_down": "Karma a die smaller",
}


@event("justice_club.change_proposed")
class ChangeProposed(Event):
    id: str
    change: Change

    def apply(self, table: Table) -> None:
        table.state.changes[self.id] = self.change
        if self.change.stunt:
            table.state.support[self.change.target].last_stunt = table.issue

    def tell(self, table: Table) -> Card:
        change = self.change
        what = (
            "a publicity stunt for"
            if change.stunt
            else f"{'an' if change.target == COMIC else 'a'} {change.aspect} change to"
        )
        text = f"{table.name(change.seat)} proposes {what} {target_name(table, change.target)}: “{change.summary}”"
        return Card(text + on_the_sheet(change), "FS9" if change.stunt else "FS2")


def on_the_sheet(change: Change) -> str:
    return "" if change.effect == "none" else f" On the sheet: {change.ability or EFFECTS[change.effect]}."


@event("justice_club.change_answered")
class ChangeAnswered(Event):
    change: str
    seat: str
    objects: bool
    note: str

    def apply(self, table: Table) -> None:
        change = table.state.changes[self.change]
        change.awaited.remove(self.seat)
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
        return Card(f"The objection is settled in {change.aspect}, which the proposer must win.", "FS2", throws)


@event("justice_club.change_agreed")
class ChangeAgreed(Event):
    change: str

    def apply(self, table: Table) -> None:
        # Put last, so that the checks are made in the order agreed (FS5).
        agreed = table.state.changes[self.change] = table.state.changes.pop(self.change)
        agreed.status = "agreed"

    def tell(self, table: Table) -> Card:
        return Card(f"Agreed, from the next Issue: “{table.state.changes[self.change].summary}”", "FS3")


@event("justice_club.change_dropped")
class ChangeDropped(Event):
    change: str
    why: str
    rule: str
    quiet: bool = False

    def apply(self, table: Table) -> None:
        del table.state.changes[self.change]

    def tell(self, table: Table) -> Card:
        return Card(f"“{table.state.changes[self.change].summary}” {self.why}.", self.rule, quiet=self.quiet)


@event("justice_club.change_took_effect")
class ChangeTookEffect(Event):
    change: str

    def apply(self, table: Table) -> None:
        change = table.state.changes[self.change]
        change.status, change.since = "in_effect", table.issue
        table.state.changes.pop(change.undoes, None)

    def tell(self, table: Table) -> Card:
        return Card(f"From this Issue on: “{table.state.changes[self.change].summary}”", "FS3")


@event("justice_club.blame_chosen")
class BlameChosen(Event):
    change: str
    takes_blame: bool

    def apply(self, table: Table) -> None:
        table.state.changes[self.change].takes_blame = self.takes_blame

    def tell(self, table: Table) -> Card:
        change = table.state.changes[self.change]
        will = "will" if self.takes_blame else "will not"
        return Card(f"{table.name(change.seat)} {will} take the blame if the fans hate “{change.summary}”", "FS6")


def author_die(table: Table, seat: str, change: Change) -> int:
    author = table.state.authors[seat]
    return author.editor if change.target == COMIC else author.writer


class Propose(Move, tag="propose_change"):
    title = "Propose a change"
    rule = "FS2"
    by = "anyone"
    summary: Annotated[Line, label("The change")]
    target: Annotated[Id, label("To")] = COMIC
    effect: Annotated[SheetEffect, label("On the hero's sheet", folded=True)] = "none"
    ability: Annotated[OptionalName, label("The new Ability, if any", folded=True)] = ""
    undoes: Annotated[Id, label("It undoes", folded=True)] = ""
    takes_blame: Annotated[bool, label("If the fans hate it, my own Editor or Writer takes the blame")] = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, targets, refusals = chair.table, [], []
        heroes = sorted(table.heroes(), key=lambda hero: hero.seat != chair.seat)
        for choice in [*characters(heroes), Choice(COMIC, "The whole comic")]:
            try:
                stunt = cls("…", str(choice.value)).change(chair).stunt
                targets.append(Choice(choice.value, choice.label + " (a publicity stunt)" * stunt))
            except Refusal as refusal:
                refusals.append(refusal)
        if not targets:
            raise refusals[-1]
        ask = {
            "summary": None,
            "target": targets,
            "effect": [Choice(*pair) for pair in EFFECTS.items()],
            "ability": None,
        }
        if past := [Choice(c.id, c.summary) for c in table.state.changes.values() if c.status == "in_effect"]:
            ask["undoes"] = [Choice("", "Nothing"), *past]
        if not chair.narrates:
            ask["takes_blame"] = None
        yield Offer(cls("A new costume, with a cape", str(targets[0].value)), ask=ask)

    def change(self, chair: Chair) -> Change:
        table, state = chair.table, chair.table.state
        if self.target != COMIC and chair.character(self.target).is_antagonist:
            raise Refusal("A Writer change names one of the heroes.", self.rule)
        if chair.seat not in table.voices() or state.cancelled:
            raise Refusal("Changes are proposed by those with a hero in a comic that is still running.", self.rule)
        if sum(change.status != "in_effect" for change in state.changes.values()) >= MOST_OPEN:
            raise Refusal(f"At most {MOST_OPEN} changes can be under way in one Issue.")
        effect: SheetEffect = "ability" if self.ability and self.effect == "none" else self.effect
        if effect != "none" and self.target == COMIC:
            raise Refusal("Only a change to one hero can alter a sheet.", self.rule)
        if (effect == "ability") != bool(self.ability):
            raise Refusal("Name the new Ability, and choose no other effect with it.", self.rule)
        if self.takes_blame and chair.narrates:
            raise Refusal("The Narrator cannot take the blame.", "FS6")
        if self.undoes:
            old = state.changes.get(self.undoes)
            if old is None or old.status != "in_effect" or old.target != self.target:
                raise Refusal("It can only undo a change that is in effect for that same hero, or the comic.", "FS7")
            chair.require(old.since < table.issue, "FS3", "A change stands unaltered for its first Issue.")
        support, name = state.support[self.target], target_name(table, self.target)
        if support.danger_since:
            resting = table.issue <= support.danger_since + 1
            chair.require(not resting, "FS9", f"With {name} in danger, no change may be proposed in this Issue.")
            chair.require(support.last_stunt < table.issue, "FS9", f"There has been a stunt for {name} in this Issue.")
        others = [seat for seat in table.voices() if seat != chair.seat]
        return Change(
            table.new_id("ch"),
            chair.seat,
            self.target,
            self.summary,
            effect,
            self.ability,
            self.undoes,
            self.takes_blame,
            stunt=bool(support.danger_since),
            awaited=others,
        )

    def play(self, turn: Turn) -> None:
        change = self.change(turn)
        turn.emit(ChangeProposed(change.id, change))


def _is_about_them(table: Table, change: Change, seat: str) -> bool:
    return change.target != COMIC and table.characters[change.target].seat == seat


def _awaited(table: Table, change: Change) -> list[str]:
    """A player who has been benched meanwhile has no objection to make."""
    return [seat for seat in change.awaited if seat in table.voices()]


def decisions(table: Table) -> Iterator[Decision]:
    for change in table.state.changes.values():
        for seat in _awaited(table, change) if change.status == "proposed" else ():
            # Silence never agrees to a change that someone else would make to your hero.
            theirs = _is_about_them(table, change, seat)
            whose = target_name(table, change.target)
            yield Decision(
                kind="change",
                subject=change.id,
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
        against = [odds.die(author_die(table, seat, change)) for seat in (*change.objectors, chair.seat)]
        best = reduce(lambda a, b: odds.combine(a, b, max if high else min), against)
        passes = odds.beats(odds.die(author_die(table, change.seat, change)), best, high=high).win
        yield Offer(cls(), "No objection")
        yield Offer(cls("object"), "Object", {"note": None}, odds=odds.Odds(1 - passes, goal="to stop it"))

    def play(self, turn: Turn) -> None:
        change = turn.table.state.changes[turn.decision.subject]
        if self.answer != "lapse":
            turn.emit(ChangeAnswered(change.id, turn.seat, self.answer == "object", self.note))
        elif turn.via == "default":
            turn.emit(ChangeDropped(change.id, "lapses, since the hero's player did not answer", self.rule))
        else:
            raise Refusal("Either agree or object.", self.rule)


class ReviseChange(Move, tag="revise_change"):
    title = "Change your mind about a change"
    rule = "FS6"
    by = "anyone"
    change: Id
    takes_blame: bool = False
    withdraw: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for change in chair.table.state.changes.values():
            if change.seat == chair.seat and change.status in ("proposed", "agreed") and not chair.narrates:
                verb = "Do not take" if change.takes_blame else "Take"
                yield Offer(
                    cls(change.id, not change.takes_blame), f"{verb} the blame if the fans hate “{change.summary}”"
                )
            if change.seat == chair.seat and change.status == "proposed":
                yield Offer(cls(change.id, withdraw=True), f"Withdraw “{change.summary}”")

    def play(self, turn: Turn) -> None:
        change = turn.table.state.changes.get(self.change)
        if change is None or change.seat != turn.seat or change.status == "in_effect":
            raise NotYours("That is not a change of yours that is still under way.", self.rule)
        if self.withdraw and change.status == "agreed":
            raise Refusal("An agreed change gets its check.", "FS5")
        if self.withdraw:
            turn.emit(ChangeDropped(change.id, "is withdrawn", "FS2"))
        elif turn.narrates:
            raise Refusal("The Narrator cannot take the blame.", self.rule)
        else:
            turn.emit(BlameChosen(change.id, self.takes_blame))


def decide_changes(turn: Turn) -> None:
    table = turn.table
    seat_authors(turn)
    for change in list(table.state.changes.values()):
        if change.status != "proposed":
            continue
        if change.target != COMIC and not table.characters[change.target].in_play:
            turn.emit(ChangeDropped(change.id, f"lapses, since {table.name(change.target)} is not in play", "FS2"))
        elif not _awaited(table, change):
            won = not change.objectors or _dispute(turn, change)
            turn.emit(ChangeAgreed(change.id) if won else ChangeDropped(change.id, "is voted down", "FS2"))


def _dispute(turn: Turn, change: Change) -> bool:
    sides = {seat: author_die(turn.table, seat, change) for seat in (change.seat, *change.objectors)}
    dice = {seat: Die(die, turn.roll(die)) for seat, die in sides.items()}
    turn.emit(ChangeDisputed(change.id, dice))
    mine, *theirs = (die.face for die in dice.values())
    return mine > max(theirs) if change.target == COMIC else mine < min(theirs)


def bring_into_effect(turn: Turn) -> None:
    changes = turn.table.state.changes
    old = [change for change in changes.values() if change.status == "in_effect"]
    remembered = [change for change in old if change.failed][-REMEMBERED_FAILURES:]
    for change in old:
        if change not in remembered and not any(other.undoes == change.id for other in changes.values()):
            turn.emit(ChangeDropped(change.id, "passes into continuity", "FS3", quiet=True))
    for change in [change for change in changes.values() if change.status == "checked"]:
        turn.emit(ChangeTookEffect(change.id))
        if change.effect != "none":
            _alter_sheet(turn, change)


def _alter_sheet(turn: Turn, change: Change) -> None:
    hero = turn.table.characters[change.target]
    what, _, way = change.effect.partition("_")
    if what != "ability":
        aspect, steps = "Karma" if what == "karma" else "Power", 1 if way == "up" else -1
        shift_for_good(turn, hero, aspect, steps, "as agreed", "FS3", whole=what == "duality")
    elif change.ability not in hero.sheet.abilities:
        deliver(turn, Purchase(hero.id, "ability", change.ability))
