"""Spending Kid Power to make another Kid re-roll (PB3)."""

from collections.abc import Iterator
from copy import deepcopy
from fractions import Fraction

from rules.core.events import Card, Event, event
from rules.core.fields import Id
from rules.core.moves import Answer, Move, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.duality.chances import best_and_worst, chances
from rules.duality.rolling import asked, throw
from rules.duality.state import Chair, Character, Conflict, Entrant, Table, Turn
from rules.duality.styles.playground_break.kids import is_kid

PRICE = 2
BIGGEST_DIE = 12
COST = f"{PRICE} Kid Power"


class DoOver(Event):
    conflict: str
    character: str
    target: str
    price: int

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.resource -= self.price

    def called(self, table: Table) -> str:
        return f"{table.name(self.character)} spends {self.price} Kid Power on a do-over for {table.name(self.target)}"


@event("playground_break.do_over_promised")
class DoOverPromised(DoOver):
    flaw: str

    def apply(self, table: Table) -> None:
        super().apply(table)
        table.state.conflicts[self.conflict].entrant(self.target).flaws.append(self.flaw)

    def tell(self, table: Table) -> Card:
        return Card(f"{self.called(table)}, who will roll again and keep the worse.", "PB3")


@event("playground_break.do_over_rolled")
class DoOverRolled(DoOver):
    sides: int
    before: int
    face: int
    result: int

    def apply(self, table: Table) -> None:
        super().apply(table)
        conflict = table.state.conflicts[self.conflict]
        conflict.entrant(self.target).result = self.result
        # Counting it as a re-roll makes the next question to either Kid a new one.
        for entrant in conflict.players:
            entrant.rerolls += entrant.key in (self.character, self.target)
            entrant.stood &= self.result == self.before
            conflict.last = self.character if entrant.key == self.character else conflict.last

    def tell(self, table: Table) -> Card:
        dice = throw(self.sides, [self.before, self.face], self.result)
        return Card(f"{self.called(table)}, who keeps {self.result}.", "PB3", dice)


def _check(table: Table, conflict: Conflict, kid: Character, target: str) -> Entrant:
    entrant = next((e for e in conflict.entrants if e.key == target), None)
    other = table.characters.get(target)
    if entrant is None or other is None or other is kid or not is_kid(other):
        raise Refusal("A do-over is for another Kid in that Conflict.", "PB3")
    if other.sheet.dice[conflict.aspect] > BIGGEST_DIE:
        raise Refusal(f"{other.name} is too big for do-overs: the limit is d{BIGGEST_DIE}.", "PB3")
    concerned = [entrant] if entrant.player else conflict.players
    if not conflict.approved or all(e.outcome for e in concerned):
        raise Refusal(f"{other.name}’s roll is not open to a do-over now.", "PB3")
    if kid.sheet.resource < PRICE or not kid.in_play:
        raise Refusal(f"A do-over costs {COST}, and {kid.name} has {kid.sheet.resource} to spend.", "PB3")
    return entrant


def targets(table: Table, conflict: Conflict, kid: Character) -> Iterator[Entrant]:
    for entrant in conflict.entrants:
        try:
            yield _check(table, conflict, kid, entrant.key)
        except Refusal:
            continue


def rivals(table: Table, conflict: Conflict, entrant: Entrant) -> list[Entrant]:
    """The opponents whose roll this Kid could spoil just now."""
    opponents = conflict.opponents(entrant)
    return [e for e in targets(table, conflict, table.characters[entrant.key]) if e.result and e in opponents]


def _odds(chair: Chair, conflict: Conflict, kid: Character, target: Entrant) -> Odds:
    """The Kid's own chances afterwards, or for an onlooker those of the hero most concerned."""
    supposed = deepcopy(conflict)
    spoilt, waiting = supposed.entrant(target.key), [e for e in supposed.players if not e.outcome]
    hero = min(waiting, key=lambda e: (e.key != kid.id, e.key != target.key))
    goal = "to win" if hero.key == kid.id else f"for {hero.name} to win"
    if not target.result:
        spoilt.flaws.append(_flaw(kid, target))
        return chances(chair, supposed, hero)._replace(goal=goal)
    _, worst = best_and_worst(chair.table, conflict.aspect)
    win = tie = Fraction(0)
    for face in range(1, target.sides + 1):
        spoilt.result = worst(face, target.result)
        odds = chances(chair, supposed, hero)
        win, tie = win + odds.win / target.sides, tie + odds.tie / target.sides
    return Odds(win, tie, goal)


def _flaw(kid: Character, target: Entrant) -> str:
    name = f"{kid.name}’s do-over"
    earlier = sum(flaw.startswith(name) for flaw in target.flaws)
    return f"{name} no. {earlier + 1}" if earlier else name


def _call(turn: Turn, conflict: Conflict, kid: Character, key: str) -> None:
    target = _check(turn.table, conflict, kid, key)
    if not target.result:
        turn.emit(DoOverPromised(conflict.id, kid.id, key, PRICE, _flaw(kid, target)))
        return
    _, worst = best_and_worst(turn.table, conflict.aspect)
    face = turn.roll(target.sides)
    turn.emit(
        DoOverRolled(conflict.id, kid.id, key, PRICE, target.sides, target.result, face, worst(face, target.result))
    )


class DemandDoOver(Answer, tag="demand_do_over"):
    """For a Kid who is being beaten, and is asked before the Conflict is settled."""

    title = "Demand a do-over"
    rule = "PB3"
    answers = ("reroll",)
    target: Id

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        conflict, entrant = asked(chair)
        for rival in rivals(chair.table, conflict, entrant):
            odds = _odds(chair, conflict, chair.table.characters[entrant.key], rival)
            yield Offer(cls(rival.key), f"Make {rival.name} re-roll and keep the worse", cost=COST, odds=odds)

    def play(self, turn: Turn) -> None:
        conflict, entrant = asked(turn)
        _call(turn, conflict, turn.table.characters[entrant.key], self.target)


class CallDoOver(Move, tag="call_do_over"):
    """For any Kid in the Scene. Nobody waits for it, so it can be called before the roll."""

    title = "Call a do-over on another Kid"
    heading = "Call a do-over on another Kid"
    rule = "PB3"
    in_scene = True
    character: Id
    conflict: Id
    target: Id

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for kid in chair.mine_present():
            for conflict in chair.table.state.conflicts.values():
                for target in targets(chair.table, conflict, kid) if conflict.scene == chair.scene.id else ():
                    words = f"{kid.name} makes {target.name} re-roll and keep the worse, in “{conflict.stakes}”"
                    odds = _odds(chair, conflict, kid, target)
                    yield Offer(cls(kid.id, conflict.id, target.key), words, cost=COST, odds=odds)

    def play(self, turn: Turn) -> None:
        kid, conflict = turn.own_present(self.character), turn.table.state.conflicts.get(self.conflict)
        if conflict is None or conflict.scene != turn.scene.id:
            raise Refusal("That Conflict is not open in this Scene.", self.rule)
        _call(turn, conflict, kid, self.target)
