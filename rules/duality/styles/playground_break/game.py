"""Playground Break's special rules, joined to the core."""

from typing import Annotated

from msgspec.structs import replace

from rules.core.fields import label
from rules.duality.game import CORE_MOVES, DualityGame
from rules.duality.state import Chair, Conflict, Entrant, Options
from rules.duality.style import Style
from rules.duality.styles.playground_break import do_overs, kids


class PlaygroundOptions(Options):
    refills: Annotated[bool, label("Kid Power refills for each adventure (PB3)")] = True


class PlaygroundBreak(DualityGame):
    key = "playground-break"
    name = "Playground Break"
    blurb = "Big Kids rule the yard, but only little ones can see what lives under the slide."
    accent = "#2c6e2f"
    issue_word = "Adventure"
    options_type = PlaygroundOptions
    moves = (
        do_overs.DemandDoOver,
        *CORE_MOVES,
        do_overs.CallDoOver,
        kids.BuildKid,
        kids.BuildRival,
    )

    def style_for(self, options: Options) -> Style:
        assert isinstance(options, PlaygroundOptions)
        return replace(self.style, resource=replace(self.style.resource, refills=options.refills))

    def has_reply(self, chair: Chair, conflict: Conflict, entrant: Entrant) -> bool:
        return bool(do_overs.rivals(chair.table, conflict, entrant))
