"""Paranoid-ya's special rules, joined to the core."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rules.core.fields import Choice, dice
from rules.core.moves import Decision
from rules.core.state import AnyTable
from rules.duality import aspects, calling, orders, resource, rolling, teaming_up
from rules.duality.characters import BuildHero
from rules.duality.game import CORE_PAGE, DualityGame, core_moves, core_waivers
from rules.duality.state import Chair, Conflict, Entrant, Options, Table, Turn
from rules.duality.styles.paranoid_ya import clones, computer

HERE = Path(__file__).parent
UNUSED = (
    aspects.FreeChange,
    resource.BuyLevel,
    rolling.CancelFlaw,
    teaming_up.TeamUp,
    teaming_up.Help,
    orders.HelpOrder,
)


class BuildCitizen(BuildHero, tag="build_hero", kw_only=True):
    title = "Make a Citizen"


class ParanoidYa(DualityGame):
    key = "paranoid-ya"
    name = "Paranoid-ya"
    blurb = "Serve The Computer, hide your treason and die often. Every promotion makes you look more guilty."
    accent = "#a3261c"
    issue_word = "Mission"
    letters_word = "Debriefing"
    folder = HERE
    rules_pages = (HERE / "rules.md", CORE_PAGE)
    demo = HERE / "demo.toml"
    options_type = computer.ParanoidOptions
    state_type = clones.ParanoidState
    moves = (
        clones.CallDeadlyConflict,
        *core_moves(calling.CallConflict, *UNUSED),
        clones.Judge,
        computer.Promote,
        clones.Terminate,
        BuildCitizen,
    )
    waivable = core_waivers("DU4", "DU8", "DU9", "DU12", "DU13", "DU16", "DU19")

    def option_fields(self) -> Mapping[str, Sequence[Choice] | None]:
        return {**super().option_fields(), "computer_treason": dice(self.style.ladder)}

    def prepare(self, options: Options) -> Options:
        assert isinstance(options, computer.ParanoidOptions)
        self.style.check_die(options.computer_treason)
        return super().prepare(options)

    def standing_foes(self, table: Table, aspect: str) -> dict[str, int]:
        return {computer.COMPUTER: computer.best_die(table, aspect)}

    def frame(self, chair: Chair, conflict: Conflict) -> None:
        computer.arm_computer(chair.table, conflict)
        # PA5 says what losing means, so the core has no ruling to ask for.
        conflict.consequence = conflict.consequence or "failure"

    def warning(self, table: Table, conflict: Conflict) -> str:
        return clones.warning(conflict)

    def settled(self, turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
        citizen = turn.table.characters[entrant.key]
        if entrant.outcome == "lose" and citizen.in_play:
            clones.lose(turn, conflict, citizen)

    def decisions(self, table: AnyTable) -> Iterator[Decision]:
        yield from super().decisions(table)
        yield from clones.decisions(table)

    def follow(self, turn: Turn) -> None:
        super().follow(turn)
        clones.close_moot_cases(turn)
