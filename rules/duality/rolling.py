"""A hero's part in a Conflict: cancel Flaws, roll, re-roll, stand (DU8, DU9)."""

from collections.abc import Iterator
from functools import reduce

from rules.core.events import Card, Die, Event, Throw, event
from rules.core.fields import Id
from rules.core.moves import Answer, Decision, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, upper_first
from rules.duality.chances import (
    best_and_worst,
    chances,
    entrant_die,
    free_rerolls,
    open_flaws,
    reroll_could_help,
    standing,
    to_beat,
)
from rules.duality.resource import BuyLevel, Source, chosen_source, sources
from rules.duality.special import special
from rules.duality.state import Chair, Conflict, Entrant, Table, Turn, style_of


def throw(sides: int, faces: list[int], result: int) -> list[Throw]:
    """One roller's dice on a card, with the first that shows the result marked as kept."""
    return [Throw("", [Die(sides, face, i == faces.index(result)) for i, face in enumerate(faces)])]


class InConflict(Event):
    conflict: str
    character: str

    def entrant(self, table: Table) -> Entrant:
        return table.state.conflicts[self.conflict].entrant(self.character)


@event("duality.flaw_cancelled")
class FlawCancelled(InConflict):
    flaw: str
    source: Source

    def apply(self, table: Table) -> None:
        self.source.use(table, table.state.conflicts[self.conflict], self.character)
        self.entrant(table).cancelled.append(self.flaw)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} cancels {self.flaw} with {self.source}.", "DU9")


@event("duality.readied")
class Readied(InConflict):
    substitute: int

    def apply(self, table: Table) -> None:
        entrant = self.entrant(table)
        entrant.ready, entrant.die = True, self.substitute

    def tell(self, table: Table) -> Card:
        conflict = table.state.conflicts[self.conflict]
        waits = conflict.players_opposed and any(not e.ready and e.key != self.character for e in conflict.players)
        return Card(f"{table.name(self.character)} is ready to roll.", "DU8", quiet=not waits)


@event("duality.rolled")
class Rolled(InConflict):
    sides: int
    faces: list[int]
    result: int
    flaws: list[str]

    def apply(self, table: Table) -> None:
        entrant = self.entrant(table)
        entrant.sides, entrant.result, entrant.flawed = self.sides, self.result, bool(self.flaws)
        if entrant.player:
            here = table.state.touch(table.state.conflicts[self.conflict].scene, self.character)
            here.has_rolled, here.reward_levels = True, 0
            table.characters[self.character].sheet.has_rolled = True

    def tell(self, table: Table) -> Card:
        name, aspect = self.entrant(table).name, table.state.conflicts[self.conflict].aspect
        dice = throw(self.sides, self.faces, self.result)
        flaws = f", keeping the worst for {listed(self.flaws)}" if self.flaws else ""
        if self.character not in table.characters:  # An obstacle has no Aspects, and often no capital.
            return Card(f"{upper_first(name)} rolls {self.result}.", "DU6", dice)
        return Card(f"{name} rolls {aspect}{flaws}: {self.result}.", "DU9" if self.flaws else "DU6", dice)


@event("duality.rerolled")
class Rerolled(InConflict):
    source: Source
    sides: int
    before: int
    face: int
    result: int

    def apply(self, table: Table) -> None:
        conflict = table.state.conflicts[self.conflict]
        self.source.use(table, conflict, self.character)
        entrant = self.entrant(table)
        entrant.result, entrant.rerolls, conflict.last = self.result, entrant.rerolls + 1, self.character
        if conflict.players_opposed and self.result != self.before:
            for other in conflict.players:
                other.stood = False

    def tell(self, table: Table) -> Card:
        dice = throw(self.sides, [self.before, self.face], self.result)
        text = f"{table.name(self.character)} re-rolls with {self.source}, and keeps {self.result}."
        return Card(text, "DU13" if self.source.price else "DU8", dice)


@event("duality.stood")
class Stood(InConflict):
    def apply(self, table: Table) -> None:
        self.entrant(table).stood = True

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} stands on {self.entrant(table).result}.", "DU8")


def asked(chair: Chair) -> tuple[Conflict, Entrant]:
    conflict = chair.table.state.conflicts[chair.decision.subject]
    return conflict, conflict.entrant(chair.decision.character)


def may_reroll(chair: Chair, conflict: Conflict, entrant: Entrant) -> bool:
    """Whether a re-roll is worth asking about. Someone who is winning is not kept waiting for one."""
    table = chair.table
    if not entrant.result or entrant.stood or entrant.outcome or entrant.hopeless:
        return False
    owner = Chair(chair.game, table, table.characters[entrant.key].seat)
    ahead = standing(table, conflict, entrant) == "win"
    return not ahead and bool(rerolls(owner, conflict, entrant) or special(chair).has_reply(owner, conflict, entrant))


def rerolls(chair: Chair, conflict: Conflict, entrant: Entrant) -> list[Source]:
    return sources(chair, conflict, entrant) if chair.allows(not entrant.flawed, "DU9") else []


def decisions(chair: Chair, conflict: Conflict) -> Iterator[Decision]:
    players = conflict.players
    undecided = [entrant for entrant in players if may_reroll(chair, conflict, entrant)]
    if conflict.players_opposed:
        keys = [entrant.key for entrant in players]
        first = keys.index(conflict.last) + 1 if conflict.last else 0
        undecided = [entrant for entrant in players[first:] + players[:first] if entrant in undecided][:1]
    for entrant in players:
        default: Answer
        if not entrant.ready and not entrant.asked:
            kind, default, text, step = "roll", Roll(), "a plain roll", 0
            prompt = f"Roll {conflict.aspect} for {entrant.name}: {conflict.stakes}"
        elif entrant in undecided:
            kind, default, text = "reroll", Stand(), "the roll stands"
            step = sum(e.rerolls for e in players) if conflict.players_opposed else entrant.rerolls
            state = "tied" if standing(chair.table, conflict, entrant) == "tie" else "losing"
            score = f"{entrant.result} against {to_beat(chair.table, conflict, entrant)}"
            prompt = f"Re-roll or stand? {entrant.name} is {state} in {conflict.aspect}, {score}: {conflict.stakes}"
        else:
            continue
        yield Decision(
            kind=kind,
            subject=conflict.id,
            step=step,
            seat=chair.table.characters[entrant.key].seat,
            character=entrant.key,
            scene=conflict.scene,
            prompt=prompt,
            rule="DU8",
            default=default,
            default_text=text,
        )


def let_dice_fall(turn: Turn, conflict: Conflict) -> None:
    """The opposition's dice fall with the first player's; opposed players' all fall together (DU8)."""
    due = [entrant for entrant in conflict.players if entrant.ready and not entrant.result]
    if not due or (conflict.players_opposed and len(due) < len(conflict.players)):
        return
    keys = ["", *(entrant.key for entrant in due)]
    due += [e for e in conflict.entrants if not e.player and not e.result and e.faces_only in keys]
    _, worst = best_and_worst(turn.table, conflict.aspect)
    for entrant in due:
        sides, flaws = entrant_die(turn.table, conflict, entrant), open_flaws(turn, conflict, entrant)
        faces = [turn.roll(sides) for _ in range(1 + len(flaws))]
        turn.emit(Rolled(conflict.id, entrant.key, sides, faces, reduce(worst, faces), flaws))


def wins(table: Table, aspect: str) -> str:
    return f"the {'highest' if style_of(table).is_high(aspect) else 'lowest'} roll wins"


def _before_rolling(chair: Chair, conflict: Conflict, entrant: Entrant) -> str:
    lines = [f"{wins(chair.table, conflict.aspect).capitalize()}."]
    if flaws := open_flaws(chair, conflict, entrant):
        lines.append(f"{listed(flaws)} will force the worse of {1 + len(flaws)} rolls.")
    elif free := free_rerolls(chair, conflict, entrant):
        lines.append(f"The odds count {counted(free, 'free re-roll')}.")
    return " ".join([*lines, special(chair).warning(chair.table, conflict)]).strip()


class Roll(Answer, tag="roll_aspect"):
    title = "Roll"
    rule = "DU6"
    answers = ("roll",)
    substitute: Id = ""
    buy_level: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        conflict, entrant = asked(chair)
        table, aspect, hero = chair.table, conflict.aspect, chair.table.characters[entrant.key]
        plain = entrant_die(table, conflict, entrant)
        note = _before_rolling(chair, conflict, entrant)
        yield Offer(cls(), f"Roll {aspect} d{plain}", odds=chances(chair, conflict, entrant), note=note)
        if not hero.in_play:
            return
        for name, base in special(chair).substitutes(table, hero, aspect).items():
            die = entrant_die(table, conflict, entrant, base=base)
            yield Offer(cls(name), f"Roll the {name} d{die} instead", odds=chances(chair, conflict, entrant, base=base))
        try:
            BuyLevel(hero.id, aspect).bought(chair, hero)
        except Refusal:
            return
        helps = special(chair).resource_purpose in ("", conflict.purpose)
        if helps and (die := entrant_die(table, conflict, entrant, 1)) != plain:
            resource = style_of(table).resource
            odds, cost = chances(chair, conflict, entrant, levels=1), f"{resource.level_price} {resource.name}"
            yield Offer(cls(buy_level=True), f"Make {aspect} d{die} for the Scene, and roll", cost=cost, odds=odds)

    def play(self, turn: Turn) -> None:
        conflict, entrant = asked(turn)
        hero = turn.table.characters[entrant.key]
        substitutes = special(turn).substitutes(turn.table, hero, conflict.aspect)
        if self.substitute and self.substitute not in substitutes:
            raise Refusal(f"{hero.name} cannot roll that in place of {conflict.aspect} now.", self.rule)
        if self.buy_level:
            BuyLevel(hero.id, conflict.aspect).buy(turn)
        if self.substitute:
            special(turn).substituted(turn, hero, self.substitute)
        turn.emit(Readied(conflict.id, hero.id, substitutes.get(self.substitute, 0)))


class CancelFlaw(Answer, tag="cancel_flaw"):
    title = "Cancel a Flaw"
    rule = "DU9"
    answers = ("roll",)
    source: Id

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        conflict, entrant = asked(chair)
        for flaw in open_flaws(chair, conflict, entrant)[:1]:
            for source in sources(chair, conflict, entrant):
                odds = chances(chair, conflict, entrant, cancel=1, extra=0 if source.price else -1)
                yield Offer(cls(source.key), source.to_cancel(flaw), cost=source.cost, odds=odds)

    def play(self, turn: Turn) -> None:
        conflict, entrant = asked(turn)
        if not (flaws := open_flaws(turn, conflict, entrant)):
            raise Refusal("There is no Flaw to cancel.", self.rule)
        turn.emit(
            FlawCancelled(conflict.id, entrant.key, flaws[0], chosen_source(turn, conflict, entrant, self.source))
        )


class Reroll(Answer, tag="reroll"):
    title = "Re-roll"
    rule = "DU8"
    answers = ("reroll",)
    source: Id

    @classmethod
    def offers(cls, chair: Chair) -> list[Offer]:
        """Standing is offered here too, since it leads when no re-roll could help."""
        conflict, entrant = asked(chair)
        found, stand = [], Offer(Stand(), f"Stand on {entrant.result}")
        for source in rerolls(chair, conflict, entrant):
            odds = chances(chair, conflict, entrant, extra=1 if source.price else 0)
            found.append(Offer(cls(source.key), source.to_reroll, cost=source.cost, odds=odds))
        if not found or reroll_could_help(chair, conflict, entrant):
            return [*found, stand]
        futile = f"No roll of a d{entrant.sides} can beat {to_beat(chair.table, conflict, entrant)}."
        stand.note = f"{futile} {special(chair).warning(chair.table, conflict)}".strip()
        return [stand, *found]

    def play(self, turn: Turn) -> None:
        conflict, entrant = asked(turn)
        turn.require(not entrant.flawed, "DU9", "There is no re-roll while a Flaw is uncancelled.")
        source = chosen_source(turn, conflict, entrant, self.source)
        best, _ = best_and_worst(turn.table, conflict.aspect)
        face = turn.roll(entrant.sides)
        turn.emit(
            Rerolled(conflict.id, entrant.key, source, entrant.sides, entrant.result, face, best(face, entrant.result))
        )


class Stand(Answer, tag="stand"):
    title = "Stand"
    rule = "DU8"
    answers = ("reroll",)

    def play(self, turn: Turn) -> None:
        conflict, entrant = asked(turn)
        turn.emit(Stood(conflict.id, entrant.key))
