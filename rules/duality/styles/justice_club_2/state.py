"""The comic behind the heroes: who writes it, what is changing, and what the fans think."""

from typing import Annotated, Literal

from msgspec import Struct, field

from rules.core import state, turn
from rules.core.fields import label
from rules.core.state import NARRATOR
from rules.duality.state import Options, Sheet
from rules.duality.styles.justice_club.stunts import JusticeState

COMIC = "comic"
SheetEffect = Literal[
    "none", "ability", "duality_up", "duality_down", "power_up", "power_down", "karma_up", "karma_down"
]


class ComicOptions(Options):
    greatest_while: Annotated[
        Literal[10, 12, 20, 30], label("The comic stays the World's Greatest down to", folded=True)
    ] = 20


class Support(Struct):
    """Fanboy Support for the comic, or for one hero (FS4)."""

    die: int = 10
    successes: int = 0
    danger_since: int = 0  # The Issue whose check pushed it off the ladder.
    last_stunt: int = 0
    doomed: bool = False
    famous: bool = False  # Iconic, or the World's Greatest.
    nickname: str = ""


class Author(Struct):
    """One person's Editor / Writer MetaDuality (FS1), and their substitutions this Issue (FS10)."""

    editor: int
    writer: int
    has_moved: bool = False
    has_rolled: bool = False
    substitutions: list[str] = []


class Change(Struct):
    id: str
    seat: str
    target: str  # A hero's id for a Writer change, or COMIC for an Editor change.
    summary: str
    effect: SheetEffect = "none"
    ability: str = ""
    undoes: str = ""
    takes_blame: bool = False
    stunt: bool = False
    status: Literal["proposed", "agreed", "checked", "in_effect"] = "proposed"
    awaited: list[str] = []
    heard: list[str] = []  # Those who answered in person, not by default.
    objectors: list[str] = []
    failed: bool = False
    since: int = 0  # The Issue in which it took effect.

    @property
    def aspect(self) -> str:
        return "Editor" if self.target == COMIC else "Writer"


class ComicState(JusticeState):
    support: dict[str, Support] = field(default_factory=lambda: {COMIC: Support()})
    authors: dict[str, Author] = {}
    changes: dict[str, Change] = {}
    cancelled: bool = False


Table = state.Table[Options, ComicState, Sheet]
Chair = turn.Chair[Options, ComicState, Sheet]
Turn = turn.Turn[Options, ComicState, Sheet]


def first_die(seat: str) -> int:
    return 20 if seat == NARRATOR else 6


def target_name(table: Table, target: str) -> str:
    return "the comic" if target == COMIC else table.name(target)
