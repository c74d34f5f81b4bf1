"""Sheets and the waiting list, as the pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from campaigns.audiences import Viewer
from campaigns.models import Wait
from campaigns.waits import worth_listing
from rules.core.sheet import AnyPart
from rules.core.state import AnyTable, Character
from rules.core.turn import AnyChair


@dataclass
class Sheet:
    character: Character[Any]
    holder: str
    parts: list[AnyPart]
    mine: bool
    away: bool


def sheets(chair: AnyChair, characters: Iterable[Character[Any]]) -> list[Sheet]:
    """The viewer's own come first."""
    table = chair.table
    found = [
        Sheet(c, table.name(c.seat), chair.game.sheet(chair, c), c.seat == chair.seat, table.seats[c.seat].away)
        for c in characters
    ]
    return sorted(found, key=lambda sheet: (sheet.character.is_antagonist, not sheet.mine))


def waiting_list(viewer: Viewer, table: AnyTable, scene: str | None = None) -> list[Wait]:
    """The open decisions, each with `who` it waits for and `mine`; given a Scene, only its own and the table's."""
    waits = viewer.waits()
    found = worth_listing(waits if scene is None else waits.filter(scene__in=[scene, ""]))
    for wait in found:
        vars(wait).update(who=table.name(wait.seat), mine=viewer.answers_for(wait.seat))
    return found
