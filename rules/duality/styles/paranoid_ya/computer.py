"""The Computer, which promotes Citizens and always rolls its best die (PA2, PA3)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.fields import Choice, Id, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.duality.aspects import shift_for_good
from rules.duality.special import known_as
from rules.duality.state import Chair, Character, Conflict, Options, Table, Turn, style_of

COMPUTER = "The Computer"


class ParanoidOptions(Options):
    computer_treason: Annotated[int, label("The Computer's die in Treason", "Smaller is deadlier.", folded=True)] = 4


def best_die(table: AnyTable, aspect: str) -> int:
    return int(table.options.computer_treason) if aspect == "Treason" else style_of(table).ladder[-1]


def arm_computer(table: Table, conflict: Conflict) -> None:
    """It is known by its name too, whether that was typed into the Conflict or given to an antagonist."""
    for entrant in conflict.entrants:
        if not entrant.player and known_as(entrant.name) == known_as(COMPUTER):
            entrant.name, entrant.die = COMPUTER, best_die(table, conflict.aspect)


def _next_colour(table: Table, citizen: Character) -> str | None:
    style = style_of(table)
    higher = style.ladder_names[style.ladder.index(citizen.sheet.dice["Clearance"]) + 1 :]
    return higher[0] if higher else None


class Promote(Move, tag="promote"):
    title = "Promote a Citizen"
    rule = "PA2"
    by = "narrator"
    character: Annotated[Id, label("Citizen")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table = chair.table
        rising = [Choice(c.id, f"{c.name}, to {colour}") for c in table.heroes() if (colour := _next_colour(table, c))]
        if rising:
            note = "Their Treason die grows with their Clearance."
            yield Offer(cls(str(rising[0].value)), ask={"character": rising}, note=note)

    def play(self, turn: Turn) -> None:
        citizen = turn.character(self.character)
        if not (colour := _next_colour(turn.table, citizen)):
            raise Refusal(f"There is no Clearance above {citizen.name}’s.", self.rule)
        shift_for_good(turn, citizen, "Clearance", 1, f"on promotion to {colour}", self.rule)
