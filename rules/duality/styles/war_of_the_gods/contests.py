"""The Contest of the Gods: wagers, and the winner takes all (WG10)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Name, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import listed
from rules.duality.chances import chances
from rules.duality.state import Chair, Character, Conflict, Table, Turn, style_of
from rules.duality.styles.war_of_the_gods.acts import Act, Acted, rivals
from rules.duality.styles.war_of_the_gods.faith import Transfer, move_mortals
from rules.duality.styles.war_of_the_gods.gods import ASPECTS
from rules.duality.styles.war_of_the_gods.state import WRATH, Contest, fighting, has_narrator, raging, war_of
from rules.duality.styles.war_of_the_gods.strife import begin, strife

Wager = Annotated[int, label("Your wager")]


def contest_of(table: Table) -> Contest:
    contest = war_of(table).contest
    assert contest is not None
    return contest


@event("war_of_the_gods.contest_called")
class ContestCalled(Event):
    contest: Contest

    def apply(self, table: Table) -> None:
        war_of(table).contest = self.contest

    def tell(self, table: Table) -> Card:
        contest = self.contest
        called = f"{table.name(contest.caller)} calls a Contest{f' in {contest.aspect}' * contest.named}"
        return Card(f"{called}, “{contest.name}”, and wagers {contest.wagers[contest.caller]} Faith.", "WG10")


@event("war_of_the_gods.contest_aspect_named")
class AspectNamed(Event):
    aspect: str

    def apply(self, table: Table) -> None:
        contest = contest_of(table)
        contest.aspect, contest.named = self.aspect, True

    def tell(self, table: Table) -> Card:
        return Card(f"“{contest_of(table).name}” will be settled in {self.aspect}.", "WG10")


@event("war_of_the_gods.contest_answered")
class ContestAnswered(Event):
    god: str
    wager: int

    def apply(self, table: Table) -> None:
        contest = contest_of(table)
        contest.invited.remove(self.god)
        contest.wagers |= {self.god: self.wager} if self.wager else {}

    def tell(self, table: Table) -> Card:
        answer = f"wagers {self.wager} Faith on" if self.wager else "stays out of"
        return Card(f"{table.name(self.god)} {answer} “{contest_of(table).name}”.", "WG10")


@event("war_of_the_gods.contest_held")
class ContestHeld(Event):
    def apply(self, table: Table) -> None:
        contest_of(table).rolling = True

    def tell(self, table: Table) -> Card:
        return Card("The wagers are in.", "WG10", quiet=True)


@event("war_of_the_gods.contest_ended")
class ContestEnded(Event):
    won: bool

    def apply(self, table: Table) -> None:
        war_of(table).contest = None

    def tell(self, table: Table) -> Card:
        ending = "is over" if self.won else "has no winner left to take the wagers"
        return Card(f"“{contest_of(table).name}” {ending}.", "WG10", quiet=self.won)


@event("war_of_the_gods.contest_lapsed")
class ContestLapsed(Event):
    def apply(self, table: Table) -> None:
        war, caller = war_of(table), contest_of(table).caller
        war.acted.remove(caller)
        war.snubbed.append(caller)
        war.contest = None

    def tell(self, table: Table) -> Card:
        contest = contest_of(table)
        return Card(
            f"“{contest.name}” needs two Gods and is not held, so {table.name(contest.caller)} keeps the act.", "WG10"
        )


def _among(table: Table, ids: list[str] | dict[str, int]) -> list[Character]:
    here = {god.id: god for god in fighting(table)}
    return [here[id] for id in ids if id in here]


def _odds(chair: Chair, gods: list[Character], aspect: str) -> Odds:
    """The first God's, on the first throw."""
    conflict = strife(chair, gods, aspect, "", "contest")
    return chances(chair, conflict, conflict.entrants[0])


def _wagers(god: Character) -> list[Choice]:
    faith = god.sheet.resource
    return [
        Choice(n, f"{n} Faith{': all of it, and you fade if you lose' * (n == faith)}") for n in range(1, faith + 1)
    ]


def _check_wager(god: Character, wager: int) -> None:
    if not 1 <= wager <= god.sheet.resource:
        raise Refusal(f"{god.name} can wager from 1 to {god.sheet.resource} Faith.", "WG10")


def hold(turn: Turn) -> None:
    """Roll once everyone has answered."""
    contest = war_of(turn.table).contest
    if contest is None or contest.rolling or not contest.named or _among(turn.table, contest.invited):
        return
    if len(gods := _among(turn.table, contest.wagers)) < 2:
        turn.emit(ContestLapsed())
        return
    turn.emit(ContestHeld())
    text = f"{listed(god.name for god in gods)} meet in “{contest.name}”."
    begin(turn, strife(turn, gods, contest.aspect, contest.name, "contest"), text, "WG10")


def resolve(turn: Turn, conflict: Conflict) -> None:
    table, contest, flocks = turn.table, contest_of(turn.table), war_of(turn.table).flocks
    best = [table.characters[e.key] for e in conflict.players if e.outcome != "lose" and flocks[e.key]]
    if len(best) > 1:
        text = f"{listed(god.name for god in best)} are tied for best, and roll again."
        begin(turn, strife(turn, best, conflict.aspect, contest.name, "contest"), text, "WG10")
        return
    turn.emit(ContestEnded(won=bool(best)))
    for winner in best:
        # A God may have lost Faith to another act since wagering it.
        owed = {id: min(wager, flocks[id]) for id, wager in contest.wagers.items() if id != winner.id}
        if transfers := [Transfer(id, winner.id, number) for id, number in owed.items() if number]:
            move_mortals(turn, transfers, f"{winner.name} takes every wager", "WG10")


def decisions(table: Table) -> Iterator[Decision]:
    war = raging(table)
    if war is None or (contest := war.contest) is None or contest.rolling:
        return
    called = f"{table.name(contest.caller)} calls a Contest, “{contest.name}”"
    if not contest.named:
        yield Decision(
            kind="contest_aspect",
            subject=contest.id,
            seat=NARRATOR,
            scene=war.scene,
            prompt=f"{called}. Which Aspect settles it?",
            rule="WG10",
            default=NameAspect(contest.aspect),
            default_text=f"{contest.aspect}, as the caller suggests",
        )
        return
    for god in _among(table, contest.invited):
        yield Decision(
            kind="contest",
            subject=contest.id,
            seat=god.seat,
            character=god.id,
            scene=war.scene,
            prompt=f"{called}, in {contest.aspect}. Does {god.name} join?",
            rule="WG10",
            default=StayOut(),
            default_text="staying out",
        )


class CallContest(Act, tag="call_contest"):
    title = "Call a Contest of the Gods"
    rule = "WG10"
    shelf = "rare"  # type: ignore[assignment]
    name: Annotated[Name, label("What is the contest?")]
    aspect: Annotated[Id, label("Settled in")] = WRATH
    wager: Wager = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        move = cls("Who can raise the tallest mountain?")
        move.check(chair)
        note = "Any other God may join with a wager, and the winner takes them all."
        note += " You suggest the Aspect, and the Narrator decides." * has_narrator(chair.table)
        yield Offer(move, ask={"name": None, "aspect": ASPECTS, "wager": _wagers(chair.asked)}, note=note)

    def check(self, chair: Chair) -> list[Character]:
        god, war = chair.asked, war_of(chair.table)
        if war.contest:
            raise Refusal(f"“{war.contest.name}” must be settled first.", self.rule)
        if god.id in war.snubbed:
            raise Refusal(f"Nobody joined {god.name}’s Contest. Another must wait for the next round.", self.rule)
        style_of(chair.table).duality(self.aspect)
        _check_wager(god, self.wager)
        return rivals(chair)

    def weigh(self, chair: Chair) -> list[str]:
        others, god = self.check(chair), chair.asked
        lines = [f"Against {other.name} alone: {_odds(chair, [god, other], self.aspect)}." for other in others]
        return lines + [f"Against them all: {_odds(chair, [god, *others], self.aspect)}."] * (len(others) > 1)

    def play(self, turn: Turn) -> None:
        invited, god, named = [rival.id for rival in self.check(turn)], turn.asked, not has_narrator(turn.table)
        turn.emit(Acted(god.id))
        contest = Contest(turn.table.new_id("t"), self.name, self.aspect, named, {god.id: self.wager}, invited)
        turn.emit(ContestCalled(contest))


class NameAspect(Answer, tag="name_contest_aspect"):
    title = "Name the Contest’s Aspect"
    rule = "WG10"
    answers = ("contest_aspect",)
    aspect: Id

    @classmethod
    def offers(cls, chair: Chair) -> list[Offer]:
        suggested = contest_of(chair.table).aspect
        other = style_of(chair.table).opposite(suggested)
        return [Offer(cls(suggested), f"{suggested}, as suggested"), Offer(cls(other), other)]

    def play(self, turn: Turn) -> None:
        style_of(turn.table).duality(self.aspect)
        turn.emit(AspectNamed(self.aspect))


class JoinContest(Answer, tag="join_contest"):
    title = "Join the Contest"
    rule = "WG10"
    answers = ("contest",)
    wager: Wager = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        god, contest = chair.asked, contest_of(chair.table)
        joined = _among(chair.table, contest.wagers)
        odds = _odds(chair, [god, *joined], contest.aspect) if joined else None
        note = (
            f"The winner takes every wager: {sum(contest.wagers.values())} Faith so far. Joining does not use your act."
        )
        note += " The odds fall if more Gods join." * (len(_among(chair.table, contest.invited)) > 1)
        yield Offer(cls(), "Join", cost="wagering 1 Faith", odds=odds, note=note)
        if god.sheet.resource > 1:
            yield Offer(cls(2), "Join with a bigger wager", {"wager": _wagers(god)})

    def play(self, turn: Turn) -> None:
        _check_wager(turn.asked, self.wager)
        turn.emit(ContestAnswered(turn.asked.id, self.wager))


class StayOut(Answer, tag="stay_out"):
    title = "Stay out"
    rule = "WG10"
    answers = ("contest",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls())

    def play(self, turn: Turn) -> None:
        turn.emit(ContestAnswered(turn.asked.id, 0))
