"""Making heroes and antagonists (DU4, DU20)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Self

import msgspec
from msgspec import Struct

from rules.common.characters import Build, CharacterMade
from rules.core.events import event
from rules.core.fields import Choice, Id, Name, Names, at_most, dice, label, plain
from rules.core.refusal import Refusal
from rules.core.words import counted, repeats
from rules.duality.special import special
from rules.duality.state import Chair, Sheet, Trait, style_of
from rules.duality.style import Duality, Style


@event("duality.character_made")
class DualityCharacterMade(CharacterMade[Sheet]):
    pass


class TraitRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Name")]
    aspect: Annotated[Id, label("Aspect")]
    narrator_only: Annotated[bool, label("Only the Narrator triggers it", folded=True)] = False


TraitRows = Annotated[list[TraitRow], at_most(8)]
KNACKS_HELP = "What they are good at. Each gives one free re-roll a Scene, in its Aspect."
FLAWS_HELP = "What trips them up, forcing the worse of two rolls. Knacks are paid for with Flaws."


def _starts(chair: Chair, duality: Duality) -> list[int]:
    ladder = style_of(chair.table).lasting_ladder
    return ladder if chair.narrates else duality.starts or ladder


def _describe(style: Style, die: int) -> str:
    first = style.dualities[0]
    if style.ladder_names:
        return f"d{die}: {style.ladder_names[style.ladder.index(die)]}"
    if die == style.median:
        return f"d{die}: even"
    return f"d{die}: better at {first.high if die > style.median else first.low}"


class _Build(Build, kw_only=True):
    rule = "DU4"
    made = DualityCharacterMade
    # The style's own text fields, each with its label on the sheet. They are asked first.
    details: ClassVar[Mapping[str, str]] = {}
    die: Annotated[int, label("Duality", "One die for both Aspects: you want high rolls in one, low in the other.")] = 0
    other_dice: Annotated[dict[Id, int], label("Other Dualities")] = {}
    abilities: Annotated[
        Names, label("Abilities", "What they can do, one to a line. Four or five is about right.")
    ] = []

    @classmethod
    def ready_made(cls, chair: Chair) -> Sequence[Self]:
        ready = special(chair).ready_made("antagonists" if chair.narrates else "heroes")
        return [msgspec.convert(special(chair).adapt(chair, written), cls) for written in ready]

    @classmethod
    def fields(cls, chair: Chair) -> dict[str, list[Choice] | None]:
        style = style_of(chair.table)
        first, *others = style.dualities
        starts = _starts(chair, first)
        ask: dict[str, list[Choice] | None] = dict.fromkeys(cls.details)
        # A Duality with one starting die leaves nothing to choose.
        ask["die"] = [Choice(die, _describe(style, die)) for die in starts] if len(starts) > 1 else []
        if style.abilities:
            ask["abilities"] = None
        if others := [duality for duality in others if len(_starts(chair, duality)) > 1]:
            offered = sorted({die for duality in others for die in _starts(chair, duality)})
            ask["other_dice"] = [Choice(duality.high, duality.name) for duality in others]
            ask["other_dice.value"] = [Choice(0, "The usual die"), *dice(offered)]
        return ask

    def dice(self, chair: Chair) -> dict[str, int]:
        style = style_of(chair.table)
        chosen: dict[str, int] = {}
        for duality in style.dualities:
            starts = _starts(chair, duality)
            die = self.die if duality is style.dualities[0] else self.other_dice.get(duality.high)
            usual = style.median if style.median in starts else starts[0]
            chosen |= dict.fromkeys(duality.aspects, style.check_die(die or usual, starts))
        return chosen

    def make(self, chair: Chair) -> Sheet:
        if self.abilities and not style_of(chair.table).abilities:
            raise Refusal("This style has no Abilities.", self.rule)
        details = {title: getattr(self, name) for name, title in self.details.items()}
        return Sheet(self.dice(chair), list(dict.fromkeys(self.abilities)), details=details)


class BuildAntagonist(_Build, tag="build_antagonist"):
    title = "Add an antagonist"
    by = "narrator"


class BuildHero(_Build, tag="build_hero", kw_only=True):
    title = "Make a character"
    knacks: Annotated[TraitRows, label("Knacks", KNACKS_HELP)] = []
    flaws: Annotated[TraitRows, label("Flaws", FLAWS_HELP)] = []

    @classmethod
    def fields(cls, chair: Chair) -> dict[str, list[Choice] | None]:
        if not style_of(chair.table).knacks:
            return super().fields(chair)
        aspects = plain(style_of(chair.table).aspects)
        return super().fields(chair) | {
            "knacks": None,
            "flaws": None,
            "knacks.aspect": aspects,
            "flaws.aspect": aspects,
        }

    def traits(self) -> tuple[list[Trait], list[Trait]]:
        knacks, flaws = ([Trait(r.name, r.aspect, r.narrator_only) for r in rows] for rows in (self.knacks, self.flaws))
        return knacks, flaws

    def weigh(self, chair: Chair) -> list[str]:
        style, (knacks, flaws) = style_of(chair.table), self.traits()
        owed = len(knacks) - style.free_knacks - len(flaws)
        balance = f"needs {counted(owed, 'more Flaw')}" if owed > 0 else "balanced"
        free = f" {counted(style.free_knacks, 'Knack needs', 'Knacks need')} no Flaw." * bool(style.free_knacks)
        return [
            *[f"{counted(len(knacks), 'Knack')} and {counted(len(flaws), 'Flaw')}: {balance}.{free}"] * style.knacks,
            *[f"{counted(len(self.abilities), 'Ability', 'Abilities')}, of four or five suggested."] * style.abilities,
            f"Starts with {style.resource.start} {style.resource.name}.",
        ]

    def make(self, chair: Chair) -> Sheet:
        style, (knacks, flaws), track = style_of(chair.table), self.traits(), chair.table.options.damage_track
        if (knacks or flaws) and not style.knacks:
            raise Refusal("This style has no Knacks or Flaws.", self.rule)
        for trait in knacks + flaws:
            style.duality(trait.aspect)
        if repeats(trait.name for trait in knacks + flaws):
            raise Refusal("Give each Knack and Flaw a name of its own.", self.rule)
        chair.require(len(knacks) - style.free_knacks <= len(flaws), self.rule, "Each Knack needs a Flaw.")
        sheet = super().make(chair)
        sheet.knacks, sheet.flaws, sheet.track, sheet.most_track = knacks, flaws, track, track
        sheet.resource, sheet.most_resource = style.resource.start, style.resource.most or style.resource.start
        return sheet
