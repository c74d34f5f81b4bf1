"""Where a style's special rules enter. The core calls these and never asks which style it is running."""

from collections.abc import Iterable
from typing import Any

from rules.core.game import Game
from rules.core.turn import AnyChair
from rules.duality.state import Chair, Character, Conflict, Entrant, Options, Sheet, Table, Turn


class SpecialRules(Game[Options, Any, Sheet]):
    def ready_made(self, kind: str) -> list[dict[str, Any]]:
        """The builder's fields for each ready-made of this kind: "heroes" or "antagonists"."""
        raise NotImplementedError

    def forced_flaws(self, table: Table, conflict: Conflict, hero: Character) -> Iterable[str]:
        """Flaws that apply to this roll without the Narrator naming them."""
        return ()

    def substitutes(self, table: Table, hero: Character, aspect: str) -> dict[str, int]:
        """Dice that may be rolled in place of this Aspect's, by name."""
        return {}

    def substituted(self, turn: Turn, hero: Character, name: str) -> None:
        """One of `substitutes` is about to be rolled."""

    def check_team(self, chair: Chair, conflict: Conflict, team: list[Character]) -> None:
        """Refuse a team that this style does not allow. Its leader is first."""

    def settled(self, turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
        """A hero's outcome has just been recorded."""

    def beyond_ladder(self, turn: Turn, character: Character, aspect: str, steps: int) -> None:
        """A lasting shift tried to take this Aspect past the ladder's top (`steps` > 0) or bottom."""

    def game_began(self, turn: Turn, new_issue: bool) -> None:
        """A new game has begun, with a new Issue or after a break."""

    def ability_discount(self, table: Table, hero: Character, ability: str) -> int:
        return 0


def special(chair: AnyChair) -> SpecialRules:
    assert isinstance(chair.game, SpecialRules)
    return chair.game
