"""Moves, the offers that present them, and the decisions that they answer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.core.fields import Ask, Id
from rules.core.odds import Odds

if TYPE_CHECKING:
    from rules.core.turn import AnyChair, AnyTurn

Shelf = Literal["common", "rare", "desk", "sheet", "builder"]


class Move(Struct, tag_field="type", forbid_unknown_fields=True):
    """A request. Subclass it with `tag="its_type"`, and list it in the game's `moves`."""

    title: ClassVar[str]
    rule: ClassVar[str] = ""
    by: ClassVar[Literal["player", "narrator", "anyone", "system"]] = "player"
    in_scene: ClassVar[bool] = False
    # It asks something outside any Scene, so it is made in the open even from a private one.
    table_wide: ClassVar[bool] = False
    # Where the pages put it: in view under the composer, folded away there, on the Narrator's desk, or in the
    # character builder. A character's page shows the offers whose move has that `character`; "sheet" is only there.
    shelf: ClassVar[Shelf] = "rare"
    # Off the common shelf, moves with the same heading are folded together under it.
    heading: ClassVar[str] = ""

    @classmethod
    def type_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterable[Offer]:
        """The ways to make this move now. Raise a Refusal to show it as unavailable, with the reason."""
        return ()

    def weigh(self, chair: AnyChair) -> list[str]:
        """What this move would cost and bring, shown live beside its form. It never rolls."""
        return []

    def play(self, turn: AnyTurn) -> None:
        """Check everything first, then roll and emit."""
        raise NotImplementedError


class Answer(Move, kw_only=True):
    """A move that answers an open decision, which `offers`, `weigh` and `play` find as `chair.decision`."""

    answers: ClassVar[tuple[str, ...]]
    by = "anyone"
    shelf = "common"
    heading = "Other choices"
    decision: Id = ""


@dataclass(slots=True)
class Offer:
    """One way to make a move. `move` would be accepted as it stands; `ask` names the fields that a form shows.

    Each asked field maps to its choices, or to None for free entry. A field of the rows in a list is
    "rows.field". Free text shows `move`'s words as a hint only, unless `filled`.
    """

    move: Move
    label: str = ""
    ask: Ask = field(default_factory=dict)
    cost: str = ""
    odds: Odds | None = None
    note: str = ""
    filled: bool = False

    @property
    def caption(self) -> str:
        cost = f" ({self.cost})" if self.cost else ""
        return f"{self.label or self.move.title}{cost}" + (f": {self.odds}" if self.odds else "")


@dataclass(slots=True, kw_only=True)
class Decision:
    """Something that the table waits for.

    `step` must change whenever the same seat is asked the same thing afresh: that is what makes a late
    answer stale and starts a new deadline.
    """

    kind: str
    subject: str
    seat: str
    prompt: str
    default: Answer
    default_text: str
    scene: str | None = None
    character: str | None = None
    step: int | str = 0
    rule: str = ""
    optional: bool = False  # The seat may answer, but nobody waits for it.
    carries_over: bool = False  # Ending the Issue leaves it open.

    def __post_init__(self) -> None:
        self.default = replace(self.default, decision=self.id)

    @property
    def id(self) -> str:
        return f"{self.kind}.{self.subject}.{self.character or self.seat}.{self.step}"
