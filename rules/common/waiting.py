"""Whom the table waits for: the game's decisions and the common ones together."""

from rules.common import characters, prose, votes
from rules.common.pace import Postpone
from rules.core.game import AnyGame
from rules.core.moves import Decision
from rules.core.refusal import Stale
from rules.core.state import AnyTable


def open_decisions(game: AnyGame, table: AnyTable) -> list[Decision]:
    found = [*game.decisions(table), *votes.decisions(table), *characters.decisions(table)]
    found += prose.decisions(table, busy={d.scene for d in found if not d.optional})
    for decision in found:
        decision.carries_over |= patient(decision)
    return found


def waiting(game: AnyGame, table: AnyTable) -> list[Decision]:
    return [decision for decision in open_decisions(game, table) if not decision.optional]


def patient(decision: Decision) -> bool:
    """Only a person may answer it, however long that takes."""
    return isinstance(decision.default, Postpone)


def find_decision(game: AnyGame, table: AnyTable, id: str) -> Decision:
    for decision in open_decisions(game, table):
        if decision.id == id:
            return decision
    raise Stale("That decision has closed: the table has moved on since you loaded it.")
