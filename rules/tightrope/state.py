"""What stays on the table between turns."""

from typing import Annotated

from msgspec import Struct

from rules.core import state, turn
from rules.core.fields import between, label


class Options(Struct, forbid_unknown_fields=True):
    nerve: Annotated[int, between(1, 9), label("Nerve for each Issue")] = 3


class Sheet(Struct):
    nerve: int


class Dare(Struct):
    scene: str
    walker: str
    stakes: str
    target: int


class State(Struct):
    dares: dict[str, Dare] = {}


Table = state.Table[Options, State, Sheet]
Character = state.Character[Sheet]
Chair = turn.Chair[Options, State, Sheet]
Turn = turn.Turn[Options, State, Sheet]
