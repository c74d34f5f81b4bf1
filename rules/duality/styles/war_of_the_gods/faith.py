"""Mortals changing hands, and what that does to a God (WG2, WG3)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Choice, Id, Reason, between, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, sentence
from rules.duality.aspects import AspectShifted
from rules.duality.state import Chair, Table, Turn, style_of
from rules.duality.styles.war_of_the_gods.state import ATHEISTS, DEAD, WRATH, raging, war_of

WORSHIPPERS = 10_000


class Transfer(Struct):
    source: str
    target: str
    number: int = 1


@event("war_of_the_gods.mortals_moved")
class MortalsMoved(Event):
    transfers: list[Transfer]
    why: str
    rule: str
    lot: Die | None = None

    def after(self, table: Table) -> dict[str, int]:
        """The flocks that it changes."""
        flocks, changed = war_of(table).flocks, dict[str, int]()
        for transfer in self.transfers:
            for flock, by in ((transfer.source, -transfer.number), (transfer.target, transfer.number)):
                changed[flock] = changed.get(flock, flocks[flock]) + by
        return changed

    def apply(self, table: Table) -> None:
        for flock, number in self.after(table).items():
            war_of(table).flocks[flock] = number
            if flock in table.characters:
                table.characters[flock].sheet.resource = number

    def tell(self, table: Table) -> Card:
        now = [f"{table.name(id)} has {n} Faith" for id, n in self.after(table).items() if id in table.characters]
        text = f"{self.why}, so {listed(now)}." if now else sentence(self.why)
        return Card(text, self.rule, [Throw("Drawing lots", [self.lot])] if self.lot else [])


@event("war_of_the_gods.faded")
class Faded(Event):
    god: str

    def tell(self, table: Table) -> Card:
        return Card(f"Nobody believes in {table.name(self.god)} any more, and the God fades.", "WG2")


def wrath_for(ladder: list[int], faith: int) -> int:
    return next((die for die in ladder if die >= faith), ladder[-1])


def move_mortals(turn: Turn, transfers: list[Transfer], why: str, rule: str, lot: Die | None = None) -> None:
    moved = MortalsMoved(transfers, why, rule, lot)
    after = moved.after(turn.table)
    turn.emit(moved)
    for id, faith in after.items():
        if (god := turn.table.characters.get(id)) is None:
            continue
        before, wrath = god.sheet.dice[WRATH], wrath_for(style_of(turn.table).ladder, faith)
        if not faith:
            turn.emit(Faded(id))
        elif wrath != before:
            turn.emit(AspectShifted(id, {WRATH: before}, {WRATH: wrath}, f"with {faith} Faith", "WG2"))


def keep_count(turn: Turn) -> None:
    """Neither a correction nor a retirement makes or unmakes a mortal (WG3)."""
    war = war_of(turn.table)
    for god in (turn.table.characters[id] for id in war.gods):
        gain = (0 if god.status == "retired" else god.sheet.resource) - war.flocks[god.id]
        if gain < 0:
            move_mortals(turn, [Transfer(god.id, ATHEISTS, -gain)], f"The atheists gain {-gain}", "WG3")
        elif gain:
            won = min(gain, war.flocks[ATHEISTS])
            transfers = [t for t in (Transfer(ATHEISTS, god.id, won), Transfer(DEAD, god.id, gain - won)) if t.number]
            sources = listed(f"{t.number} from the {t.source}" for t in transfers)
            move_mortals(turn, transfers, f"The count is made up with {sources}", "WG3")


def _flock_names(table: Table) -> dict[str, str]:
    if (war := raging(table)) is None:
        return {}
    gods = {id: table.name(id) for id in war.gods if table.characters[id].status != "retired"}
    return {**gods, ATHEISTS: "the atheists", DEAD: "the dead"}


class MoveMortals(Move, tag="move_mortals", kw_only=True):
    title = "Move mortals"
    rule = "WG3"
    by = "narrator"
    source: Annotated[Id, label("From")]
    target: Annotated[Id, label("To")]
    number: Annotated[int, between(1, 999), label("How many points")] = 1
    reason: Reason

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if war := raging(chair.table):
            flocks = [Choice(id, f"{name} ({war.flocks[id]})") for id, name in _flock_names(chair.table).items()]
            move = cls(source=war.leaders[0], target=ATHEISTS, reason="The harvest failed")
            yield Offer(move, ask={"source": flocks, "target": flocks, "number": None, "reason": None})

    def play(self, turn: Turn) -> None:
        names = _flock_names(turn.table)
        if self.source == self.target or not {self.source, self.target} <= set(names):
            raise Refusal("Mortals move during a war, between two of its Gods, the atheists and the dead.", self.rule)
        if self.number > (held := war_of(turn.table).flocks[self.source]):
            raise Refusal(f"Only {counted(held, 'point')} can be moved from {names[self.source]}.", self.rule)
        why = f"The Narrator moves {self.number} from {names[self.source]} to {names[self.target]} (“{self.reason}”)"
        move_mortals(turn, [Transfer(self.source, self.target, self.number)], why, self.rule)
