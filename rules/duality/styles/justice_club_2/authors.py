"""Editor / Writer, the MetaDuality that each person at the table holds (FS1)."""

from collections.abc import Iterator

from rules.core.events import Card, Event, event
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.duality.style import LADDER, on_ladder, step
from rules.duality.styles.justice_club_2.state import COMIC, Author, Chair, Change, Table, Turn, first_die


@event("justice_club.author_seated")
class AuthorSeated(Event):
    seat: str
    die: int

    def apply(self, table: Table) -> None:
        table.state.authors[self.seat] = Author(self.die, self.die)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.seat)} starts at d{self.die} in Editor / Writer.", "FS1", quiet=True)


@event("justice_club.author_shifted")
class AuthorShifted(Event):
    seat: str
    editor: int
    writer: int
    blamed: bool

    def apply(self, table: Table) -> None:
        author = table.state.authors[self.seat]
        author.editor, author.writer = self.editor, self.writer
        author.has_moved |= not self.blamed

    def tell(self, table: Table) -> Card:
        how = "takes the blame, and is now" if self.blamed else "moves to"
        text = f"{table.name(self.seat)} {how} Editor d{self.editor}, Writer d{self.writer}."
        return Card(text, "FS6" if self.blamed else "FS1")


@event("justice_club.authors_rested")
class AuthorsRested(Event):
    new_issue: bool

    def apply(self, table: Table) -> None:
        for author in table.state.authors.values():
            author.has_moved = author.has_rolled = False
            author.substitutions = [] if self.new_issue else author.substitutions

    def tell(self, table: Table) -> Card:
        return Card("Everyone may move their Editor / Writer again.", "FS1", quiet=True)


def author_die(table: Table, seat: str, change: Change) -> int:
    author = table.state.authors[seat]
    return author.editor if change.target == COMIC else author.writer


def seat_authors(turn: Turn) -> None:
    for seat in turn.table.seats:
        if seat not in turn.table.state.authors:
            turn.emit(AuthorSeated(seat, first_die(seat)))


class MoveAuthor(Move, tag="move_editor_writer"):
    title = "Move your Editor / Writer"
    heading = "Move your Editor and Writer dice"
    rule = "FS1"
    by = "anyone"
    bigger: bool

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        author = cls.check(chair)
        note = (
            f"Your own dice are Editor d{author.editor} and Writer d{author.writer}, and you may move them once before "
            "a game. Bigger is better for changing the comic (Editor), and smaller for changing a hero (Writer)."
        )
        for steps in (1, -1):
            if on_ladder(LADDER, author.editor, steps) and on_ladder(LADDER, author.writer, steps):
                editor, writer = step(LADDER, author.editor, steps), step(LADDER, author.writer, steps)
                yield Offer(cls(steps > 0), f"Move to Editor d{editor}, Writer d{writer}", note=note)

    @classmethod
    def check(cls, chair: Chair) -> Author:
        author = chair.table.state.authors.get(chair.seat) or Author(first_die(chair.seat), first_die(chair.seat))
        begun = author.has_rolled or any(
            c.sheet.has_rolled for c in (chair.table.heroes() if chair.narrates else chair.mine())
        )
        chair.require(not begun and not author.has_moved, cls.rule, "Editor / Writer moves once, before a game.")
        return author

    def play(self, turn: Turn) -> None:
        author, steps = self.check(turn), 1 if self.bigger else -1
        if not (on_ladder(LADDER, author.editor, steps) and on_ladder(LADDER, author.writer, steps)):
            raise Refusal("That is past the end of the ladder.", "DU1")
        seat_authors(turn)
        turn.emit(
            AuthorShifted(turn.seat, step(LADDER, author.editor, steps), step(LADDER, author.writer, steps), False)
        )
