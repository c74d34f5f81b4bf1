"""What a Duality table holds. A style with state of its own subclasses `State`."""

from typing import Annotated, Literal

from msgspec import Struct, field

from rules.core import state, turn
from rules.core.fields import between, label
from rules.duality.style import Item, Style

MetaExtra = Literal["team_up", "traits", "resource", "experience"]


class Options(Struct, forbid_unknown_fields=True):
    approve_conflicts: Annotated[bool, label("Players need my approval to start a Conflict")] = False
    damage_track: Annotated[
        int, between(0, 20), label("Damage track", "So many lost Conflicts put a character out. 0 is none; 3 is usual.")
    ] = 0
    low_aspect_alone: Annotated[bool, label("Experience may move the roll-low Aspect by itself", folded=True)] = False
    knack_needs_flaw: Annotated[bool, label("A Knack bought with Experience needs a new Flaw", folded=True)] = False
    # Recorded with the campaign, so that editing a style never changes a running game (HS2).
    style: Style | None = None
    flaw_price: Annotated[int, between(1, 99), label("Experience to drop a Flaw", folded=True)] = 20
    leader_counts: Annotated[bool, label("A team's leader counts towards its size", folded=True)] = True
    meta_duality: Annotated[
        bool, label("Settle disagreements by dice", "Each person at the table gets dice of their own: a MetaDuality.")
    ] = False
    meta_extras: Annotated[list[MetaExtra], label("The MetaDuality has", "Any of these turns it on.", folded=True)] = []
    meta_die: Annotated[int, label("The MetaDuality starts at", folded=True)] = 0
    meta_resource: Annotated[int, between(0, 99), label("Clout starts at", folded=True)] = 3


class Trait(Struct, omit_defaults=True):
    """A Knack or a Flaw. `mark` is for the style: a Drive, a Nemesis."""

    name: str
    aspect: str
    narrator_only: bool = False
    mark: str = ""


class Effect(Struct):
    aspect: str
    levels: int
    why: str
    only: str = ""  # It counts only in Conflicts of this purpose.


class Sheet(Struct):
    dice: dict[str, int]
    abilities: list[str] = []
    knacks: list[Trait] = []
    flaws: list[Trait] = []
    resource: int = 0
    most_resource: int = 0
    experience: int = 0
    bonus_due: int = 0  # What the Narrator may still add for the last adventure (DU17).
    gap: int = 0
    track: int = 0
    most_track: int = 0
    has_rolled: bool = False
    has_changed: bool = False
    effects: list[Effect] = []  # Temporary levels that outlast a Scene. The style that adds one ends it.
    details: dict[str, str] = {}  # What else the style's builder asks, by its label on the sheet.


class InScene(Struct, omit_defaults=True):
    """What belongs to one character in one Scene, and ends with it (DU22)."""

    effects: list[Effect] = []
    knacks_used: list[str] = []
    reward_levels: int = 0
    reward_rerolls: int = 0
    has_rolled: bool = False
    conditions: list[str] = []

    def has(self, aspect: str, why: str) -> bool:
        return any((effect.aspect, effect.why) == (aspect, why) for effect in self.effects)


Mode = Literal["each", "sides", "all"]
Outcome = Literal["win", "tie", "lose"]
Consequence = Literal["failure", "cost", "scene", "lasting"]


class Entrant(Struct, omit_defaults=True):
    """One roller in a Conflict. `key` is a character's id, or a made-up one for a die typed on the spot."""

    key: str
    name: str
    side: int
    player: bool = False
    die: int = 0  # In place of the character's own.
    faces_only: str = ""  # Against himself: this die opposes that one character.
    levels: int = 0
    hopeless: bool = False
    knacks: list[str] = []
    flaws: list[str] = []
    cancelled: list[str] = []
    asked: list[str] = []
    helpers: list[str] = []
    teamed: bool = False
    ready: bool = False
    sides: int = 0
    result: int = 0
    flawed: bool = False
    rerolls: int = 0
    spent: int = 0
    stood: bool = False
    outcome: Outcome | None = None
    ruled: bool = False


class Conflict(Struct):
    id: str
    scene: str
    aspect: str
    stakes: str
    entrants: list[Entrant]
    mode: Mode = "each"
    by_player: bool = False
    approved: bool = True
    if_won: str = ""
    if_lost: str = ""
    consequence: Consequence | None = None
    purpose: str = ""  # For the style: what this Conflict is an attempt at.
    last: str = ""

    def entrant(self, key: str | None) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.key == key)

    @property
    def players(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.player]

    @property
    def players_opposed(self) -> bool:
        return len({entrant.side for entrant in self.players}) > 1

    def opponents(self, entrant: Entrant) -> list[Entrant]:
        return [e for e in self.entrants if e.side != entrant.side and e.faces_only in ("", entrant.key)]

    def allies(self, entrant: Entrant) -> list[Entrant]:
        """Those whose roll can win it for this entrant."""
        return [e for e in self.entrants if self.mode == "sides" and e.side == entrant.side and e is not entrant]


class Purchase(Struct):
    character: str
    item: Item
    name: str = ""
    aspect: str = ""
    worse: bool = False
    flaw: str = ""


class Holder(Struct):
    """One person's MetaDuality, kept apart from their characters (DU21)."""

    dice: dict[str, int]
    resource: int = 0
    most_resource: int = 0
    experience: int = 0
    knacks: list[Trait] = []
    flaws: list[Trait] = []
    knacks_used: list[str] = []


class Side(Struct, omit_defaults=True):
    seat: str
    backers: list[str] = []
    ready: bool = False
    levels: int = 0
    cancelled: list[str] = []
    sides: int = 0
    result: int = 0
    stood: bool = False


class Dispute(Struct):
    """It is "open" until everyone asked has answered. Then the "aspect" is rolled for, if need be, and the "claim"."""

    id: str
    claim: str
    aspect: str
    sides: list[Side]  # The one who raised it is first.
    asked: list[str]
    stage: Literal["open", "aspect", "claim"] = "open"
    aspect_disputed: bool = False
    step: int = 0

    def side(self, seat: str) -> Side:
        return next(side for side in self.sides if side.seat == seat)

    def against(self, side: Side) -> Side:
        return next(other for other in self.sides if other.seat != side.seat)


class MetaState(Struct):
    holders: dict[str, Holder] = {}
    disputes: dict[str, Dispute] = {}


class State(Struct):
    conflicts: dict[str, Conflict] = {}
    scenes: dict[str, dict[str, InScene]] = {}
    purchases: dict[str, Purchase] = {}
    meta: MetaState = field(default_factory=MetaState)

    def in_scene(self, scene: str | None, character: str) -> InScene:
        """For reading. It never adds to the state, since only the fold may."""
        return self.scenes.get(scene or "", {}).get(character) or InScene()

    def touch(self, scene: str, character: str) -> InScene:
        """For the fold."""
        return self.scenes.setdefault(scene, {}).setdefault(character, InScene())


Table = state.Table[Options, State, Sheet]
Character = state.Character[Sheet]
Chair = turn.Chair[Options, State, Sheet]
Turn = turn.Turn[Options, State, Sheet]


def style_of(table: state.AnyTable) -> Style:
    style: Style = table.options.style
    return style
