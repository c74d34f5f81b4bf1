"""Bonus Story Points: awarded during an Issue, and gained when it ends (CB15)."""

from collections.abc import Iterator
from typing import Annotated

from rules.comic_book_world.fanboy_support import a_hero
from rules.comic_book_world.state import Chair, Table, Turn
from rules.core.events import Card, Event, event
from rules.core.fields import Ids, OptionalLine, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, quoted

USUAL_BONUS = 4


def bonus_points(number: int) -> str:
    return counted(number, "bonus point")


@event("comic_book_world.bonus_awarded")
class BonusAwarded(Event):
    character: str
    points: int
    usual: int  # The most that draws no warning.
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.bonus = self.points

    def tell(self, table: Table) -> Card:
        much = f", more than the usual {self.usual}" if self.points > self.usual else ""
        text = f"{table.name(self.character)} will get {bonus_points(self.points)} when the Issue ends{much}."
        return Card(text + quoted(self.reason), "CB15")


class AwardBonus(Move, tag="award_bonus"):
    title = "Award bonus points"
    rule = "CB15"
    by = "narrator"
    shelf = "desk"
    heroes: Annotated[Ids, label("Heroes")]
    points: Annotated[
        int, between(0, 50), label("Bonus Story Points each", "It replaces any award made in this Issue.")
    ] = 2
    reason: Annotated[OptionalLine, label("What for (optional)")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if heroes := chair.table.heroes():
            yield Offer(cls([h.id for h in heroes]), ask={"heroes": characters(heroes), "points": None, "reason": None})

    def weigh(self, chair: Chair) -> list[str]:
        warning = [f"Warning: more than {USUAL_BONUS} at once is unusually generous."] * (self.points > USUAL_BONUS)
        return [f"When the Issue ends, each hero’s Story Points rise by {self.points} for good.", *warning]

    def play(self, turn: Turn) -> None:
        if not self.heroes:
            raise Refusal("Choose at least one hero.", self.rule)
        for hero in [a_hero(turn, id, self.rule) for id in dict.fromkeys(self.heroes)]:
            turn.emit(BonusAwarded(hero.id, self.points, USUAL_BONUS, self.reason))


@event("comic_book_world.bonus_gained")
class BonusGained(Event):
    character: str
    points: int
    allowance: int

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.maximum, sheet.allowance, sheet.bonus = sheet.maximum + self.points, sheet.allowance + self.allowance, 0

    def tell(self, table: Table) -> Card:
        hero = table.characters[self.character]
        rated = f" On the hero’s page, {self.allowance} can be moved into a Specialty." if self.allowance else ""
        most = hero.sheet.maximum + self.points
        return Card(f"{hero.name} gains {bonus_points(self.points)}, for a maximum of {most}.{rated}", "CB15")


def due(table: Table) -> list[BonusGained]:
    awarded = [(c.id, c.sheet.bonus) for c in table.characters.values() if c.status == "approved" and c.sheet.bonus]
    return [
        BonusGained(id, points, points if table.options.several_specialties else points // 2) for id, points in awarded
    ]
