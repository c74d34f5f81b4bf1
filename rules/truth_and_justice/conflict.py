"""A conflict's beginning, its order of action and its end (TJ7, TJ9)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.dice import roll_off
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Id, Ids, Line, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed, signed
from rules.truth_and_justice.conditions import ticked_for
from rules.truth_and_justice.effort import Fitting, fitting_choices
from rules.truth_and_justice.ranks import SIDES
from rules.truth_and_justice.state import Chair, Character, Conflict, Table, Turn, on_stage


def in_hand(chair: Chair) -> Conflict:
    return chair.table.state.conflicts[chair.decision.subject]


def fighters(table: Table, conflict: Conflict) -> list[Character]:
    """Those who are still in it, in their order."""
    here = [table.characters[id] for id in conflict.order if on_stage(table, conflict.scene, id)]
    return [character for character in here if character.sheet.fight]


def opponents(table: Table, conflict: Conflict, character: Character) -> list[Character]:
    """Everyone that the character could attack, the other side first."""
    others = [other for other in fighters(table, conflict) if other.id != character.id]
    return sorted(others, key=lambda other: other.is_antagonist == character.is_antagonist)


def foes(table: Table, conflict: Conflict, character: Character) -> list[Character]:
    others = opponents(table, conflict, character)
    return [other for other in others if other.is_antagonist != character.is_antagonist] or others


def up_next(table: Table, conflict: Conflict) -> Character | None:
    return next((character for character in fighters(table, conflict) if character.id in conflict.to_act), None)


def turn_taken(conflict: Conflict, character: str, *, idle: bool = False) -> None:
    """For the fold."""
    conflict.to_act.remove(character)
    conflict.actions += 1
    conflict.idle = conflict.idle + 1 if idle else 0


@event("truth_and_justice.conflict_started")
class ConflictStarted(Event):
    id: str
    scene: str
    stakes: str
    ranks: dict[str, int]
    roll_offs: dict[str, list[int]]
    order: list[str]
    two_sided: bool

    def apply(self, table: Table) -> None:
        table.state.conflicts[self.id] = Conflict(
            self.id, self.scene, self.stakes, self.order, list(self.order), self.two_sided
        )

    def tell(self, table: Table) -> Card:
        quick = {id: f" (speed {signed(rank)})" for id, rank in self.ranks.items() if rank}
        order = listed((table.name(id) + quick.get(id, "") for id in self.order), "and then")
        throws = [Throw(table.name(id), [Die(SIDES, face) for face in faces]) for id, faces in self.roll_offs.items()]
        ties = " The dice settled the ties." * bool(throws)
        return Card(f"A conflict begins: “{self.stakes}”. Turns go to {order}.{ties}", "TJ7", throws)


def _quick(some: list[Character]) -> list[str]:
    return [f"{character.id}:{key}" for character in some for key in character.sheet.standing("speed")]


class StartConflict(Move, tag="start_conflict", kw_only=True):
    title = "Start a conflict"
    rule = "TJ7"
    by = "anyone"
    in_scene = True
    shelf = "common"
    stakes: Annotated[Line, label("What is it about?")]
    between: Annotated[Ids, label("Who is in it?")]
    fitting: Annotated[
        Fitting | None, label("What makes them quick?", "The highest ticked Rank acts first.", folded=True)
    ] = None

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if chair.table.state.conflict_in(chair.scene_id):
            return
        able = [character for character in chair.cast() if character.sheet.fight]
        example = cls(stakes="Stop the getaway", between=[character.id for character in able], fitting=_quick(able))
        example.ranks(chair)
        fitting = fitting_choices(able) if chair.narrates else []
        alone = chair.narrates and not any(character.is_antagonist for character in able)
        note = "No villain is here. For one, “Add an antagonist” from the desk, then “Change the cast”." * alone
        yield Offer(example, ask={"stakes": None, "between": characters(able), "fitting": fitting}, note=note)

    def ranks(self, chair: Chair) -> dict[str, int]:
        some = [chair.present(id) for id in dict.fromkeys(self.between)]
        if chair.table.state.conflict_in(chair.scene_id):
            raise Refusal("This Scene has a conflict already.", self.rule)
        if len(some) < 2:
            raise Refusal("A conflict takes two of the Scene’s cast, each with some Fight left.", self.rule)
        if out := [character.name for character in some if not character.sheet.fight]:
            raise Refusal(f"There is no Fight left in {listed(out)}.", "TJ9")
        if not chair.narrates and all(character.seat != chair.seat for character in some):
            raise Refusal("You can only start a conflict that your own hero is in.", self.rule)
        fitting = self.fitting if chair.narrates and self.fitting is not None else _quick(some)
        return {c.id: max((c.sheet.ability(key).now for key in ticked_for(c, fitting)), default=0) for c in some}

    def play(self, turn: Turn) -> None:
        ranks, table = self.ranks(turn), turn.table
        order, roll_offs = roll_off(ranks, lambda _: turn.roll(SIDES))
        two_sided = len({table.characters[id].is_antagonist for id in order}) == 2
        turn.emit(ConflictStarted(table.new_id("k"), turn.scene.id, self.stakes, ranks, roll_offs, order, two_sided))


@event("truth_and_justice.conflict_joined")
class ConflictJoined(Event):
    conflict: str
    newcomers: list[str]

    def apply(self, table: Table) -> None:
        conflict = table.state.conflicts[self.conflict]
        conflict.order += self.newcomers
        conflict.to_act += self.newcomers

    def tell(self, table: Table) -> Card:
        return Card(f"The conflict draws in {listed(map(table.name, self.newcomers))}, last in the order.", "TJ7")


def join(turn: Turn, newcomers: list[Character]) -> None:
    conflict = turn.table.state.conflict_in(turn.scene.id)
    if conflict and (new := [character.id for character in newcomers if character.id not in conflict.order]):
        turn.emit(ConflictJoined(conflict.id, new))


class JoinConflict(Move, tag="join_conflict"):
    title = "Join the conflict"
    rule = "TJ7"
    by = "anyone"
    in_scene = True
    shelf = "common"
    character: Id

    @staticmethod
    def bystanders(chair: Chair) -> list[Character]:
        conflict = chair.table.state.conflict_in(chair.scene_id)
        return [c for c in chair.mine_present() if conflict and c.sheet.fight and c.id not in conflict.order]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for character in cls.bystanders(chair):
            yield Offer(cls(character.id), f"Bring {character.name} into the conflict")

    def play(self, turn: Turn) -> None:
        if (character := turn.own_present(self.character)) not in self.bystanders(turn):
            raise Refusal(f"There is no conflict here that {character.name} can join.", self.rule)
        join(turn, [character])


@event("truth_and_justice.round_began")
class RoundBegan(Event):
    conflict: str
    number: int

    def apply(self, table: Table) -> None:
        conflict = table.state.conflicts[self.conflict]
        conflict.round, conflict.to_act, conflict.mobbed = self.number, list(conflict.order), {}

    def tell(self, table: Table) -> Card:
        return Card(f"Round {self.number} begins.", "TJ7")


@event("truth_and_justice.conflict_ended")
class ConflictEnded(Event):
    conflict: str
    why: str

    def apply(self, table: Table) -> None:
        del table.state.conflicts[self.conflict]

    def tell(self, table: Table) -> Card:
        return Card(f"The conflict is over: {self.why}.", "TJ7")


def move_on(turn: Turn, conflict: Conflict) -> None:
    """Between attacks: end the conflict if it is decided, or else begin a round if one is due."""
    table = turn.table
    left = fighters(table, conflict)
    if len(left) < 2 or (conflict.two_sided and len({character.is_antagonist for character in left}) < 2):
        names = listed(character.name for character in left)
        turn.emit(ConflictEnded(conflict.id, f"it leaves {names} standing"))
    elif table.winding_down(conflict.scene):
        turn.emit(ConflictEnded(conflict.id, "the Scene is closing"))
    elif conflict.idle >= len(left):
        turn.emit(ConflictEnded(conflict.id, "a whole round has gone by with nobody there to act"))
    elif up_next(table, conflict) is None:
        turn.emit(RoundBegan(conflict.id, conflict.round + 1))


def decisions(table: Table, conflict: Conflict) -> Iterator[Decision]:
    if not conflict.strikes and (character := up_next(table, conflict)):
        yield Decision(
            kind="act",
            subject=conflict.id,
            step=conflict.actions,
            seat=character.seat,
            character=character.id,
            scene=conflict.scene,
            prompt=f"Round {conflict.round}: what will {character.name} do?",
            rule="TJ7",
            default=Hold(),
            default_text="no attack in this round",
        )


@event("truth_and_justice.held")
class Held(Event):
    conflict: str
    character: str
    idle: bool

    def apply(self, table: Table) -> None:
        turn_taken(table.state.conflicts[self.conflict], self.character, idle=self.idle)

    def tell(self, table: Table) -> Card:
        return Card(f"No attack from {table.name(self.character)} in this round.", "TJ7")


class Hold(Answer, tag="hold"):
    title = "Make no attack this round"
    rule = "TJ7"
    answers = ("act",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls())

    def play(self, turn: Turn) -> None:
        turn.emit(Held(turn.decision.subject, str(turn.decision.character), turn.via == "default"))


class EndConflict(Move, tag="end_conflict"):
    title = "End the conflict"
    rule = "TJ7"
    by = "narrator"
    in_scene = True
    shelf = "common"
    why: Annotated[Line, label("How does it end?")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if chair.table.state.conflict_in(chair.scene_id):
            note = "It ends by itself when one side is out. End it sooner, and any unsettled attack comes to nothing."
            yield Offer(cls("the villain surrenders"), ask={"why": None}, note=note)

    def play(self, turn: Turn) -> None:
        if (conflict := turn.table.state.conflict_in(turn.scene.id)) is None:
            raise Refusal("This Scene has no conflict.", self.rule)
        turn.emit(ConflictEnded(conflict.id, self.why.rstrip(".")))
