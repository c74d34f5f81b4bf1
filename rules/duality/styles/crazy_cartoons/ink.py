"""What Ink buys (CC3)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Id, between, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.turn import AnyChair
from rules.duality.aspects import shift_for_good
from rules.duality.resource import change_resource
from rules.duality.state import Chair, Character, Effect, Options, Table, Turn, style_of
from rules.duality.style import step
from rules.duality.styles.crazy_cartoons.toons import ZANY

PRICE = 1


class CartoonOptions(Options):
    deadline_is_hesitating: Annotated[
        bool, label("Missing a deadline is hesitating", "The Toon rolls, and may shrink for good.")
    ] = True
    levels_per_ink: Annotated[int, between(1, 4), label("Lost levels that 1 Ink restores", folded=True)] = 1


@event("crazy_cartoons.inked")
class Inked(Event):
    character: str
    effect: Effect
    die: int

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.effects.append(self.effect)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)}’s Zany is d{self.die} for the whole cartoon.", "CC3")


@event("crazy_cartoons.ink_dried")
class InkDried(Event):
    character: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.effects = []

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)}’s extra Zany ends with the cartoon.", "CC3")


def dry(turn: Turn) -> None:
    for toon in turn.table.characters.values():
        if toon.sheet.effects:
            turn.emit(InkDried(toon.id))


def _restores(chair: AnyChair, toon: Character) -> int:
    ladder = style_of(chair.table).lasting_ladder
    return int(min(chair.table.options.levels_per_ink, len(ladder) - 1 - ladder.index(toon.sheet.dice[ZANY])))


class SpendInk(Move, tag="spend_ink"):
    """It restores a Toon that has lost a level, and lifts one that has not."""

    title = "Spend Ink"
    rule = "CC3"
    shelf = "common"
    character: Id
    lift: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        ladder, cost = style_of(chair.table).ladder, f"{PRICE} Ink"
        for toon in chair.mine():
            if toon.sheet.resource < PRICE:
                continue
            if levels := _restores(chair, toon):
                die = step(ladder, toon.sheet.dice[ZANY], levels)
                yield Offer(cls(toon.id), f"Redraw {toon.name} at d{die}", cost=cost)
            elif not toon.sheet.effects:
                yield Offer(
                    cls(toon.id, lift=True), f"Lift {toon.name}’s Zany to d{ladder[-1]} for this cartoon", cost=cost
                )

    def play(self, turn: Turn) -> None:
        toon, style = turn.own(self.character), style_of(turn.table)
        levels = _restores(turn, toon)
        if toon.sheet.resource < PRICE:
            raise Refusal(f"{toon.name} has no Ink.", self.rule)
        if self.lift and (levels or toon.sheet.effects):
            raise Refusal(f"Ink lifts only a d{style.lasting_top} Zany, and only once in a cartoon.", self.rule)
        if not self.lift and not levels:
            raise Refusal(f"{toon.name} has no lost level to restore.", self.rule)
        change_resource(turn, toon, -PRICE, "on Zany", self.rule)
        if self.lift:
            turn.emit(Inked(toon.id, Effect(ZANY, 1, "Ink"), style.ladder[-1]))
        else:
            shift_for_good(turn, toon, ZANY, levels, "freshly redrawn", self.rule)
