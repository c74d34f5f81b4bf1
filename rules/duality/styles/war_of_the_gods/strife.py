"""The war's own Conflicts: the core's, with the outcome stated by the rules and no ruling to wait for."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, get_args

from rules.core.events import Card, Event, event
from rules.core.moves import Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.duality.calling import ConflictCalled, StartConflict, enter, obstacle
from rules.duality.chances import chances, free_rerolls
from rules.duality.resource import sources
from rules.duality.state import Chair, Character, Conflict, Table, Turn
from rules.duality.styles.war_of_the_gods.state import has_narrator, options_of, war_of

Purpose = Literal["spread", "proselytize", "holy_war", "first_of_two", "second_of_two", "contest"]
DOUBT = 10


@event("war_of_the_gods.strife_began")
class StrifeBegan(ConflictCalled):
    text: str
    rule: str

    def apply(self, table: Table) -> None:
        super().apply(table)
        for entrant in self.conflict.players:
            war_of(table).humbled.setdefault(entrant.key, []).extend(entrant.flaws)

    def tell(self, table: Table) -> Card:
        return Card(self.text, self.rule)


@event("war_of_the_gods.strife_abandoned")
class StrifeAbandoned(Event):
    conflict: str

    def apply(self, table: Table) -> None:
        del table.state.conflicts[self.conflict]

    def tell(self, table: Table) -> Card:
        return Card(f"{table.state.conflicts[self.conflict].stakes} comes to nothing, as the war is over.", "WG11")


def is_strife(conflict: Conflict) -> bool:
    return conflict.purpose in get_args(Purpose)


def open_strife(table: Table) -> list[Conflict]:
    return [conflict for conflict in table.state.conflicts.values() if is_strife(conflict)]


def looming_hubris(table: Table, god: Character, aspect: str, but: Sequence[str] = ()) -> list[str]:
    """The one Hubris, if any, that will come into this God's next Conflict in this Aspect (WG1)."""
    struck = [*war_of(table).humbled.get(god.id, []), *but]
    due = [flaw.name for flaw in god.sheet.flaws if flaw.aspect == aspect and flaw.name not in struck]
    return due[:1] if options_of(table).hubris_strikes else []


def strife(chair: Chair, gods: list[Character], aspect: str, stakes: str, purpose: Purpose) -> Conflict:
    """A lone God faces the doubt of the atheists. Only a God who could cancel a Hubris is asked before the roll."""
    table = chair.table
    entrants = [enter(chair, god, aspect, side) for side, god in enumerate(gods)]
    conflict = Conflict(table.new_id("k"), war_of(table).scene, aspect, stakes, entrants, "all", purpose=purpose)
    for god, entrant in zip(gods, entrants, strict=True):
        entrant.flaws, entrant.ruled = looming_hubris(table, god, aspect), True
        entrant.ready = not (entrant.flaws and sources(Chair(chair.game, table, god.seat), conflict, entrant))
    if len(gods) == 1:
        conflict.entrants.append(obstacle(DOUBT, "Doubt"))
    return conflict


def begin(turn: Turn, conflict: Conflict, text: str, rule: str) -> None:
    conflict.id = turn.table.new_id("k")
    turn.emit(StrifeBegan(conflict.id, conflict, text, rule))


def two_out_of_two(chair: Chair, first: Conflict) -> Odds:
    """The attacker's odds of winning twice running. A re-roll spent on the first Conflict is gone in the second."""
    table = chair.table
    gods = [table.characters[entrant.key] for entrant in first.players]
    second = strife(chair, gods, first.aspect, first.stakes, "second_of_two")
    for god, before, entrant in zip(gods, first.players, second.players, strict=True):
        entrant.flaws = looming_hubris(table, god, first.aspect, but=before.flaws)
        entrant.levels = -table.state.in_scene(first.scene, god.id).reward_levels
    held = free_rerolls(chair, first, first.players[0])
    both = won_sooner = Fraction(0)
    for spent in range(held + 1):
        won = chances(chair, first, first.players[0], extra=spent - held).win
        both += (won - won_sooner) * chances(chair, second, second.players[0], extra=-spent).win
        won_sooner = won
    return Odds(both, goal="to win both")


class StartOtherConflict(StartConflict, tag="start_conflict"):
    """A Conflict outside the war's acts needs a Narrator to say what comes of it."""

    shelf = "rare"  # type: ignore[assignment]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if has_narrator(chair.table):
            yield from super().offers(chair)

    def conflict(self, chair: Chair) -> Conflict:
        if not has_narrator(chair.table):
            raise Refusal("With no Narrator to rule on it, only acts, Contests and disputes are rolled.", "WG12")
        return super().conflict(chair)
