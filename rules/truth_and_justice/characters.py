"""Making heroes, villains and Goons (TJ3, TJ4, TJ5, TJ21)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, ClassVar, Literal, Self

import msgspec
from msgspec import Struct

from rules.common.characters import Build, CharacterMade
from rules.core.data import shipped
from rules.core.events import event
from rules.core.fields import Ask, Choice, Line, Name, Names, at_most, between, label
from rules.core.refusal import Refusal
from rules.core.words import counted, repeats
from rules.truth_and_justice.ranks import GOOD, MONSTROUS, rank_choices
from rules.truth_and_justice.state import Ability, Chair, Sheet, Signature, Vulnerability

QUALITY_RANKS, POWER_RANKS, TRAINING_RATE = 10, 6, 2
MOST_GOONS = 99
CAST = Path(__file__).with_name("cast.toml")
# What the builder offers: its wording, and the marks that it puts on the sheet.
USES = {
    "other": ("Anything else", []),
    "attack": ("Attack", ["attack"]),
    "defence": ("Defence", ["defence"]),
    "fighting": ("Attack and defence", ["attack", "defence"]),
    "speed": ("Speed, and defence", ["speed", "defence"]),
    "strength": ("Strength, and attack", ["strength", "attack"]),
    "armour": ("Armour", ["armour", "defence"]),
}
Use = Annotated[Literal["other", "attack", "defence", "fighting", "speed", "strength", "armour"], label("Mostly for")]
Rank = Annotated[int, between(GOOD, MONSTROUS), label("Rank")]


def use_choices(*, power: bool) -> list[Choice]:
    return [Choice(use, wording) for use, (wording, _) in USES.items() if power or use != "armour"]


def marks(use: Use, *, power: bool) -> list[str]:
    if use == "armour" and not power:
        raise Refusal("Only a Power can be armour.", "TJ10")
    return USES[use][1]


@event("truth_and_justice.character_made")
class Made(CharacterMade[Sheet]):
    pass


class AbilityRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Name")]
    rank: Rank = GOOD
    use: Use = "other"


class VulnerabilityRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Name")]
    rank: Rank = GOOD


class SignatureRow(Struct, forbid_unknown_fields=True):
    name: Annotated[Name, label("Name")]
    power: Annotated[Name, label("Its Power")]


class _FromCast(Build, kw_only=True):
    made = Made
    listed_under: ClassVar[str]

    @classmethod
    def ready_made(cls, chair: Chair) -> Sequence[Self]:
        return [msgspec.convert(fields, cls) for fields in shipped(CAST)[cls.listed_under]]


class _Super(_FromCast, kw_only=True):
    rule = "TJ3"
    qualities: Annotated[
        list[AbilityRow],
        at_most(22),
        label(
            "Qualities",
            "Skills, jobs and friends. A hero shares 10 Ranks among them, and each Rank is +1 on a roll.",
        ),
    ] = []
    powers: Annotated[
        list[AbilityRow],
        at_most(8),
        label(
            "Powers",
            "What no ordinary person can do. A hero has 6 Ranks. “Mostly for” sets the one-tap attack and defence.",
        ),
    ] = []
    weaknesses: Annotated[
        Names, label("Weaknesses", "One to a line. They earn points whenever they get in the way.")
    ] = []
    vulnerabilities: Annotated[
        list[VulnerabilityRow],
        at_most(4),
        label(
            "Vulnerabilities",
            "What hurts them most, such as fire. A higher Rank spoils a roll more, and earns more.",
            folded=True,
        ),
    ] = []
    signatures: Annotated[
        list[SignatureRow],
        at_most(4),
        label("Signature Stunts", "Well-practised tricks with one of the Powers above.", folded=True),
    ] = []
    machine: Annotated[bool, label("Not alive: a robot, a statue, a ghost ship", folded=True)] = False

    @classmethod
    def fields(cls, chair: Chair) -> Ask:
        return {
            **dict.fromkeys(("qualities", "powers", "weaknesses", "vulnerabilities", "signatures", "machine")),
            **dict.fromkeys(("qualities.rank", "powers.rank", "vulnerabilities.rank"), rank_choices()),
            "qualities.use": use_choices(power=False),
            "powers.use": use_choices(power=True),
        }

    def ranks(self) -> tuple[int, int]:
        return sum(row.rank for row in self.qualities), sum(row.rank for row in self.powers)

    def sheet(self) -> Sheet:
        troubles = self.weaknesses + [row.name for row in self.vulnerabilities]
        for what, names in (
            ("Quality and Power", [row.name for row in self.qualities + self.powers]),
            ("Weakness and Vulnerability", troubles),
            ("Signature Stunt", [row.name for row in self.signatures]),
        ):
            if repeats(names):
                raise Refusal(f"Give each {what} a name of its own.", self.rule)
        if not self.qualities + self.powers:
            raise Refusal("Give them at least one Quality or Power.", self.rule)
        powers = {row.name.casefold(): row.name for row in self.powers}
        for stunt in self.signatures:
            if stunt.power.casefold() not in powers:
                raise Refusal(f"{stunt.name} needs the name of one of their Powers, not “{stunt.power}”.", "TJ18")
        return Sheet(
            {
                row.name: Ability(row.name, row.rank, power, marks(row.use, power=power))
                for power, rows in ((False, self.qualities), (True, self.powers))
                for row in rows
            },
            weaknesses=self.weaknesses,
            vulnerabilities=[Vulnerability(row.name, row.rank) for row in self.vulnerabilities],
            signatures=[Signature(row.name, powers[row.power.casefold()]) for row in self.signatures],
            living=not self.machine,
        )


def _budget(what: str, spent: int, budget: int) -> str:
    balance = f"{budget - spent} left" if spent < budget else f"{spent - budget} too many"
    return f"{what}: {spent} of {counted(budget, 'Rank')}" + (f", {balance}." if spent != budget else ".")


class BuildHero(_Super, tag="build_hero", kw_only=True):
    title = "Make a hero"
    listed_under = "heroes"
    motivation: Annotated[Line, label("Motivation", "Why they do it. Living up to it earns Hero Points.")]
    training: Annotated[
        int,
        between(0, POWER_RANKS),
        label("Intense Training", "Ranks of Powers to give up. Each buys two more Ranks of Qualities.", folded=True),
    ] = 0

    @classmethod
    def fields(cls, chair: Chair) -> Ask:
        return {"motivation": None, "qualities": None, "powers": None, "training": None, **super().fields(chair)}

    def budgets(self) -> list[tuple[str, int, int]]:
        qualities, powers = self.ranks()
        return [
            ("Qualities", qualities, QUALITY_RANKS + TRAINING_RATE * self.training),
            ("Powers", powers, POWER_RANKS - self.training),
        ]

    def weigh(self, chair: Chair) -> list[str]:
        options = chair.table.options
        return [
            *(_budget(*budget) for budget in self.budgets()),
            f"Fight {sum(self.ranks())}: the Ranks they can lose before they are out.",
            *["Still needs a Weakness."] * (not self.weaknesses),
            f"Starts with {counted(options.starting_points, 'Hero Point')} to spend on rolls.",
            f"Their MAX, the most that they can hold, is {options.starting_max}.",
        ]

    def make(self, chair: Chair) -> Sheet:
        sheet, options = self.sheet(), chair.table.options
        for what, spent, budget in self.budgets():
            chair.require(spent == budget, self.rule, f"The Ranks do not add up. {_budget(what, spent, budget)}")
        chair.require(self.weaknesses, self.rule, "A hero needs at least one Weakness.")
        sheet.motivation, sheet.training = self.motivation, self.training
        sheet.points, sheet.max = options.starting_points, options.starting_max
        return sheet


class BuildVillain(_Super, tag="build_villain", kw_only=True):
    title = "Add a villain"
    by = "narrator"
    listed_under = "villains"
    points: Annotated[int, between(0, 99), label("Villain Points", "Each buys +1 on a roll.")] = 5

    @classmethod
    def fields(cls, chair: Chair) -> Ask:
        return {**super().fields(chair), "points": None}

    def weigh(self, chair: Chair) -> list[str]:
        return [f"Fight {sum(self.ranks())}. Most heroes have {QUALITY_RANKS + POWER_RANKS}; a villain has no budget."]

    def make(self, chair: Chair) -> Sheet:
        return msgspec.structs.replace(self.sheet(), points=self.points)


class BuildGoons(_FromCast, tag="build_goons", kw_only=True):
    title = "Add some Goons"
    rule = "TJ21"
    by = "narrator"
    listed_under = "goons"
    number: Annotated[
        int, between(1, MOST_GOONS), label("How many", "Any hit fells one. They attack in squads of up to four.")
    ] = 6

    @classmethod
    def fields(cls, chair: Chair) -> Ask:
        return {"number": None}

    def make(self, chair: Chair) -> Sheet:
        return Sheet({"Goon": Ability("Goon", GOOD)}, goons=self.number)
