"""Making a hero (HD1, HD2, HD3)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Struct

from rules.common.characters import Build, CharacterMade
from rules.core.data import shipped
from rules.core.events import event
from rules.core.fields import Ask, Choice, Ids, Line, Name, at_most, between, label
from rules.core.refusal import Refusal
from rules.core.words import counted, repeats
from rules.heroes_of_destiny import potencies
from rules.heroes_of_destiny.state import HIGHEST_RATING, POOL, STARTING_HOPE, Chair, Dream, Options, Sheet, Trait

CAST = Path(__file__).with_name("cast.toml")


@event("heroes_of_destiny.character_made")
class DestinyCharacterMade(CharacterMade[Sheet]):
    pass


class DreamRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Who or what")]
    rating: Annotated[int, between(1, STARTING_HOPE), label("Hope dice")] = 3
    notes: Annotated[
        list[Line],
        at_most(POOL),
        label("How it stands", "One line for today, then one for each die lost: 3 dice need 4 lines."),
    ] = []

    @property
    def notes_wanted(self) -> str:
        """What is wrong with its notes, if anything is."""
        if len(self.notes) == self.rating + 1:
            return ""
        return f"“{self.name}” needs {self.rating + 1} lines, for {self.rating} down to 0, and has {len(self.notes)}."

    def dream(self) -> Dream:
        notes = dict(zip(range(self.rating, -1, -1), self.notes, strict=False))
        return Dream(self.name, self.rating, [notes.get(rating, "") for rating in range(POOL)])


class TraitRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Name")]
    rating: Annotated[int, between(1, HIGHEST_RATING), label("Rating")] = 1


def _within(rows: list[TraitRow], points: int, highest: int) -> list[TraitRow]:
    """A ready-made hero's ratings, cut down to what the campaign allows."""
    kept = []
    for row in rows:
        if rating := min(row.rating, highest, points):
            kept.append(TraitRow(row.name, rating))
            points -= rating
    return kept


def _points(rows: Sequence[TraitRow | DreamRow]) -> int:
    return sum(row.rating for row in rows)


class BuildHero(Build, tag="build_hero", kw_only=True):
    title = "Make a hero"
    rule = "HD3"
    made = DestinyCharacterMade
    dreams: Annotated[
        list[DreamRow],
        at_most(STARTING_HOPE),
        label("Dreams", "What they live for, and could lose. Share their 9 Hope dice among these."),
    ] = []
    ideals: Annotated[
        list[TraitRow], at_most(6), label("Ideals", "What they stand for. Acting on one doubles Destiny successes.")
    ] = []
    talents: Annotated[
        list[TraitRow], at_most(6), label("Talents", "Born gifts. Each point re-rolls a failed die.")
    ] = []
    trainings: Annotated[
        list[TraitRow],
        at_most(8),
        label("Trainings", "Learnt skills. Each point lets a die succeed on a 4, not just 5 or more."),
    ] = []
    potencies: Annotated[Ids, label("Potencies", "Feats that successes buy in a fight.")] = []

    @classmethod
    def ready_made(cls, chair: Chair) -> Sequence[Self]:
        options, heroes = chair.table.options, [msgspec.convert(fields, cls) for fields in shipped(CAST)["heroes"]]
        for hero in heroes:
            hero.ideals, hero.talents, hero.trainings = (
                _within(rows, points, options.highest_rating) for _, rows, points in hero.budgets(options)
            )
            hero.potencies = hero.potencies[: options.potencies]
        return heroes

    @classmethod
    def fields(cls, chair: Chair) -> Ask:
        known = potencies.known(chair.table)
        choices = [Choice(name, f"{name}. {potencies.described(tiers)}") for name, tiers in known.items()]
        return {"dreams": None, "ideals": None, "talents": None, "trainings": None, "potencies": choices}

    def budgets(self, options: Options) -> list[tuple[str, list[TraitRow], int]]:
        return [
            ("Ideals", self.ideals, options.ideal_points),
            ("Talents", self.talents, options.talent_points),
            ("Trainings", self.trainings, options.training_points),
        ]

    def weigh(self, chair: Chair) -> list[str]:
        options = chair.table.options
        return [
            f"Dreams: {_points(self.dreams)} of {STARTING_HOPE} Hope dice.",
            *(row.notes_wanted for row in self.dreams if row.notes_wanted),
            *(f"{name}: {_points(rows)} of {counted(most, 'point')}." for name, rows, most in self.budgets(options)),
            f"Potencies: {len(set(self.potencies))} of {options.potencies}.",
        ]

    def make(self, chair: Chair) -> Sheet:
        options = chair.table.options
        if _points(self.dreams) != STARTING_HOPE:
            raise Refusal(f"Dreams must add up to {STARTING_HOPE} Hope dice, not {_points(self.dreams)}.", "HD2")
        for row in self.dreams:
            chair.require(not row.notes_wanted, "HD2", row.notes_wanted)
        for some in (self.dreams, self.ideals, self.talents, self.trainings):
            if repeats(each.name for each in some):
                raise Refusal("Give each Dream, Ideal, talent and training a name of its own.", self.rule)
        for name, rows, most in self.budgets(options):
            chair.require(_points(rows) <= most, self.rule, f"{name} may add up to {most}, not {_points(rows)}.")
            modest = all(each.rating <= options.highest_rating for each in rows)
            chair.require(modest, self.rule, f"{name} may be rated {options.highest_rating} at most.")
        chosen = list(dict.fromkeys(self.potencies))
        if not set(chosen) <= set(potencies.known(chair.table)):
            raise Refusal("Choose potencies from those offered.", self.rule)
        allowed = counted(options.potencies, "potency", "potencies")
        chair.require(len(chosen) <= options.potencies, self.rule, f"A new hero has at most {allowed}.")

        ideals, talents, trainings = ([Trait(r.name, r.rating) for r in rows] for _, rows, _ in self.budgets(options))
        return Sheet([row.dream() for row in self.dreams], ideals, talents, trainings, chosen)
