"""Rolls against a difficulty, called by the Narrator or tried unasked (TJ6)."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec.structs import replace

from rules.core.events import Card, Event, event
from rules.core.fields import Id, Ids, Line, OptionalLine, between, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.core.words import listed, quoted, sentence
from rules.truth_and_justice.conditions import (
    Troubles,
    needs,
    shift_choices,
    ticked_for,
    trouble_choices,
    troubled,
)
from rules.truth_and_justice.effort import (
    Approach,
    Effort,
    Fitting,
    Roll,
    Rolled,
    Rolling,
    SignatureStunt,
    SpinOff,
    Upshifts,
    Using,
    approach_fields,
    fitting_choices,
    work_out,
)
from rules.truth_and_justice.points import points, spendable
from rules.truth_and_justice.ranks import FEEBLE, GOOD, MONSTROUS, difficulties, named, target_number
from rules.truth_and_justice.state import Call, Chair, Character, Conditions, Table, Turn

Difficulty = Annotated[
    int,
    between(FEEBLE, MONSTROUS),
    label("How hard is it?", "Anyone with a higher Rank that fits succeeds without a roll."),
]


def unrolled(effort: Effort, difficulty: int) -> bool:
    """Downshifts count against the Rank, but Upshifts are for rolls: they buy no certainty."""
    best = max((part.rank for part in effort.parts), default=0)
    return not effort.conditions.weakness and best + min(effort.shift, 0) > difficulty


def chance(effort: Effort, number: int, sure: bool) -> Odds:
    return Odds(Fraction(1) if sure else effort.reaches(number), goal="to succeed")


def forecast(character: Character, effort: Effort, number: int, sure: bool) -> list[str]:
    if sure:
        return [f"Succeeds without a roll, with {effort.made_of}.", *effort.summary(character)[1:]]
    return [*effort.summary(character), f"Needs {number}: {chance(effort, number, sure)}."]


@event("truth_and_justice.tried")
class Tried(Rolled):
    task: str
    made_of: str
    target_number: int
    roll: Roll | None
    won: bool
    rule: str
    call: str = ""
    consequence: str = ""

    def apply(self, table: Table) -> None:
        super().apply(table)
        table.state.calls.pop(self.call, None)

    def tell(self, table: Table) -> Card:
        how = f"{self.roll.total} against {self.target_number}" if self.roll else "no roll is needed"
        verdict = "succeeds" if self.won else "fails"
        text = f"{table.name(self.character)} {verdict} at “{self.task}”, with {self.made_of}: {how}."
        return Card(f"{text} {sentence(self.consequence)}".strip(), self.rule, [self.roll.throw()] if self.roll else [])


def try_for(
    turn: Turn, character: Character, effort: Effort, task: str, number: int, sure: bool, rule: str, call: str = ""
) -> None:
    effort.pay(turn, character)
    roll = None if sure else effort.roll(turn)
    tried = Tried(character.id, task, effort.made_of, number, roll, roll is None or roll.total >= number, rule, call)
    if called := turn.table.state.calls.get(call):
        tried.consequence = called.if_won if tried.won else called.if_lost
    turn.emit(tried)
    effort.earn(turn, character)


def _effort(chair: Chair, who: Character, approach: Approach, difficulty: int, conditions: Conditions) -> Effort:
    """Upshifts are not charged for what would succeed unrolled without them."""
    effort = work_out(chair, who, approach, conditions=conditions)
    if approach.upshifts and not approach.shifting:
        plain = work_out(chair, who, replace(approach, upshifts=0), conditions=conditions)
        return plain if unrolled(plain, difficulty) else effort
    return effort


@event("truth_and_justice.roll_called")
class RollCalled(Event):
    calls: dict[str, Call]

    def apply(self, table: Table) -> None:
        table.state.calls |= self.calls

    def tell(self, table: Table) -> Card:
        first = next(iter(self.calls.values()))
        who = listed(table.name(call.character) for call in self.calls.values())
        hard = f"{target_number(first.difficulty)} or more (difficulty {named(first.difficulty)})"
        return Card(f"The Narrator calls on {who} to roll {hard}.{quoted(first.task)}", "TJ6")


class CallRoll(Move, tag="call_roll", kw_only=True):
    title = "Call for a roll"
    rule = "TJ6"
    by = "narrator"
    in_scene = True
    shelf = "common"
    task: Annotated[Line, label("What must they do?")]
    heroes: Annotated[Ids, label("Who rolls?")]
    difficulty: Difficulty = GOOD
    if_won: Annotated[OptionalLine, label("If they succeed", folded=True)] = ""
    if_lost: Annotated[OptionalLine, label("If they fail", folded=True)] = ""
    shift: Annotated[int, between(-6, 6), label("Help or hinder the roll", folded=True)] = 0
    fitting: Annotated[
        Fitting, label("What fits", "Tick some, and they can roll in one tap. Otherwise they choose.", folded=True)
    ] = []
    troubles: Troubles = []

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if not (heroes := [c for c in chair.cast() if not c.is_antagonist]):
            raise Refusal("There is no hero in this Scene.", cls.rule)
        ask = {"task": None, "heroes": characters(heroes), "difficulty": difficulties()}
        ask |= {"if_won": None, "if_lost": None, "shift": shift_choices()}
        ask |= {"fitting": fitting_choices(heroes), "troubles": trouble_choices(heroes)}
        yield Offer(cls(task="Stop the runaway tram", heroes=[hero.id for hero in heroes]), ask=ask)

    def calls(self, chair: Chair) -> Iterator[Call]:
        if not self.heroes:
            raise Refusal("Choose who rolls.", self.rule)
        for hero in map(chair.present, dict.fromkeys(self.heroes)):
            if hero.is_antagonist:
                raise Refusal("Rolls are called of heroes. Use “Try something” for anyone else.", self.rule)
            fitting = ticked_for(hero, self.fitting)
            conditions = troubled(hero, ticked_for(hero, self.troubles), self.shift)
            yield Call(
                chair.scene.id, hero.id, self.task, self.difficulty, fitting, conditions, self.if_won, self.if_lost
            )

    def weigh(self, chair: Chair) -> list[str]:
        lines = []
        for call in self.calls(chair):
            effort = as_called(chair, call)
            how = f"with {effort.made_of}" if call.fitting else "before adding what fits"
            lines.append(f"{chair.table.name(call.character)}, {how}: {_odds(effort, call)}.")
        return lines

    def play(self, turn: Turn) -> None:
        calls = {f"{turn.table.new_id('r')}-{call.character}": call for call in self.calls(turn)}
        efforts = {id: as_called(turn, call) for id, call in calls.items()}
        turn.emit(RollCalled(calls))
        for id, effort in efforts.items():
            if unrolled(effort, self.difficulty):
                _answer(turn, id, effort)


def as_called(chair: Chair, call: Call, approach: Approach | None = None) -> Effort:
    hero = chair.table.characters[call.character]
    return _effort(chair, hero, approach or Approach(call.fitting), call.difficulty, call.conditions)


def _odds(effort: Effort, call: Call) -> Odds:
    return chance(effort, target_number(call.difficulty), unrolled(effort, call.difficulty))


def _answer(turn: Turn, id: str, effort: Effort) -> None:
    call = turn.table.state.calls[id]
    hero, number = turn.table.characters[call.character], target_number(call.difficulty)
    try_for(turn, hero, effort, call.task, number, unrolled(effort, call.difficulty), "TJ6", id)


def call_in_hand(chair: Chair) -> Call:
    return chair.table.state.calls[chair.decision.subject]


def decisions(table: Table) -> Iterator[Decision]:
    for id, call in table.state.calls.items():
        hero = table.characters[call.character]
        yield Decision(
            kind="roll",
            subject=id,
            seat=hero.seat,
            character=hero.id,
            scene=call.scene,
            prompt=f"Roll for {hero.name}: {call.task} ({needs(target_number(call.difficulty), call.conditions)})",
            rule="TJ6",
            default=RollAsCalled(),
            default_text="a roll with what the Narrator said fits" if call.fitting else "a roll with nothing added",
        )


class RollAsCalled(Answer, tag="roll_as_called"):
    title = "Roll with what the Narrator said fits"
    rule = "TJ6"
    answers = ("roll",)
    upshifts: Upshifts = 0

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        call, hero = call_in_hand(chair), chair.asked
        for upshifts in range(1 + bool(spendable(chair.table, hero))) if call.fitting else ():
            effort = as_called(chair, call, Approach(call.fitting, upshifts))
            if not upshifts:
                yield Offer(cls(), f"Roll with {effort.made_of}", odds=_odds(effort, call))
            elif effort.price:
                yield Offer(
                    cls(upshifts),
                    "Roll with an Upshift, for +1",
                    cost=points(hero, effort.price),
                    odds=_odds(effort, call),
                )

    def play(self, turn: Turn) -> None:
        call = call_in_hand(turn)
        _answer(turn, turn.decision.subject, as_called(turn, call, Approach(call.fitting, self.upshifts)))


class RollAbilities(Rolling, tag="roll_abilities"):
    title = "Choose what fits, and roll"
    rule = "TJ6"
    answers = ("roll",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls(using=call_in_hand(chair).fitting), ask=cls.asks(chair.table, chair.asked))

    def weigh(self, chair: Chair) -> list[str]:
        call = call_in_hand(chair)
        effort = as_called(chair, call, Approach.of(self))
        return forecast(chair.asked, effort, target_number(call.difficulty), unrolled(effort, call.difficulty))

    def play(self, turn: Turn) -> None:
        _answer(turn, turn.decision.subject, as_called(turn, call_in_hand(turn), Approach.of(self)))


class Unasked(Move, kw_only=True):
    """A roll that nobody called for. Only the Narrator can bring a trouble into it, since troubles earn points."""

    by = "anyone"
    in_scene = True
    character: Id
    using: Using = []
    upshifts: Upshifts = 0
    spin_off: SpinOff = ""
    signature: SignatureStunt = ""

    def attempt(self, chair: Chair, character: Character) -> tuple[Effort, int, bool]:
        """The effort, the number that it needs, and whether it succeeds unrolled."""
        raise NotImplementedError

    def weigh(self, chair: Chair) -> list[str]:
        character = chair.own_present(self.character)
        return forecast(character, *self.attempt(chair, character))

    def make(self, turn: Turn, task: str) -> None:
        character = turn.own_present(self.character)
        effort, number, sure = self.attempt(turn, character)
        try_for(turn, character, effort, task, number, sure, self.rule)


class Try(Unasked, tag="try_something", kw_only=True):
    title = "Try something"
    rule = "TJ6"
    task: Annotated[Line, label("What are they trying?")]
    difficulty: Difficulty = GOOD

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for character in chair.mine_present():
            ask = {"task": None, "difficulty": difficulties(), **approach_fields(chair.table, character)}
            yield Offer(cls(character=character.id, task="Pick the lock"), f"Try something as {character.name}", ask)

    def attempt(self, chair: Chair, character: Character) -> tuple[Effort, int, bool]:
        effort = _effort(chair, character, Approach.of(self), self.difficulty, Conditions())
        return effort, target_number(self.difficulty), unrolled(effort, self.difficulty)

    def play(self, turn: Turn) -> None:
        self.make(turn, self.task)
