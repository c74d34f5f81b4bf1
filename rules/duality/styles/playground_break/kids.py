"""Every Kid is of a type (PB1)."""

from typing import Annotated

from rules.core.fields import Choice, Name, OptionalName, label
from rules.duality.characters import BuildAntagonist, BuildHero
from rules.duality.state import Chair, Character, Sheet

TYPE = "Type of Kid"


def is_kid(character: Character) -> bool:
    return not character.is_antagonist or bool(character.sheet.details.get(TYPE))


class BuildKid(BuildHero, tag="build_hero", kw_only=True):
    title = "Make a Kid"
    kind: Annotated[Name, label(TYPE, "Such as the Brain, the Tattletale or the New Kid.")]

    @classmethod
    def fields(cls, chair: Chair) -> dict[str, list[Choice] | None]:
        return {"kind": None} | super().fields(chair)

    def make(self, chair: Chair) -> Sheet:
        sheet = super().make(chair)
        sheet.details[TYPE] = self.kind
        return sheet


class BuildRival(BuildAntagonist, tag="build_antagonist", kw_only=True):
    kind: Annotated[OptionalName, label(TYPE, "Leave it empty for a grown-up or a Shadow.")] = ""

    @classmethod
    def fields(cls, chair: Chair) -> dict[str, list[Choice] | None]:
        return {"kind": None} | super().fields(chair)

    def make(self, chair: Chair) -> Sheet:
        sheet = super().make(chair)
        sheet.details[TYPE] = self.kind
        return sheet
