"""The Fanboy Support checks at the end of an Issue, and the danger that they can bring (FS4 to FS9)."""

from collections.abc import Iterator
from typing import Literal

from rules.common.characters import CharacterRetired
from rules.common.pace import Postpone
from rules.core import odds
from rules.core.events import Card, Die, Event, Throw, event
from rules.core.moves import Answer, Decision, Offer
from rules.core.state import NARRATOR
from rules.duality.style import LADDER, on_ladder, step
from rules.duality.styles.justice_club_2.authors import AuthorShifted, author_die
from rules.duality.styles.justice_club_2.changes import ChangeDropped
from rules.duality.styles.justice_club_2.fame import follow_fame
from rules.duality.styles.justice_club_2.state import COMIC, Chair, Change, Support, Table, Turn, target_name

SUCCESSES_PER_LEVEL = 3


def better(target: str) -> int:
    """One level better, in steps: Comic and Editor are high Aspects, Hero and Writer low."""
    return 1 if target == COMIC else -1


@event("justice_club.fanboy_support_started")
class SupportStarted(Event):
    target: str
    die: int

    def apply(self, table: Table) -> None:
        table.state.support.setdefault(self.target, Support()).die = self.die

    def tell(self, table: Table) -> Card:
        text = f"{target_name(table, self.target)} starts with Fanboy Support of d{self.die}."
        return Card(text, "FS4", quiet=True)


@event("justice_club.fanboy_checked")
class FanboyChecked(Event):
    change: str
    target: str
    author: Die
    fans: Die
    outcome: Literal["success", "tie", "failure"]
    successes: int

    def apply(self, table: Table) -> None:
        change = table.state.changes[self.change]
        change.status, change.failed = "checked", self.outcome == "failure"
        table.state.support[self.target].successes = self.successes

    def tell(self, table: Table) -> Card:
        change = table.state.changes[self.change]
        verdict = {"success": "love", "tie": "shrug at", "failure": "hate"}[self.outcome]
        needs = f"{change.aspect}, to roll {'over' if self.target == COMIC else 'under'}"
        throws, whose = [Throw(needs, [self.author]), Throw("the fans", [self.fans])], target_name(table, self.target)
        return Card(f"Fanboy Support check for {whose}: the fans {verdict} “{change.summary}”", "FS5", throws)


@event("justice_club.fanboy_support_shifted")
class SupportShifted(Event):
    target: str
    before: int
    after: int
    rule: str

    def apply(self, table: Table) -> None:
        table.state.support[self.target].die = self.after

    def tell(self, table: Table) -> Card:
        way = "improves" if self.rule == "FS8" else "worsens"
        whose = target_name(table, self.target)
        return Card(f"Fanboy Support for {whose} {way} from d{self.before} to d{self.after}.", self.rule)


@event("justice_club.danger_changed")
class DangerChanged(Event):
    target: str
    stage: Literal["begins", "ends", "doomed", "spared", "cancelled"]

    def apply(self, table: Table) -> None:
        support = table.state.support[self.target]
        support.doomed = self.stage == "doomed"
        support.danger_since = {"begins": table.issue, "ends": 0}.get(self.stage, support.danger_since)
        table.state.cancelled |= self.stage == "cancelled"

    def tell(self, table: Table) -> Card:
        wording = {
            "begins": "is in danger, and no change may be proposed for the whole next Issue",
            "ends": "is saved by the publicity stunt",
            "doomed": "is at the Narrator's mercy: the publicity stunt failed",
            "spared": "is spared for now, and still in danger",
            "cancelled": "is cancelled",
        }
        return Card(f"{target_name(table, self.target)} {wording[self.stage]}.", "FS9")


def _dice(table: Table, change: Change) -> tuple[int, int]:
    undone = table.state.changes.get(change.undoes)
    bonus = better(change.target) if undone and undone.failed else 0
    return step(LADDER, author_die(table, change.seat, change), bonus), table.state.support[change.target].die


def _agreed(table: Table) -> list[Change]:
    return [change for change in table.state.changes.values() if change.status == "agreed"]


def _due(table: Table, change: Change) -> bool:
    """A benched hero's change keeps until they are back: the bench brings no penalty."""
    return change.target == COMIC or table.characters[change.target].in_play


def check_odds(table: Table, change: Change) -> str:
    mine, fans = _dice(table, change)
    chance = odds.beats(odds.die(mine), odds.die(fans), high=change.target == COMIC)
    return f"{change.aspect} d{mine} against d{fans}, {chance}"


def preview(table: Table) -> Iterator[str]:
    for change in _agreed(table):
        if _due(table, change):
            yield f"Fanboy Support check for “{change.summary}”: {check_odds(table, change)}."


def make_checks(turn: Turn) -> None:
    table = turn.table
    for change in _agreed(table):
        if change.target != COMIC and table.characters[change.target].status == "retired":
            turn.emit(ChangeDropped(change.id, f"lapses, since {table.name(change.target)} has left the comic", "FS5"))
        elif change.id in table.state.changes and _due(table, change):
            _check(turn, change)
            follow_fame(turn)  # At once, since the next check may move the die again.


def _check(turn: Turn, change: Change) -> None:
    target, support = change.target, turn.table.state.support[change.target]
    mine, fans = (Die(sides, turn.roll(sides)) for sides in _dice(turn.table, change))
    margin = (mine.face - fans.face) * better(target)
    # A stunt only ends the danger, at the ladder's last die, so it does not count towards a level.
    stunt = change.stunt and support.danger_since
    successes = support.successes + (margin > 0 and not stunt)
    outcome: Literal["success", "tie", "failure"] = "success" if margin > 0 else "failure" if margin else "tie"
    turn.emit(FanboyChecked(change.id, target, mine, fans, outcome, successes % SUCCESSES_PER_LEVEL))
    if stunt:
        if margin:
            turn.emit(DangerChanged(target, "ends" if margin > 0 else "doomed"))
    elif successes >= SUCCESSES_PER_LEVEL and on_ladder(LADDER, support.die, better(target)):
        turn.emit(SupportShifted(target, support.die, step(LADDER, support.die, better(target)), "FS8"))
    elif margin < 0:
        _fail(turn, change)


def _fail(turn: Turn, change: Change) -> None:
    table, target, worse = turn.table, change.target, -better(change.target)
    support, author, own = (
        table.state.support[target],
        table.state.authors[change.seat],
        author_die(table, change.seat, change),
    )
    if change.takes_blame and on_ladder(LADDER, own, worse):
        fallen = step(LADDER, own, worse)
        editor, writer = (fallen, author.writer) if target == COMIC else (author.editor, fallen)
        turn.emit(AuthorShifted(change.seat, editor, writer, blamed=True))
    elif on_ladder(LADDER, support.die, worse):
        turn.emit(SupportShifted(target, support.die, step(LADDER, support.die, worse), "FS6"))
    else:
        turn.emit(DangerChanged(target, "begins"))
        for other in list(table.state.changes.values()):
            if other.target == target and other.status != "in_effect":
                turn.emit(ChangeDropped(other.id, "lapses", "FS9"))


def decisions(table: Table) -> Iterator[Decision]:
    for target, support in table.state.support.items():
        if (
            support.doomed
            and support.danger_since
            and (target == COMIC or table.characters[target].status == "approved")
        ):
            yield Decision(
                kind="axe",
                subject=target,
                step=support.last_stunt,
                seat=NARRATOR,
                prompt=f"The publicity stunt failed. Is this the end for {target_name(table, target)}?",
                rule="FS9",
                default=Postpone(),
                default_text="it stays on the desk",
            )


class Axe(Answer, tag="axe"):
    title = "Decide their fate"
    rule = "FS9"
    answers = ("axe",)
    spare: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        target = chair.decision.subject
        yield Offer(cls(spare=True), "Give it one more Issue")
        yield Offer(cls(), "Cancel the comic" if target == COMIC else f"Write {chair.table.name(target)} out")

    def play(self, turn: Turn) -> None:
        target = turn.decision.subject
        if self.spare or target == COMIC:
            turn.emit(DangerChanged(target, "spared" if self.spare else "cancelled"))
        else:
            turn.emit(CharacterRetired(target, "is written out of the comic", self.rule))
