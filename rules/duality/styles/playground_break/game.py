"""Playground Break's special rules, joined to the core."""

from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from rules.core.fields import label
from rules.duality import aspects, orders, resource, teaming_up
from rules.duality.characters import BuildAntagonist
from rules.duality.game import CORE_PAGE, DualityGame, core_moves, core_waivers
from rules.duality.state import Chair, Conflict, Entrant, Options
from rules.duality.style import Style
from rules.duality.styles.playground_break import do_overs, kids

HERE = Path(__file__).parent
UNUSED = (aspects.FreeChange, resource.BuyLevel, teaming_up.TeamUp, teaming_up.Help, orders.HelpOrder)


class PlaygroundOptions(Options):
    refills: Annotated[bool, label("Kid Power refills for each adventure (PB3)")] = True


class PlaygroundBreak(DualityGame):
    key = "playground-break"
    name = "Playground Break"
    blurb = "Big Kids rule the yard, but only little ones can see what lives under the slide."
    accent = "#2c6e2f"
    issue_word = "Adventure"
    folder = HERE
    rules_pages = (HERE / "rules.md", CORE_PAGE)
    demo = HERE / "demo.toml"
    options_type = PlaygroundOptions
    moves = (
        do_overs.DemandDoOver,
        *core_moves(BuildAntagonist, *UNUSED),
        do_overs.CallDoOver,
        kids.BuildKid,
        kids.BuildRival,
    )
    waivable = core_waivers("DU12", "DU13", "DU16", "DU19")

    def style_for(self, options: Options) -> Style:
        assert isinstance(options, PlaygroundOptions)
        return replace(self.style, resource=replace(self.style.resource, refills=options.refills))

    def has_reply(self, chair: Chair, conflict: Conflict, entrant: Entrant) -> bool:
        return bool(do_overs.rivals(chair.table, conflict, entrant))
