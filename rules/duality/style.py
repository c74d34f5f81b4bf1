"""A Game Style as data, and the ladder arithmetic that follows from it."""

from msgspec import Struct, field

from rules.core.refusal import Refusal
from rules.core.words import listed

LADDER = [4, 6, 8, 10, 12, 20, 30]


def step(ladder: list[int], die: int, steps: int) -> int:
    """The die so many steps bigger, held to the ladder's ends (DU1, DU3)."""
    return ladder[max(0, min(len(ladder) - 1, ladder.index(die) + steps))]


def on_ladder(ladder: list[int], die: int, steps: int) -> bool:
    return 0 <= ladder.index(die) + steps < len(ladder)


class Duality(Struct, forbid_unknown_fields=True):
    high: str
    low: str
    starts: list[int] = []  # The dice that a new character may choose from; by default the whole ladder.
    splits: bool = True

    @property
    def name(self) -> str:
        return f"{self.high} / {self.low}"

    @property
    def aspects(self) -> tuple[str, str]:
        return self.high, self.low


class Resource(Struct, forbid_unknown_fields=True):
    """A price of 0 means that the thing is not for sale."""

    name: str
    start: int
    refills: bool = False
    level_price: int = 1
    reroll_price: int = 2


class Style(Struct, forbid_unknown_fields=True):
    name: str
    dualities: list[Duality]
    resource: Resource
    ladder: list[int] = field(default_factory=LADDER.copy)
    ladder_names: list[str] = []
    median: int = 10
    free_change: bool = False
    free_knacks: int = 0
    team_up: list[str] | None = None  # The Aspects that allow it; by default the high ones.

    @property
    def aspects(self) -> list[str]:
        return [aspect for duality in self.dualities for aspect in duality.aspects]

    def duality(self, aspect: str) -> Duality:
        for duality in self.dualities:
            if aspect in duality.aspects:
                return duality
        raise Refusal(f"The Aspect is {listed(self.aspects, 'or')}.", "DU2")

    def is_high(self, aspect: str) -> bool:
        return self.duality(aspect).high == aspect

    def opposite(self, aspect: str) -> str:
        duality = self.duality(aspect)
        return duality.low if aspect == duality.high else duality.high

    def bigger(self, aspect: str, levels: int) -> int:
        """Levels better, as steps up the ladder: in a low Aspect, better is smaller (DU2)."""
        return levels if self.is_high(aspect) else -levels

    def better(self, aspect: str, die: int, levels: int) -> int:
        return step(self.ladder, die, self.bigger(aspect, levels))

    def teams_up(self, aspect: str) -> bool:
        return self.is_high(aspect) if self.team_up is None else aspect in self.team_up

    def check_die(self, die: int, allowed: list[int] | None = None) -> int:
        if die not in (allowed := allowed or self.ladder):
            raise Refusal(f"The die is one of {listed((f'd{d}' for d in allowed), 'or')}.", "DU1")
        return die
