"""Ending an Issue: the Narrator settles it, then a worker makes the game's checks and begins the next."""

from collections.abc import Iterator

from rules.common.scenes import SceneClosing
from rules.common.waiting import waiting
from rules.core.events import Card, Event, event
from rules.core.moves import Move, Offer
from rules.core.refusal import Stale
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn


@event("issue.closing")
class IssueClosing(Event):
    def apply(self, table: AnyTable) -> None:
        table.phase = "closing"

    def tell(self, table: AnyTable) -> Card:
        return Card("What is still open is settled by its default.", quiet=True)


@event("issue.ending")
class IssueEnding(Event):
    number: int
    word: str

    def apply(self, table: AnyTable) -> None:
        table.phase = "ending"

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{self.word} #{self.number} goes to press.")


@event("issue.started")
class IssueStarted(Event):
    number: int
    word: str

    def apply(self, table: AnyTable) -> None:
        table.issue, table.phase = self.number, "playing"

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{self.word} #{self.number} begins.")


def close_issue(turn: AnyTurn) -> None:
    turn.emit(IssueClosing())
    for scene in turn.table.scenes.values():
        if scene.phase == "open":
            turn.move_to(scene.id)
            turn.emit(SceneClosing(scene.id))
    turn.move_to(None)


class EndIssue(Move, tag="end_issue"):
    title = "End the Issue"
    by = "narrator"
    shelf = "desk"

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls(), f"End {chair.game.issue_word} #{chair.table.issue}")

    def weigh(self, chair: AnyChair) -> list[str]:
        table, lines = chair.table, []
        for decision in waiting(chair.game, table):
            if decision.kind not in ("reply", "narration"):
                fate = "carries over" if decision.carries_over else f"by default, {decision.default_text}"
                lines.append(f"Waiting for {table.name(decision.seat)}: {decision.prompt} → {fate}.")
        lines += [f"The Scene “{scene.title}” closes." for scene in table.scenes.values()]
        return lines + chair.game.issue_preview(table) or [
            f"Nothing is open. {chair.game.issue_word} #{table.issue + 1} will begin."
        ]

    def play(self, turn: AnyTurn) -> None:
        close_issue(turn)


class FinishIssue(Move, tag="finish_issue"):
    """Naming the Issue makes a second delivery of the same job stale, even during a later Issue's ending."""

    title = "Make the end-of-Issue checks"
    by = "system"
    number: int

    def play(self, turn: AnyTurn) -> None:
        if (turn.table.phase, turn.table.issue) != ("ending", self.number):
            raise Stale("That Issue's checks have been made.")
        turn.game.issue_ends(turn)
        turn.move_to(None)
        turn.emit(IssueStarted(self.number + 1, turn.game.issue_word))
        turn.game.issue_starts(turn)
