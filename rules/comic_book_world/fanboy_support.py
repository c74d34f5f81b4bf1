"""Fanboy Support: the Narrator's marks and adjustments, and the end-of-Issue check (CB16, CB19)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.comic_book_world.settling import leant_on_theme
from rules.comic_book_world.state import Chair, Character, Marks, Table, Turn
from rules.common.characters import CharacterRetired
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, Reason, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, quoted, signed

MarkName = Literal["followed", "extraordinary", "strayed", "unheroic", "used"]
MARKS = {
    "followed": ("followed their Motivation or Personality", 1),
    "extraordinary": ("did something extraordinary", 1),
    "strayed": ("went against their Motivation or Personality", -1),
    "unheroic": ("did something villainous, selfish or unheroic", -1),
    "used": ("used their Theme or Gestalt", 0),
}


def a_hero(chair: Chair, id: str, rule: str) -> Character:
    if (hero := chair.character(id)).is_antagonist:
        raise Refusal(f"{hero.name} is a villain. Choose a hero.", rule)
    return hero


@event("comic_book_world.fanboy_marked")
class Marked(Event):
    character: str
    mark: MarkName
    worth: int
    post: str
    note: str

    def apply(self, table: Table) -> None:
        setattr(table.characters[self.character].sheet.marks, self.mark, True)

    def tell(self, table: Table) -> Card:
        hero, (words, _) = table.characters[self.character], MARKS[self.mark]
        worth = f" ({signed(self.worth)} Fanboy Support when the Issue ends)" if self.worth else ""
        worth = " (already counted in this Issue)" if getattr(hero.sheet.marks, self.mark) else worth
        return Card(f"The fans notice that {hero.name} {words}{worth}.{quoted(self.note)}", "CB16")


class Mark(Move, tag="mark"):
    title = "Mark a hero for the fans"
    rule = "CB16"
    by = "narrator"
    character: Annotated[Id, label("Hero")]
    mark: Annotated[MarkName, label("What did the fans see?")] = "followed"
    note: Annotated[OptionalLine, label("Note (optional)")] = ""
    post: Id = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if heroes := chair.table.heroes():
            marks = [
                Choice(mark, f"{signed(change)}: {words}" if change else f"In a post, {words}")
                for mark, (words, change) in MARKS.items()
            ]
            ask = {"character": characters(heroes), "mark": marks, "note": None}
            yield Offer(
                cls(heroes[0].id), ask=ask, note="Marks move Fanboy Support when the Issue ends. Each kind counts once."
            )

    def play(self, turn: Turn) -> None:
        hero, (_, worth) = a_hero(turn, self.character, self.rule), MARKS[self.mark]
        turn.emit(Marked(hero.id, self.mark, worth, self.post, self.note))


def _unchanged(hero: Character) -> int:
    return 0 if hero.sheet.marks.changed else hero.sheet.unchanged + 1


def lines(table: Table, hero: Character) -> list[tuple[str, int]]:
    """The lines of the check that would count if the Issue ended now."""
    marks, unchanged = hero.sheet.marks, _unchanged(hero)
    found = [line for mark, line in MARKS.items() if line[1] and getattr(marks, mark)]
    if not marks.used and not any(hero.id in leant_on_theme(bidding) for bidding in table.state.biddings.values()):
        found.append(("used neither Theme nor Gestalt", -1))
    if unchanged and unchanged % table.options.patience == 0:
        found.append((f"has gone {counted(unchanged, 'Issue')} with no lasting change", -1))
    return found


@event("comic_book_world.fanboy_checked")
class FanboyChecked(Event):
    character: str
    lines: list[tuple[str, int]]
    before: int
    after: int
    unchanged: int

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.support, sheet.unchanged, sheet.marks = self.after, self.unchanged, Marks()

    def tell(self, table: Table) -> Card:
        why = listed(f"{words} ({signed(change)})" for words, change in self.lines)
        result = f"stays at {self.after}" if self.after == self.before else f"goes from {self.before} to {self.after}"
        who = f", who {why}" if self.lines else ""
        return Card(f"Fanboy Support check for {table.name(self.character)}{who}: Support {result}.", "CB16")


@event("comic_book_world.fanboy_check_skipped")
class CheckSkipped(Event):
    character: str

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.marks = Marks(changed=sheet.marks.changed)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} is benched, and faces no Fanboy Support check.", "CB16")


@event("comic_book_world.fanboy_written_out")
class WrittenOut(CharacterRetired):
    pass


def _check(table: Table, hero: Character) -> FanboyChecked:
    counting, support = lines(table, hero), hero.sheet.support
    return FanboyChecked(hero.id, counting, support, max(0, support + sum(n for _, n in counting)), _unchanged(hero))


def preview(table: Table) -> Iterator[str]:
    for hero in table.heroes():
        check = _check(table, hero)
        yield check.tell(table).text + ("" if check.after else f" {hero.name} will be written out.")
    for villain in table.antagonists():
        if not villain.sheet.support:
            yield f"{villain.name} has no Fanboy Support, and will be written out."


def make_checks(turn: Turn) -> None:
    table = turn.table
    for hero in table.characters.values():
        if hero.status == "approved" and not hero.is_antagonist:
            turn.emit(CheckSkipped(hero.id) if hero.benched else _check(table, hero))
    for character in table.heroes() + table.antagonists():
        if not character.sheet.support:
            turn.emit(WrittenOut(character.id, "has no Fanboy Support left, and is written out of the comic", "CB19"))


@event("comic_book_world.support_adjusted")
class SupportAdjusted(Event):
    character: str
    before: int
    after: int
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.support = self.after

    def tell(self, table: Table) -> Card:
        whose = f"{table.name(self.character)}’s Fanboy Support"
        return Card(f"The Narrator moves {whose} from {self.before} to {self.after}.{quoted(self.reason)}", "CB19")


class AdjustSupport(Move, tag="adjust_support"):
    title = "Adjust Fanboy Support"
    rule = "CB19"
    by = "narrator"
    shelf = "desk"
    character: Annotated[Id, label("Character")]
    change: Annotated[int, between(-99, 99), label("By", "A negative number takes Support away.")]
    reason: Reason

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if some := chair.table.heroes() + chair.table.antagonists():
            choices = [Choice(c.id, f"{c.name} (now {c.sheet.support})") for c in some]
            ask = {"character": choices, "change": None, "reason": None}
            yield Offer(cls(some[0].id, 1, "The letters page cannot get enough"), ask=ask)

    def play(self, turn: Turn) -> None:
        before = turn.character(self.character).sheet.support
        if (after := max(0, before + self.change)) == before:
            raise Refusal(f"That would leave it at {before}.", self.rule)
        turn.emit(SupportAdjusted(self.character, before, after, self.reason))
