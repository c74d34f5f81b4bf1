"""What a move is handed: a chair to look from, and in play the means to roll and emit."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

import msgspec

from rules.core.dice import Dice, Draw
from rules.core.events import Event, Record, Via, fold, read_event, tell
from rules.core.moves import Decision
from rules.core.refusal import NotYours, Refusal, RulesFault
from rules.core.state import NARRATOR, Character, OptionsT, Scene, SheetT, StateT, Table, Waiver

if TYPE_CHECKING:
    from rules.core.game import AnyGame


class Chair(Generic[OptionsT, StateT, SheetT]):
    """One seat's place at the table, in one Scene or in none."""

    def __init__(
        self, game: AnyGame, table: Table[OptionsT, StateT, SheetT], seat: str, scene_id: str | None = None
    ) -> None:
        self.game = game
        self.table = table
        self.seat = seat
        self.scene_id = scene_id
        self.answering: Decision | None = None
        self.waived: dict[str, Waiver] = {}
        self.excused: set[str] = set()  # Rules that an earlier waiver still covers.

    @property
    def narrates(self) -> bool:
        return self.seat == NARRATOR

    @property
    def scene(self) -> Scene:
        if self.scene_id not in self.table.scenes:
            raise Refusal("That move is made in an open Scene.")
        return self.table.scenes[str(self.scene_id)]

    @property
    def decision(self) -> Decision:
        if self.answering is None:
            raise RulesFault("Only an answer has a decision.")
        return self.answering

    @property
    def asked(self) -> Character[SheetT]:
        """The character that `decision` is about."""
        return self.table.characters[str(self.decision.character)]

    def allows(self, condition: object, rule: str) -> bool:
        """Whether a restriction is met, or the Narrator has waived it for this seat's next move."""
        return bool(condition) or rule in self.excused or self._waiver(rule) is not None

    def require(self, condition: object, rule: str, message: str) -> None:
        """Refuse unless `allows`. For what no waiver should get past, raise a Refusal directly."""
        if condition or rule in self.excused:
            return
        if (waiver := self._waiver(rule)) is None:
            raise Refusal(message, rule)
        self.waived[waiver.id] = waiver

    def _waiver(self, rule: str) -> Waiver | None:
        return next((w for w in self.table.waivers.values() if (w.seat, w.rule) == (self.seat, rule)), None)

    def character(self, id: str) -> Character[SheetT]:
        """Any character in play."""
        found = self.table.characters.get(id)
        if found is None:
            raise Refusal("Choose a character of this campaign.")
        if not found.in_play:
            raise Refusal(f"{found.name} is not in play.")
        return found

    def own(self, id: str) -> Character[SheetT]:
        """A character in play that this seat holds."""
        found = self.character(id)
        if found.seat != self.seat:
            raise NotYours(f"{found.name} is not your character.")
        return found

    def present(self, id: str) -> Character[SheetT]:
        """A character in this Scene's cast."""
        found = self.character(id)
        if id not in self.scene.cast:
            raise Refusal(f"{found.name} is not in this Scene.")
        return found

    def own_present(self, id: str) -> Character[SheetT]:
        return self.present(self.own(id).id)

    def mine(self) -> list[Character[SheetT]]:
        return [c for c in self.table.characters.values() if c.in_play and c.seat == self.seat]

    def cast(self) -> list[Character[SheetT]]:
        return self.table.cast(self.scene.id)

    def mine_present(self) -> list[Character[SheetT]]:
        return [c for c in self.cast() if c.seat == self.seat]


class Turn(Chair[OptionsT, StateT, SheetT]):
    def __init__(
        self, game: AnyGame, table: Table[OptionsT, StateT, SheetT], seat: str, scene_id: str | None, dice: Dice
    ) -> None:
        super().__init__(game, table, seat, scene_id)
        self.home = scene_id
        self.dice = dice
        self.via: Via = "hand"
        self.records: list[Record] = []
        self.fallen = 0
        self._loose: list[tuple[int, int]] = []

    def move_to(self, scene_id: str | None) -> None:
        """Send what is emitted next to this Scene's thread; with None, to the thread of the turn itself."""
        self.scene_id = scene_id or self.home

    def move_into_view(self) -> None:
        """As `move_to(None)`, but never to a private Scene: for what follows from the whole table's business."""
        self.scene_id = None if self.home in self.table.veiled else self.home

    def roll(self, sides: int) -> int:
        """Roll one die. The next event emitted must hold the face, and show it on its card."""
        face = self.dice.roll(sides)
        self._loose.append((sides, face))
        self.fallen += 1
        return face

    def emit(self, happened: Event, *, only: list[str] | None = None) -> None:
        """Record an event and fold it in at once. `only` keeps it secret from all but those seats."""
        table = self.table
        data, only = msgspec.json.encode(happened), only or table.audience(self.scene_id)
        card = tell(table, happened, self.via)
        record = Record(table.seq + 1, happened, data, card, self.seat, self.via, table.issue, self.scene_id, only)
        if self._loose:
            seed, record.next_seed_hash = self.dice.turn_over()
            record.draw = Draw(seed, [sides for sides, _ in self._loose], [face for _, face in self._loose])
            self._loose = []
        self.records.append(record)
        # Folding what was stored, not the object in hand, makes live play and replay the same by construction.
        fold(table, read_event(happened.type, happened.version, data))


AnyChair = Chair[Any, Any, Any]
AnyTurn = Turn[Any, Any, Any]
