"""One adventure ends and the next game begins: Experience is earned and Resource refills (DU16, DU17)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Id, OptionalLine, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed, quoted
from rules.duality import meta_duality
from rules.duality.special import special
from rules.duality.state import Chair, Table, Turn, style_of

EARNED = 1
MOST_BONUS = 2


@event("duality.adventure_ended")
class AdventureEnded(Event):
    heroes: list[str]
    experience: int
    bonus: int

    def apply(self, table: Table) -> None:
        for id in self.heroes:
            sheet = table.characters[id].sheet
            sheet.experience += self.experience
            sheet.bonus_due = self.bonus

    def tell(self, table: Table) -> Card:
        text = f"The adventure ends, with {self.experience} Experience for {listed(map(table.name, self.heroes))}."
        return Card(text, "DU17", quiet=not self.heroes)


@event("duality.game_began")
class GameBegan(Event):
    refilled: dict[str, int]

    def apply(self, table: Table) -> None:
        for character in table.characters.values():
            sheet = character.sheet
            sheet.has_rolled = sheet.has_changed = False
            sheet.resource = self.refilled.get(character.id, sheet.resource)

    def tell(self, table: Table) -> Card:
        refill = f", and {style_of(table).resource.name} refills" if self.refilled else ""
        return Card(f"A new adventure begins{refill}.", "DU16")


@event("duality.experience_awarded")
class ExperienceAwarded(Event):
    character: str
    points: int
    reason: str

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.experience += self.points
        sheet.bonus_due = max(0, sheet.bonus_due - self.points)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} gets {self.points} more Experience.{quoted(self.reason)}", "DU17")


def end_adventure(turn: Turn) -> None:
    turn.emit(AdventureEnded([hero.id for hero in turn.table.heroes()], EARNED, MOST_BONUS))
    meta_duality.rest(turn, EARNED)


def begin_game(turn: Turn, new_issue: bool) -> None:
    sheets = {c.id: c.sheet for c in turn.table.characters.values() if style_of(turn.table).resource.refills}
    turn.emit(GameBegan({id: s.most_resource for id, s in sheets.items() if s.resource < s.most_resource}))
    special(turn).game_began(turn, new_issue)


class CallBreak(Move, tag="call_break"):
    title = "Call a break: end this adventure and begin another"
    rule = "DU16"
    by = "narrator"
    shelf = "desk"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        note = (
            f"Each hero earns {EARNED} Experience, and a new adventure begins within the same {chair.game.issue_word}."
        )
        yield Offer(cls(), note=note)

    def play(self, turn: Turn) -> None:
        end_adventure(turn)
        begin_game(turn, new_issue=False)


class AwardExperience(Move, tag="award_experience"):
    title = "Award extra Experience"
    rule = "DU17"
    by = "narrator"
    shelf = "desk"
    character: Annotated[Id, label("Hero")]
    points: Annotated[int, between(1, 99), label("Points")] = 1
    reason: Annotated[OptionalLine, label("For")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        due = [hero for hero in chair.table.heroes() if chair.allows(hero.sheet.bonus_due, cls.rule)]
        if not due:
            raise Refusal(f"Up to {MOST_BONUS} more Experience can be given after each adventure.", cls.rule)
        note = f"Each hero can have up to {MOST_BONUS} more for the last adventure."
        yield Offer(cls(due[0].id), ask={"character": characters(due), "points": None, "reason": None}, note=note)

    def play(self, turn: Turn) -> None:
        hero = turn.character(self.character)
        left = hero.sheet.bonus_due
        turn.require(self.points <= left, self.rule, f"{hero.name} can get {left} more for the last adventure.")
        turn.emit(ExperienceAwarded(hero.id, self.points, self.reason))
