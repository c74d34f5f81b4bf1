"""What Fanboy Support buys: substitute dice, Iconic heroes and the World's Greatest comic (FS10, FS11)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Id, Name, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.turn import AnyTurn
from rules.duality.state import Character
from rules.duality.styles.justice_club_2.state import COMIC, Chair, Table, Turn


@event("justice_club.support_rolled_instead")
class Substituted(Event):
    character: str
    seat: str
    substitute: str  # "Comic die" or "Hero die".

    def apply(self, table: Table) -> None:
        table.state.authors[self.seat].substitutions.append(self.substitute)

    def tell(self, table: Table) -> Card:
        return Card(
            f"The fans are behind {table.name(self.character)}, who rolls the {self.substitute} instead.", "FS10"
        )


@event("justice_club.fame_changed")
class FameChanged(Event):
    target: str
    famous: bool
    nickname: str

    def apply(self, table: Table) -> None:
        support = table.state.support[self.target]
        support.famous, support.nickname = self.famous, self.nickname

    def tell(self, table: Table) -> Card:
        now = "is now" if self.famous else "is no longer"
        if self.target == COMIC:
            return Card(f"The comic {now} the World's Greatest.", "FS11")
        return Card(f"{table.name(self.target)}, “{self.nickname}”, {now} Iconic.", "FS11")


def substitutes(table: Table, hero: Character, aspect: str) -> dict[str, int]:
    name, support = (
        ("Comic die", table.state.support[COMIC]) if aspect == "Power" else ("Hero die", table.state.support[hero.id])
    )
    used = table.state.authors[hero.seat].substitutions.count(name)
    return {name: support.die} if used < 1 + support.famous else {}


def follow_fame(turn: AnyTurn) -> None:
    for target, support in turn.table.state.support.items():
        faded = support.die < turn.table.options.greatest_while if target == COMIC else support.die > 6
        if support.famous and faded:
            turn.emit(FameChanged(target, False, support.nickname))
        elif target == COMIC and support.die == 30 and not support.famous:
            turn.emit(FameChanged(target, True, ""))


class TakeNickname(Move, tag="take_nickname"):
    title = "Take a nickname, and become Iconic"
    rule = "FS11"
    character: Id
    nickname: Annotated[Name, label("Nickname")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine():
            support = chair.table.state.support[hero.id]
            if support.die == 4 and not support.famous:
                yield Offer(cls(hero.id, "The Pride of the Harbour"), ask={"nickname": None})

    def play(self, turn: Turn) -> None:
        support = turn.table.state.support[turn.own(self.character).id]
        if support.die != 4 or support.famous:
            raise Refusal("A nickname is for a hero whose Fanboy Support has just reached d4.", self.rule)
        turn.emit(FameChanged(self.character, True, self.nickname))
