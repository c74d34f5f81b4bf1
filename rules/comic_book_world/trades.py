"""Trading Fanboy Support for Story Points, and the other way (CB17, CB18)."""

from collections.abc import Iterator
from typing import Annotated

from rules.comic_book_world import pools
from rules.comic_book_world.state import SP_PER_SUPPORT, Chair, Character, Table, Turn, points
from rules.core.events import Card, Event, event
from rules.core.fields import Id, OptionalName, between, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal


@event("comic_book_world.support_traded")
class SupportTraded(Event):
    character: str
    support: int
    sp: int

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.support, sheet.sp = sheet.support - self.support, sheet.sp + self.sp

    def tell(self, table: Table) -> Card:
        hero = table.characters[self.character]
        left = hero.sheet.support - self.support
        return Card(
            f"{hero.name} trades {self.support} Fanboy Support for {points(self.sp)}, leaving {left} Support.", "CB17"
        )


class TradeSupport(Move, tag="trade_support"):
    title = "Trade Fanboy Support for Story Points"
    rule = "CB17"
    shelf = "common"
    character: Id
    support: Annotated[
        int, between(1, 999), label("Support to trade", "Each point buys back 4 spent Story Points.")
    ] = 1
    confirm: Annotated[OptionalName, label("To trade the last point, type your hero’s name")] = ""

    @staticmethod
    def _most(table: Table, hero: Character) -> int:
        return -(-pools.buyable(table, hero.id) // SP_PER_SUPPORT)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine():
            if most := cls._most(chair.table, hero):
                ask = dict.fromkeys(["support", "confirm"] if most == hero.sheet.support else ["support"])
                move = cls(hero.id, confirm=hero.name if hero.sheet.support == 1 else "")
                yield Offer(move, f"Trade {hero.name}’s Fanboy Support for Story Points", ask)

    def _traded(self, chair: Chair) -> SupportTraded:
        hero = chair.own(self.character)
        if self.support > hero.sheet.support:
            raise Refusal(f"{hero.name} has {hero.sheet.support} Fanboy Support.", self.rule)
        if self.support > self._most(chair.table, hero):
            spent = hero.sheet.maximum - hero.sheet.sp
            raise Refusal(f"Support only buys back spent Story Points, and {hero.name} has spent {spent}.", self.rule)
        return SupportTraded(
            hero.id, self.support, min(self.support * SP_PER_SUPPORT, pools.buyable(chair.table, hero.id))
        )

    def weigh(self, chair: Chair) -> list[str]:
        gained, sheet = self._traded(chair).sp, chair.own(self.character).sheet
        left = sheet.support - self.support
        warning = [] if left else ["A hero who is still at 0 after the Issue’s check is written out."]
        return [f"You would have {sheet.sp + gained} of {points(sheet.maximum)}, and {left} Fanboy Support.", *warning]

    def play(self, turn: Turn) -> None:
        traded, hero = self._traded(turn), turn.own(self.character)
        if self.support == hero.sheet.support and self.confirm.casefold() != hero.name.casefold():
            raise Refusal(
                f"That is the last point, and at 0 a hero is written out. Type “{hero.name}” to confirm.", "CB17"
            )
        turn.emit(traded)


@event("comic_book_world.support_bought")
class SupportBought(Event):
    character: str
    support: int
    sp: int

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.support += self.support
        sheet.sp, sheet.maximum = sheet.sp - self.sp, sheet.maximum - self.sp

    def tell(self, table: Table) -> Card:
        hero = table.characters[self.character]
        pool = f"a maximum of {hero.sheet.maximum} becomes {hero.sheet.maximum - self.sp}"
        return Card(
            f"{hero.name} gives up {points(self.sp)} for good to gain {self.support} Fanboy Support: {pool}.", "CB18"
        )


class BuySupport(Move, tag="buy_support"):
    title = "Give up Story Points for Fanboy Support"
    rule = "CB18"
    character: Id
    support: Annotated[int, between(1, 999), label("Support to buy", "Each point costs 4 Story Points, for good.")] = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine():
            if pools.free(chair.table, hero.id) >= SP_PER_SUPPORT:
                yield Offer(cls(hero.id), f"Give up {hero.name}’s Story Points for Fanboy Support", {"support": None})

    def _price(self, chair: Chair) -> int:
        hero, price = chair.own(self.character), self.support * SP_PER_SUPPORT
        if price > (unspent := pools.free(chair.table, hero.id)):
            raise Refusal(
                f"That takes {points(price)} that are neither spent nor bid. {hero.name} has {unspent}.", self.rule
            )
        return price

    def weigh(self, chair: Chair) -> list[str]:
        price, sheet = self._price(chair), chair.own(self.character).sheet
        return [
            f"Your maximum would fall to {sheet.maximum - price} for good, with {sheet.support + self.support} Support."
        ]

    def play(self, turn: Turn) -> None:
        turn.emit(SupportBought(self.character, self.support, self._price(turn)))
