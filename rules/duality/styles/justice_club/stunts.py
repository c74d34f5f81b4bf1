"""Power Stunts (JC7)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Name, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.words import unused
from rules.duality.calling import Hold, begin_own, obstacle, odds_lines, own_conflict
from rules.duality.experience import SpendExperience, check_possible, deliver
from rules.duality.state import Chair, Character, Conflict, Entrant, Purchase, State, Turn

STUNT = "stunt:"


class Stunts(Struct):
    proven: list[str] = []
    failed: dict[str, int] = {}  # The Issue in which each was lost against d20.


class JusticeState(State):
    stunts: dict[str, Stunts] = {}


def stunts_of(table: AnyTable, hero: str) -> Stunts:
    state: JusticeState = table.state
    return state.stunts.get(hero) or Stunts()


def proven(table: AnyTable, hero: Character) -> list[str]:
    """Stunts that have beaten d10 and are not yet Abilities."""
    held = {ability.casefold() for ability in hero.sheet.abilities}
    return [stunt for stunt in stunts_of(table, hero.id).proven if stunt.casefold() not in held]


def is_proven(table: AnyTable, hero: Character, stunt: str) -> bool:
    return stunt.casefold() in map(str.casefold, proven(table, hero))


@event("justice_club.stunt_proven")
class StuntProven(Event):
    character: str
    stunt: str

    def apply(self, table: AnyTable) -> None:
        table.state.stunts.setdefault(self.character, Stunts()).proven.append(self.stunt)

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)} can buy {self.stunt} as an Ability for 1 less Experience.", "JC7")


@event("justice_club.stunt_failed")
class StuntFailed(Event):
    character: str
    stunt: str

    def apply(self, table: AnyTable) -> None:
        stunts = table.state.stunts.setdefault(self.character, Stunts())
        stunts.failed = {name: issue for name, issue in stunts.failed.items() if issue == table.issue}
        stunts.failed[self.stunt.casefold()] = table.issue

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)} cannot try {self.stunt} again before the next Issue.", "JC7")


def stunt_settled(turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
    stunt, hero = conflict.purpose.removeprefix(STUNT), turn.table.characters[entrant.key]
    daring, won = conflict.opponents(entrant)[0].die == 20, entrant.outcome == "win"
    if stunt.casefold() in map(str.casefold, hero.sheet.abilities):
        return
    if daring and won:
        deliver(turn, Purchase(hero.id, "ability", stunt))
    elif daring:
        turn.emit(StuntFailed(hero.id, stunt))
    elif won and not is_proven(turn.table, hero, stunt):
        turn.emit(StuntProven(hero.id, stunt))


class TryStunt(Move, tag="power_stunt"):
    title = "Try a Power Stunt"
    rule = "JC7"
    in_scene = True
    character: Id
    stunt: Annotated[Name, label("The stunt", "Something that their powers have never done before.")]
    against: Annotated[Literal[10, 20], label("Against")] = 10
    hold: Hold = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        against = [Choice(10, "d10, to buy it for 1 less"), Choice(20, "d20, to have it free")]
        note = "Roll Power to earn a new Ability. If you do not beat a d20, that stunt must wait for the next Issue."
        trying = [conflict.purpose.removeprefix(STUNT) for conflict in chair.table.state.conflicts.values()]
        for hero in chair.mine_present():
            taken = [*hero.sheet.abilities, *stunts_of(chair.table, hero.id).failed, *trying]
            move = cls(hero.id, unused("Shields a whole crowd", taken))
            move.conflict(chair)
            ask = {"stunt": None, "against": against, "hold": None}
            yield Offer(move, f"Try a Power Stunt as {hero.name}", ask, note=note)

    def conflict(self, chair: Chair) -> Conflict:
        table, hero = chair.table, chair.own_present(self.character)
        check_possible(table, Purchase(hero.id, "ability", self.stunt))
        barred = stunts_of(table, hero.id).failed.get(self.stunt.casefold()) == table.issue
        chair.require(not barred, self.rule, f"{self.stunt} cannot be tried again before the next Issue.")
        purpose = STUNT + self.stunt
        for other in table.state.conflicts.values():
            trying = any(entrant.key == hero.id and not entrant.outcome for entrant in other.players)
            if trying and other.purpose.casefold() == purpose.casefold():
                raise Refusal(f"{self.stunt} is being tried already.", self.rule)
        conflict = own_conflict(
            chair, hero, "Power", f"the Power Stunt {self.stunt}", obstacle(self.against, "the odds")
        )
        conflict.purpose = purpose
        return conflict

    def weigh(self, chair: Chair) -> list[str]:
        return odds_lines(chair, self.conflict(chair))

    def play(self, turn: Turn) -> None:
        begin_own(turn, self.conflict(turn), self.hold)


class BuyStunt(Move, tag="buy_stunt"):
    title = "Buy a proven Power Stunt"
    heading = SpendExperience.heading
    table_wide = True
    rule = "JC7"
    character: Id
    stunt: Name

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine():
            for stunt in proven(chair.table, hero):
                SpendExperience(hero.id, "ability", stunt).check(chair)
                yield Offer(cls(hero.id, stunt), f"Spend Experience on the stunt {stunt}", cost="costs 1 or 2")

    def play(self, turn: Turn) -> None:
        if not is_proven(turn.table, turn.own(self.character), self.stunt):
            raise Refusal(f"{self.stunt} has not beaten d10 yet.", self.rule)
        SpendExperience(self.character, "ability", self.stunt).play(turn)
