"""Checks: anything attempted outside a fight (HD4)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Ids, Line, OptionalLine, at_most, between, characters, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed, quoted
from rules.heroes_of_destiny.pool import Dice, heroes_standing, in_pool, successes
from rules.heroes_of_destiny.rolling import PoolRolled, RollPool
from rules.heroes_of_destiny.state import Chair, Character, Check, Table, Task, Turn

MOST_OPEN = 10
Target = Annotated[int, between(1, 20), label("Successes needed", "1 is easy, 3 is a fair test, 5 is heroic.")]


def _worded(tasks: list[Task]) -> str:
    return listed(f"“{task.name}” (needs {successes(task.target)})" for task in tasks)


@event("heroes_of_destiny.check_declared")
class CheckDeclared(Event):
    id: str
    scene: str
    heroes: list[str]
    tasks: list[Task]

    def apply(self, table: Table) -> None:
        check = Check(self.id, self.scene, self.tasks, dict.fromkeys(self.heroes))
        table.state.scenes[self.scene].checks[self.id] = check

    def tell(self, table: Table) -> Card:
        first = self.tasks[0]
        stakes = [
            f" On {how}:{quoted(it)}" for how, it in (("success", first.if_won), ("failure", first.if_lost)) if it
        ]
        return Card(
            f"A check for {listed(map(table.name, self.heroes))}: {_worded(self.tasks)}.{''.join(stakes)}", "HD4"
        )


@event("heroes_of_destiny.check_rolled")
class CheckRolled(PoolRolled):
    check: str

    def apply(self, table: Table) -> None:
        super().apply(table)
        table.state.scenes[self.scene].checks[self.check].successes[self.character] = self.roll.fall.successes

    def tell(self, table: Table) -> Card:
        return self.card(table, "for the check")


@event("heroes_of_destiny.task_tried")
class TaskTried(Event):
    character: str
    task: Task
    successes: int

    def tell(self, table: Table) -> Card:
        task, margin = self.task, self.successes - self.task.target
        verdict = f"fails by {-margin}" if margin < 0 else f"succeeds by {margin}" if margin else "just succeeds"
        text = f"{table.name(self.character)} {verdict} at “{task.name}”, with {self.successes} against {task.target}."
        return Card(text + quoted(task.if_lost if margin < 0 else task.if_won), "HD4")


@event("heroes_of_destiny.check_finished")
class CheckFinished(Event):
    scene: str
    check: str
    character: str

    def apply(self, table: Table) -> None:
        checks = table.state.scenes[self.scene].checks
        del checks[self.check].successes[self.character]
        if not checks[self.check].successes:
            del checks[self.check]

    def tell(self, table: Table) -> Card:
        return Card(f"The check is over for {table.name(self.character)}.", "HD4", quiet=True)


class ActionRow(Struct, forbid_unknown_fields=True):
    action: Annotated[Line, label("Action")]
    target: Annotated[int, between(1, 20), label("Successes needed")] = 2


class _OpenCheck(Move, kw_only=True):
    rule = "HD4"
    shelf = "common"
    in_scene = True
    action: Annotated[Line, label("What is attempted?")]
    target: Target = 3
    also: Annotated[
        list[ActionRow], at_most(3), label("At the same time", "One roll is shared among all the actions.", folded=True)
    ] = []

    @staticmethod
    def has_room(chair: Chair) -> bool:
        return len(chair.table.state.scenes[chair.scene.id].checks) < MOST_OPEN

    def open(self, turn: Turn, heroes: list[Character], if_won: str = "", if_lost: str = "") -> None:
        if not self.has_room(turn):
            raise Refusal(f"At most {MOST_OPEN} checks can be open in a Scene.", self.rule)
        for hero in heroes:
            if hero.is_antagonist:
                raise Refusal("Only heroes roll.", "HD8")
            if not in_pool(turn.table, turn.scene.id, hero).size:
                raise Refusal(f"{hero.name} has no dice left, and is out of the Scene.", "HD9")
        tasks = [Task(self.action, self.target, if_won, if_lost), *(Task(row.action, row.target) for row in self.also)]
        turn.emit(CheckDeclared(turn.table.new_id("k"), turn.scene.id, [hero.id for hero in heroes], tasks))


class CallCheck(_OpenCheck, tag="call_check", kw_only=True):
    title = "Call for a check"
    by = "narrator"
    heroes: Annotated[Ids, label("Who rolls")] = []
    if_won: Annotated[OptionalLine, label("On success", folded=True)] = ""
    if_lost: Annotated[OptionalLine, label("On failure", folded=True)] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if (heroes := heroes_standing(chair.table, chair.scene.id)) and cls.has_room(chair):
            ask = {"action": None, "target": None, "heroes": characters(heroes), "if_won": None, "if_lost": None}
            example = cls(
                action="Cross the weir", also=[ActionRow("Keep the powder dry")], heroes=[h.id for h in heroes]
            )
            yield Offer(example, ask=ask | {"also": None})

    def play(self, turn: Turn) -> None:
        if not self.heroes:
            raise Refusal("Choose who rolls.", self.rule)
        self.open(turn, [turn.present(id) for id in dict.fromkeys(self.heroes)], self.if_won, self.if_lost)


class DeclareCheck(_OpenCheck, tag="declare_check", kw_only=True):
    title = "Attempt something"
    character: Id

    @staticmethod
    def is_free(chair: Chair, hero: Character) -> bool:
        stage = chair.table.state.scenes[chair.scene.id]
        fighting = stage.exchange and hero.id in stage.exchange.parts
        return not fighting and not any(hero.id in check.successes for check in stage.checks.values())

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in heroes_standing(chair.table, chair.scene.id):
            if hero.seat == chair.seat and cls.has_room(chair) and chair.allows(cls.is_free(chair, hero), cls.rule):
                yield Offer(
                    cls(action="Climb the mill wheel", character=hero.id),
                    f"Attempt something as {hero.name}",
                    {"action": None, "target": None, "also": None},
                    note="Say what it is. Next you see the odds and choose your dice.",
                )

    def play(self, turn: Turn) -> None:
        hero = turn.own_present(self.character)
        turn.require(self.is_free(turn, hero), self.rule, f"{hero.name} is in a check or an exchange already.")
        self.open(turn, [hero])


def _asked(chair: Chair) -> tuple[Check, Character]:
    return chair.table.state.scenes[chair.scene.id].checks[chair.decision.subject], chair.asked


def in_order(tasks: list[Task], total: int) -> list[int]:
    """Meet each target that is still within reach. What is left goes to the first action that failed, if any did."""
    shares: list[int] = []
    for task in tasks:
        shares.append(task.target if task.target <= total - sum(shares) else 0)
    shares[shares.index(0) if 0 in shares else 0] += total - sum(shares)
    return shares


def _finish(turn: Turn, check: Check, hero: Character, shares: list[int]) -> None:
    for task, share in zip(check.tasks, shares, strict=True):
        turn.emit(TaskTried(hero.id, task, share))
    turn.emit(CheckFinished(check.scene, check.id, hero.id))


class RollCheck(RollPool, tag="roll_check"):
    title = "Roll the check"
    answers = ("check",)
    in_order: Annotated[bool, label("Share the successes for me, in the order listed", folded=True)] = False

    @staticmethod
    def to_hand(chair: Chair) -> Dice:
        return in_pool(chair.table, chair.scene.id, chair.asked)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        check, hero = _asked(chair)
        yield Offer(cls(), ask={**cls.ask(hero, cls.to_hand(chair)), "in_order": None if check.tasks[1:] else []})

    def weigh(self, chair: Chair) -> list[str]:
        tasks = _asked(chair)[0].tasks
        goals = [(f"succeed at “{task.name}”", task.target) for task in tasks]
        if tasks[1:]:
            goals.append(("do it all", sum(task.target for task in tasks)))
        return self.prospects(chair, self.to_hand(chair), goals)

    def play(self, turn: Turn) -> None:
        check, hero = _asked(turn)
        roll = self.roll(turn, self.to_hand(turn))
        turn.emit(CheckRolled(check.scene, hero.id, roll, check.id))
        if self.in_order or len(check.tasks) == 1 or not roll.fall.successes:
            _finish(turn, check, hero, in_order(check.tasks, roll.fall.successes))


class ShareCheck(Answer, tag="share_check"):
    title = "Share the successes"
    rule = "HD4"
    answers = ("check_share",)
    # By each action's place in the check, from 1.
    shares: Annotated[dict[Id, Annotated[int, between(0, 99)]], label("Successes for each action")] = {}

    @classmethod
    def usual(cls, check: Check, total: int) -> "ShareCheck":
        return cls({str(place): share for place, share in enumerate(in_order(check.tasks, total), 1)})

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        check, hero = _asked(chair)
        actions = [Choice(str(place), _worded([task])) for place, task in enumerate(check.tasks, 1)]
        yield Offer(cls.usual(check, check.successes[hero.id] or 0), ask={"shares": actions})

    def checked(self, chair: Chair) -> list[int]:
        check, hero = _asked(chair)
        places, total = [str(place) for place, _ in enumerate(check.tasks, 1)], check.successes[hero.id] or 0
        if not set(self.shares) <= set(places):
            raise Refusal("Successes go only to the actions that were declared.", self.rule)
        if (spent := sum(self.shares.values())) > total:
            raise Refusal(f"That shares out {spent}, but {hero.name} has {successes(total)}.", self.rule)
        return [self.shares.get(place, 0) for place in places]

    def weigh(self, chair: Chair) -> list[str]:
        (check, hero), shares = _asked(chair), self.checked(chair)
        tried = [TaskTried(hero.id, task, share) for task, share in zip(check.tasks, shares, strict=True)]
        return [f"{sum(shares)} of {check.successes[hero.id]} shared out.", *(t.tell(chair.table).text for t in tried)]

    def play(self, turn: Turn) -> None:
        _finish(turn, *_asked(turn), self.checked(turn))


def follow(turn: Turn, check: Check) -> None:
    """Nobody waits for a hero who has left the Scene."""
    present = {character.id for character in turn.table.cast(check.scene)}
    for hero in [id for id in check.successes if id not in present]:
        turn.emit(CheckFinished(check.scene, check.id, hero))


def decisions(table: Table, check: Check) -> Iterator[Decision]:
    for id, total in check.successes.items():
        hero = table.characters[id]
        yield Decision(
            kind="check" if total is None else "check_share",
            subject=check.id,
            character=id,
            seat=hero.seat,
            scene=check.scene,
            prompt=f"Roll for {hero.name}: {_worded(check.tasks)}"
            if total is None
            else f"Share {hero.name}’s {successes(total)}",
            default=RollCheck(in_order=True) if total is None else ShareCheck.usual(check, total),
            default_text="only Hope dice are rolled" if total is None else "they go to the actions in the order listed",
            rule="HD4",
        )
