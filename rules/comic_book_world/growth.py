"""The ratings, Powers and Skills that a sheet gains (CB15)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.comic_book_world.bonuses import bonus_points
from rules.comic_book_world.characters import KINDS, Rating
from rules.comic_book_world.state import Chair, Character, Growth, Kind, Specialty, Table, Turn
from rules.common.pace import Postpone
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Name, OptionalName, Reason, between, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import counted, quoted

MOST_ENTRIES = 30
IDEAS = ["Sees in the dark", *(f"New trick {n}" for n in range(1, MOST_ENTRIES + 1))]


def _wording(growth: Growth) -> str:
    if growth.kind in ("Power", "Skill"):
        return f"the {growth.kind} “{growth.name}”" + (f", for {bonus_points(growth.points)}" if growth.points else "")
    return f"{counted(growth.points, 'point')} in the {growth.kind} “{growth.name}”"


@event("comic_book_world.growth_asked")
class GrowthAsked(Event):
    growth: Growth

    def apply(self, table: Table) -> None:
        table.state.growth[self.growth.id] = self.growth

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.growth.character)} asks for {_wording(self.growth)}.", "CB15")


@event("comic_book_world.growth_declined")
class GrowthDeclined(Event):
    growth: str
    character: str

    def apply(self, table: Table) -> None:
        del table.state.growth[self.growth]

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} does not get {_wording(table.state.growth[self.growth])}.", "CB15")


@event("comic_book_world.grown")
class Grown(Event):
    growth: str
    character: str
    sp: int
    maximum: int
    allowance: int

    def apply(self, table: Table) -> None:
        growth, sheet = table.state.growth.pop(self.growth), table.characters[self.character].sheet
        sheet.sp, sheet.maximum, sheet.allowance, sheet.marks.changed = self.sp, self.maximum, self.allowance, True
        if growth.kind == "Power" or growth.kind == "Skill":
            (sheet.powers if growth.kind == "Power" else sheet.skills).append(growth.name)
        elif known := sheet.specialty(growth.name):
            known.rating += growth.points
        else:
            sheet.specialties.append(Specialty(growth.name, growth.kind, growth.points))

    def tell(self, table: Table) -> Card:
        growth = table.state.growth[self.growth]
        pool = f", leaving a maximum of {counted(self.maximum, 'Story Point')}" if growth.points else ""
        return Card(f"{table.name(self.character)} gains {_wording(growth)}{pool}.", "CB15")


def _pending(table: Table, hero: Character) -> list[Growth]:
    return [growth for growth in table.state.growth.values() if growth.character == hero.id]


def _spare(table: Table, hero: Character) -> int:
    return max(0, min(hero.sheet.allowance, hero.sheet.maximum) - sum(g.points for g in _pending(table, hero)))


def _ask(turn: Turn, hero: Character, name: str, kind: Kind | Literal["Power", "Skill"], points: int) -> None:
    spare = _spare(turn.table, hero)
    turn.require(points <= spare, "CB15", f"That takes {bonus_points(points)}, and {hero.name} has {spare} to place.")
    turn.emit(GrowthAsked(Growth(turn.table.new_id("g"), hero.id, name, kind, points)))


def _has_room(table: Table, hero: Character, entries: int) -> bool:
    return entries + len(_pending(table, hero)) < MOST_ENTRIES


class RaiseRating(Move, tag="raise_rating"):
    title = "Put bonus points into a Specialty"
    table_wide = True
    rule = "CB15"
    character: Id
    points: Annotated[int, between(1, 99), label("Points", "They come off your maximum of Story Points.")] = 1
    specialty: Annotated[OptionalName, label("Into")] = ""
    new: Annotated[OptionalName, label("Or into something new, called", "Leave this empty to raise the one above.")] = (
        ""
    )
    kind: Annotated[Kind, label("If new, it is a")] = "Gimmick"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table = chair.table
        kinds = KINDS if table.options.several_specialties else []
        for hero in chair.mine():
            rated = [Choice(s.name, f"{s.name} ({s.kind} {s.rating})") for s in hero.sheet.specialties]
            if (spare := _spare(table, hero)) and (rated or _has_room(table, hero, 0)):
                yield Offer(
                    cls(hero.id, specialty=str(rated[0].value)) if rated else cls(hero.id, new="Smoke pellets"),
                    f"Put {hero.name}’s bonus points into a Specialty",
                    {"points": None, "specialty": rated, "new": None, "kind": kinds},
                    note=f"You have {spare} to place, if the Narrator approves.",
                )

    def play(self, turn: Turn) -> None:
        hero, name = turn.own(self.character), self.new or self.specialty
        if known := hero.sheet.specialty(name):
            _ask(turn, hero, known.name, known.kind, self.points)
            return
        if not self.new:
            raise Refusal("Choose one of your ratings, or name a new one.", self.rule)
        if not _has_room(turn.table, hero, len(hero.sheet.specialties)):
            raise Refusal(f"A sheet holds at most {MOST_ENTRIES} ratings.")
        allowed = self.kind == "Gimmick" or turn.table.options.several_specialties
        turn.require(allowed, self.rule, "In this campaign bonus points buy new Gimmicks, but no new Specialties.")
        _ask(turn, hero, self.new, self.kind, self.points)


class Learn(Move, tag="learn"):
    title = "Ask for a new Power or Skill"
    table_wide = True
    rule = "CB15"
    character: Id
    name: Annotated[Name, label("Called")]
    kind: Annotated[Literal["Power", "Skill"], label("It is a")] = "Power"

    @staticmethod
    def _known(table: Table, hero: Character) -> set[str]:
        names = [*hero.sheet.powers, *hero.sheet.skills, *(growth.name for growth in _pending(table, hero))]
        return {name.casefold() for name in names}

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, cost = chair.table, chair.table.options.power_cost
        for hero in chair.mine():
            known = cls._known(table, hero)
            if len(known) < MOST_ENTRIES and chair.allows(cost <= _spare(table, hero), cls.rule):
                move = cls(hero.id, next(idea for idea in IDEAS if idea.casefold() not in known))
                price = bonus_points(cost) if cost else "free"
                yield Offer(
                    move,
                    f"Ask for a new Power or Skill for {hero.name}",
                    {"name": None, "kind": None},
                    price,
                    note="The Narrator must approve it.",
                )

    def play(self, turn: Turn) -> None:
        hero = turn.own(self.character)
        known = self._known(turn.table, hero)
        if self.name.casefold() in known:
            raise Refusal(f"{hero.name} has “{self.name}” already, or has asked for it.", self.rule)
        if len(known) >= MOST_ENTRIES:
            raise Refusal(f"A sheet holds at most {MOST_ENTRIES} Powers and Skills.")
        _ask(turn, hero, self.name, self.kind, turn.table.options.power_cost)


def decisions(table: Table) -> Iterator[Decision]:
    for growth in table.state.growth.values():
        yield Decision(
            kind="growth",
            subject=growth.id,
            seat=NARRATOR,
            prompt=f"May {table.name(growth.character)} have {_wording(growth)}?",
            rule="CB15",
            default=Postpone(),
            default_text="it stays on the desk",
        )


def drop_lapsed(turn: Turn) -> None:
    for growth in list(turn.table.state.growth.values()):
        hero = turn.table.characters[growth.character]
        if hero.status == "retired" or growth.points > hero.sheet.maximum:
            turn.emit(GrowthDeclined(growth.id, hero.id))


class RuleOnGrowth(Answer, tag="rule_on_growth"):
    title = "Approve or decline"
    rule = "CB15"
    answers = ("growth",)
    approve: bool = True

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls(), "Approve")
        yield Offer(cls(approve=False), "Decline")

    def play(self, turn: Turn) -> None:
        growth = turn.table.state.growth[turn.decision.subject]
        sheet = turn.table.characters[growth.character].sheet
        if self.approve:
            left = (max(0, value - growth.points) for value in (sheet.sp, sheet.maximum, sheet.allowance))
            turn.emit(Grown(growth.id, growth.character, *left))
        else:
            turn.emit(GrowthDeclined(growth.id, growth.character))


@event("comic_book_world.specialty_given")
class SpecialtyGiven(Event):
    character: str
    specialty: Specialty
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.specialties.append(self.specialty)

    def tell(self, table: Table) -> Card:
        given = f"the {self.specialty.kind} “{self.specialty.name}”, rated {self.specialty.rating}"
        return Card(f"The Narrator gives {table.name(self.character)} {given}.{quoted(self.reason)}", "CB1")


class GiveSpecialty(Move, tag="give_specialty", kw_only=True):
    """A correction can change a Specialty, but not add one."""

    title = "Add a Specialty"
    rule = "CB1"
    by = "narrator"
    shelf = "sheet"
    character: Id
    name: Annotated[Name, label("Called")]
    kind: Annotated[Kind, label("Kind")] = "Gimmick"
    rating: Rating = 2
    reason: Reason

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for each in chair.table.heroes() + chair.table.antagonists():
            if _has_room(chair.table, each, len(each.sheet.specialties)):
                name = next(idea for idea in IDEAS if not each.sheet.specialty(idea))
                yield Offer(
                    cls(character=each.id, name=name, reason="It was left off the sheet"),
                    f"Add a Specialty to {each.name}’s sheet",
                    {"name": None, "kind": KINDS, "rating": None, "reason": None},
                    note="This is a correction, so it costs nothing.",
                )

    def play(self, turn: Turn) -> None:
        character = turn.character(self.character)
        if character.sheet.specialty(self.name):
            raise Refusal(f"{character.name} has “{self.name}” already. Correct its rating instead.", self.rule)
        if not _has_room(turn.table, character, len(character.sheet.specialties)):
            raise Refusal(f"A sheet holds at most {MOST_ENTRIES} ratings.")
        turn.emit(SpecialtyGiven(character.id, Specialty(self.name, self.kind, self.rating), self.reason))
