"""Proposing a change to the comic or a hero, and second thoughts about it (FS2, FS6, FS9)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Line, OptionalName, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import NotYours, Refusal
from rules.duality.styles.justice_club_2.changes import EFFECTS, ChangeDropped, on_the_sheet
from rules.duality.styles.justice_club_2.fanboy_support import check_odds
from rules.duality.styles.justice_club_2.state import COMIC, Chair, Change, SheetEffect, Table, Turn, target_name

MOST_OPEN = 20
BLAME_HELP = "Your own Editor or Writer die is then made worse, and Fanboy Support is spared."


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


class Propose(Move, tag="propose_change"):
    title = "Propose a change"
    table_wide = True
    rule = "FS2"
    by = "anyone"
    shelf = "common"
    summary: Annotated[Line, label("The change")]
    target: Annotated[Id, label("To", "A change to a hero rolls your Writer die; one to the comic, your Editor.")] = (
        COMIC
    )
    effect: Annotated[SheetEffect, label("On the hero's sheet", folded=True)] = "none"
    ability: Annotated[OptionalName, label("The new Ability, if any", folded=True)] = ""
    undoes: Annotated[Id, label("It undoes", folded=True)] = ""
    takes_blame: Annotated[bool, label("I take the blame if the fans hate it", BLAME_HELP, folded=True)] = False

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
        standing = [change for change in table.state.changes.values() if change.status == "in_effect"]
        if past := [Choice(c.id, c.summary) for c in standing if chair.allows(c.since < table.issue, "FS3")]:
            ask["undoes"] = [Choice("", "Nothing"), *past]
        if not chair.narrates:
            ask["takes_blame"] = None
        note = "Rewrite the comic, from the next Issue on. Everyone is asked, and dice settle any objection."
        yield Offer(cls("A new costume, with a cape", str(targets[0].value)), ask=ask, note=note)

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
            carried = any(
                c.stunt and c.target == self.target and c.status != "in_effect" for c in state.changes.values()
            )
            first = support.last_stunt < table.issue and not carried
            chair.require(first, "FS9", f"There has been a stunt for {name} in this Issue.")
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

    def weigh(self, chair: Chair) -> list[str]:
        return [
            f"If it is agreed, the fans judge it when the Issue ends: {check_odds(chair.table, self.change(chair))}."
        ]

    def play(self, turn: Turn) -> None:
        change = self.change(turn)
        turn.emit(ChangeProposed(change.id, change))


class ReviseChange(Move, tag="revise_change"):
    title = "Change your mind about a change"
    heading = "The changes that you proposed"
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
                words = f"{verb} the blame if the fans hate “{change.summary}”"
                yield Offer(cls(change.id, not change.takes_blame), words, note=BLAME_HELP * (not change.takes_blame))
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
