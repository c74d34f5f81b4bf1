"""Amending or cancelling an open contest, and overruling or voiding a finished one. The fold only runs forward."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal, NamedTuple

import msgspec

from rules.common.characters import CharacterApproved, CharacterRetired
from rules.common.corrections import Corrected, correction
from rules.common.readings import Change, Held, changes, reach, readings
from rules.core.events import Card, Event, event, fold, tell
from rules.core.game import AnyGame, Contest
from rules.core.moves import Move
from rules.core.sheet import Value
from rules.core.state import AnyTable
from rules.core.turn import AnyTurn
from rules.core.words import quoted

Verdict = Literal["cancel", "void", "overrule"]


@event("contest.struck")
class ContestStruck(Event):
    title: str
    verdict: Verdict
    seqs: list[int]
    removed: list[list[str | int]]  # Where an open contest stood on the table.
    ruling: str
    reason: str

    def apply(self, table: AnyTable) -> None:
        for *path, last in self.removed:
            holder = reach(table, path)
            reach(holder, [last])
            holder.pop(last) if isinstance(holder, dict) else setattr(holder, str(last), None)

    def tell(self, table: AnyTable) -> Card:
        instead = f" Instead:{quoted(self.ruling)}" if self.ruling else ""
        return Card(f"The Narrator {self.verdict}s “{self.title}”.{instead} The reason:{quoted(self.reason)}")


class Logged(NamedTuple):
    event: Event
    scene: str | None
    turn: object  # The same for all the events of one turn.
    rolled: bool
    audience: list[str] | None


@dataclass
class Reviewed:
    """A contest, or a roll that stood by itself, with all that it brought about."""

    id: str
    title: str
    scene: str | None
    events: dict[int, Event] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    open: Contest | None = None
    struck: bool = False
    audience: list[str] | None = None  # A ruling repeats its title, so it is for those who could see the contest.


def review(game: AnyGame, table: AnyTable, log: Iterable[Logged], scene: str | None) -> list[Reviewed]:
    """Replay `log` into the blank `table`, and give this Scene's contests in order.

    An event belongs to the contest that it names or alters. Any other goes with the nearest such event of its turn.
    """
    found: dict[str, Reviewed] = {}

    def standing() -> dict[str, tuple[Contest, bytes]]:
        here = (contest for contest in game.contests(table) if contest.scene == scene)
        return {c.id: (c, msgspec.json.encode([reach(table, path) for path in c.paths])) for c in here}

    for _, turn in groupby(log, lambda logged: logged.turn):
        steps: list[tuple[int, Event, Reviewed | None, list[Change]]] = []
        for logged in turn:
            if isinstance(logged.event, ContestStruck):
                for each in found.values():
                    each.struck |= bool(set(each.events) & set(logged.event.seqs))
            if logged.scene != scene or logged.event.type.startswith(NOT_PLAY) or table.seq == 0:
                fold(table, logged.event)
                continue
            card, was, before = tell(table, logged.event, "hand"), standing(), readings(game, table)
            fold(table, logged.event)
            now, data, owner = standing(), msgspec.json.encode(logged.event), None
            for id, (contest, _) in (was | now).items():
                if was.get(id, (0, b""))[1] != now.get(id, (0, b""))[1] or f'"{id}"'.encode() in data:
                    owner = found.setdefault(id, Reviewed(id, contest.title, scene))
            alone = logged.event.type == "dice.rolled" or not any(step[2] for step in steps)
            if owner is None and logged.rolled and alone:
                owner = found[f"roll{table.seq}"] = Reviewed(f"roll{table.seq}", card.text.rstrip("."), scene)
            # A sealed choice or an order is its owner's secret, and does not make the contest one.
            if owner and (owner.id.startswith("roll") or logged.audience == table.audience(scene)):
                owner.audience = logged.audience
            steps.append((table.seq, logged.event, owner, changes(before, readings(game, table))))
        owner = next((step[2] for step in steps if step[2]), None)
        for seq, happened, own, changed in steps:
            if owner := own or owner:
                owner.events[seq] = happened
                owner.changes += changed
    for id, (contest, _) in standing().items():
        found[id].open = contest
    return list(found.values())


# The common events that keep the table, as against playing the game.
NOT_PLAY = (
    "contest.",
    "deadline.",
    "issue.",
    "order.",
    "pace.",
    "post.",
    "scene.",
    "seat.",
    "sheet.",
    "vote.",
    "waiver.",
)


def _undone(change: Change, now: Any) -> Held:
    """The value with this one change taken out, and whatever has happened since left in."""
    value, before, after = change.value, change.before, change.after
    if isinstance(before, list) and isinstance(after, list):
        return [item for item in now if item in before or item not in after] + [
            i for i in before if i not in [*after, *now]
        ]
    if value.kind == "number" and isinstance(before, int) and isinstance(after, int):
        return int(max(value.least, min(value.most, now + before - after)))
    if value.kind == "die" and {before, after, now} <= set(value.dice):
        step = value.dice.index(now) + value.dice.index(before) - value.dice.index(after)  # type: ignore[arg-type]
        return value.dice[max(0, min(len(value.dice) - 1, step))]
    return before if now == after and before is not None else now


def reversals(game: AnyGame, table: AnyTable, contest: Reviewed, reason: str) -> dict[str, Event]:
    """The refunds and reversals that a contest's events imply, as things stand, by a key that a form can send."""
    now = readings(game, table)
    proposed: dict[str, Event] = {}
    held: dict[tuple[str, str], Held] = {}
    for change in reversed(contest.changes):
        if (key := (change.character, change.value.label)) in now:
            held[key] = _undone(change, held.get(key, now[key].held))
    for key, value in reversed(held.items()):
        if value != now[key].held:
            proposed[":".join(key)] = correction(game, table, key[0], now[key].value, value, reason)
    for seq, happened in contest.events.items():
        if isinstance(happened, CharacterRetired) and table.characters[happened.character].status == "retired":
            proposed[f"event:{seq}"] = CharacterApproved(happened.character)
        elif undoing := game.reversal(table, contest.scene, happened):
            proposed[f"event:{seq}"] = undoing
    return proposed


class PutRight(Move, tag="put_right"):
    """Made from the log by whoever holds it, and never sent: `events` are the verdict and the chosen reversals."""

    title = "Put something right"
    by = "narrator"
    scene: str | None
    events: list[Any]
    audience: list[str] | None = None

    def play(self, turn: AnyTurn) -> None:
        turn.scene_id = self.scene
        for happened in self.events:
            turn.emit(happened, only=self.audience)


def strike(contest: Reviewed, verdict: Verdict, ruling: str, reason: str) -> ContestStruck:
    removed = [list(path) for path in contest.open.paths] if contest.open else []
    return ContestStruck(contest.title, verdict, list(contest.events), removed, ruling, reason)


def amendment(table: AnyTable, value: Value, to: Held, reason: str) -> Corrected:
    return Corrected("", value.label, list(value.path), value.kind, reach(table, value.path), to, reason)
