"""Fanboy Support: the Narrator's marks, the end-of-Issue check, and trading it for Story Points (CB16 to CB19)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.comic_book_world import pools
from rules.comic_book_world.settling import leant_on_theme
from rules.comic_book_world.state import SP_PER_SUPPORT, Chair, Character, Marks, Table, Turn
from rules.common.characters import CharacterRetired
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, OptionalName, Reason, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, quoted

MarkName = Literal["followed", "extraordinary", "strayed", "unheroic", "used"]
MARKS = {
    "followed": ("followed their Motivation or Personality", 1),
    "extraordinary": ("did something extraordinary", 1),
    "strayed": ("went against their Motivation or Personality", -1),
    "unheroic": ("did something villainous, selfish or unheroic", -1),
    "used": ("used their Theme or Gestalt", 0),
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def a_hero(chair: Chair, id: str, rule: str) -> Character:
    if (hero := chair.character(id)).is_antagonist:
        raise Refusal(f"{hero.name} is a villain. Choose a hero.", rule)
    return hero


@event("comic_book_world.fanboy_marked")
class Marked(Event):
    character: str
    mark: MarkName
    post: str
    note: str

    def apply(self, table: Table) -> None:
        setattr(table.characters[self.character].sheet.marks, self.mark, True)

    def tell(self, table: Table) -> Card:
        hero, (words, change) = table.characters[self.character], MARKS[self.mark]
        worth = f" ({signed(change)} when the Issue ends)" if change else ""
        worth = " (already counted in this Issue)" if getattr(hero.sheet.marks, self.mark) else worth
        return Card(f"The fans notice that {hero.name} {words}{worth}.{quoted(self.note)}", "CB16")


class Mark(Move, tag="mark"):
    title = "Mark a hero for the fans"
    rule = "CB16"
    by = "narrator"
    shelf = "common"
    character: Annotated[Id, label("Hero")]
    mark: Annotated[MarkName, label("What did the fans see?")] = "followed"
    note: Annotated[OptionalLine, label("Note (optional)")] = ""
    post: Id = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if heroes := chair.table.heroes():
            marks = [
                Choice(mark, f"They {words}" + (f" ({signed(change)})" if change else ""))
                for mark, (words, change) in MARKS.items()
            ]
            ask = {"character": characters(heroes), "mark": marks, "note": None}
            yield Offer(cls(heroes[0].id), ask=ask, note="Each kind of mark counts once, when the Issue ends.")

    def play(self, turn: Turn) -> None:
        turn.emit(Marked(a_hero(turn, self.character, self.rule).id, self.mark, self.post, self.note))


def _unchanged(hero: Character) -> int:
    return 0 if hero.sheet.marks.changed else hero.sheet.unchanged + 1


def lines(table: Table, hero: Character) -> list[tuple[str, int]]:
    """The lines of the check that would count if the Issue ended now."""
    marks, unchanged = hero.sheet.marks, _unchanged(hero)
    found = [line for mark, line in MARKS.items() if line[1] and getattr(marks, mark)]
    if not marks.used and not any(hero.id in leant_on_theme(bidding) for bidding in table.state.biddings.values()):
        found.append(("used neither Theme nor Gestalt", -1))
    if unchanged and unchanged % table.options.patience == 0:
        found.append((f"has gone {counted(unchanged, 'Issue')} with no lasting change", -1))
    return found


@event("comic_book_world.fanboy_checked")
class FanboyChecked(Event):
    character: str
    lines: list[tuple[str, int]]
    before: int
    after: int
    unchanged: int

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.support, sheet.unchanged, sheet.marks = self.after, self.unchanged, Marks()

    def tell(self, table: Table) -> Card:
        why = listed(f"{words} ({signed(change)})" for words, change in self.lines)
        result = f"stays at {self.after}" if self.after == self.before else f"goes from {self.before} to {self.after}"
        who = f", who {why}" if self.lines else ""
        return Card(f"Fanboy Support check for {table.name(self.character)}{who}: Support {result}.", "CB16")


@event("comic_book_world.fanboy_check_skipped")
class CheckSkipped(Event):
    character: str

    def apply(self, table: Table) -> None:
        sheet = table.characters[self.character].sheet
        sheet.marks = Marks(changed=sheet.marks.changed)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} is benched, and faces no Fanboy Support check.", "CB16")


@event("comic_book_world.fanboy_written_out")
class WrittenOut(CharacterRetired):
    pass


def _check(table: Table, hero: Character) -> FanboyChecked:
    counting, support = lines(table, hero), hero.sheet.support
    return FanboyChecked(hero.id, counting, support, max(0, support + sum(n for _, n in counting)), _unchanged(hero))


def preview(table: Table) -> Iterator[str]:
    for hero in table.heroes():
        check = _check(table, hero)
        yield check.tell(table).text + ("" if check.after else f" {hero.name} will be written out.")
    for villain in table.antagonists():
        if not villain.sheet.support:
            yield f"{villain.name} has no Fanboy Support, and will be written out."


def make_checks(turn: Turn) -> None:
    table = turn.table
    for hero in table.characters.values():
        if hero.status == "approved" and not hero.is_antagonist:
            turn.emit(CheckSkipped(hero.id) if hero.benched else _check(table, hero))
    for character in table.heroes() + table.antagonists():
        if not character.sheet.support:
            turn.emit(WrittenOut(character.id, "has no Fanboy Support left, and is written out of the comic", "CB19"))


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
        return Card(f"{hero.name} trades {self.support} Fanboy Support for {self.sp} SP, leaving {left}.", "CB17")


class TradeSupport(Move, tag="trade_support"):
    title = "Trade Fanboy Support for SP"
    rule = "CB17"
    shelf = "common"
    character: Id
    support: Annotated[int, between(1, 999), label("Support to trade", "Each point buys back 4 spent SP.")] = 1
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
                yield Offer(move, f"Trade {hero.name}’s Fanboy Support for SP", ask)

    def _traded(self, chair: Chair) -> SupportTraded:
        hero = chair.own(self.character)
        if self.support > hero.sheet.support:
            raise Refusal(f"{hero.name} has {hero.sheet.support} Fanboy Support.", self.rule)
        if self.support > self._most(chair.table, hero):
            spent = hero.sheet.maximum - hero.sheet.sp
            raise Refusal(f"Support only buys back spent SP, and {hero.name} has spent {spent}.", self.rule)
        return SupportTraded(
            hero.id, self.support, min(self.support * SP_PER_SUPPORT, pools.buyable(chair.table, hero.id))
        )

    def weigh(self, chair: Chair) -> list[str]:
        gained, sheet = self._traded(chair).sp, chair.own(self.character).sheet
        left = sheet.support - self.support
        warning = [] if left else ["A hero who is still at 0 after the Issue’s check is written out."]
        return [f"You would have {sheet.sp + gained} of {sheet.maximum} SP, and {left} Fanboy Support.", *warning]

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
            f"{hero.name} gives up {self.sp} SP for good to gain {self.support} Fanboy Support: {pool}.", "CB18"
        )


class BuySupport(Move, tag="buy_support"):
    title = "Give up SP for Fanboy Support"
    rule = "CB18"
    character: Id
    support: Annotated[int, between(1, 999), label("Support to buy", "Each point costs 4 SP, for good.")] = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine():
            if pools.free(chair.table, hero.id) >= SP_PER_SUPPORT:
                yield Offer(cls(hero.id), f"Give up {hero.name}’s SP for Fanboy Support", {"support": None})

    def _price(self, chair: Chair) -> int:
        hero, price = chair.own(self.character), self.support * SP_PER_SUPPORT
        if price > (unspent := pools.free(chair.table, hero.id)):
            raise Refusal(
                f"That takes {price} SP that are neither spent nor bid. {hero.name} has {unspent}.", self.rule
            )
        return price

    def weigh(self, chair: Chair) -> list[str]:
        price, sheet = self._price(chair), chair.own(self.character).sheet
        return [
            f"Your maximum would be {sheet.maximum - price} SP for good, with {sheet.support + self.support} Support."
        ]

    def play(self, turn: Turn) -> None:
        turn.emit(SupportBought(self.character, self.support, self._price(turn)))


@event("comic_book_world.support_adjusted")
class SupportAdjusted(Event):
    character: str
    before: int
    after: int
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.support = self.after

    def tell(self, table: Table) -> Card:
        whose = f"{table.name(self.character)}’s Fanboy Support"
        return Card(f"The Narrator moves {whose} from {self.before} to {self.after}.{quoted(self.reason)}", "CB19")


class AdjustSupport(Move, tag="adjust_support"):
    title = "Adjust Fanboy Support"
    rule = "CB19"
    by = "narrator"
    shelf = "desk"
    character: Annotated[Id, label("Character")]
    change: Annotated[int, between(-99, 99), label("By", "A negative number takes Support away.")]
    reason: Reason

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if some := chair.table.heroes() + chair.table.antagonists():
            choices = [Choice(c.id, f"{c.name} (now {c.sheet.support})") for c in some]
            ask = {"character": choices, "change": None, "reason": None}
            yield Offer(cls(some[0].id, 1, "The letters page cannot get enough"), ask=ask)

    def play(self, turn: Turn) -> None:
        before = turn.character(self.character).sheet.support
        if (after := max(0, before + self.change)) == before:
            raise Refusal(f"That would leave it at {before}.", self.rule)
        turn.emit(SupportAdjusted(self.character, before, after, self.reason))
