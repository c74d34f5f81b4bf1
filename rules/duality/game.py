"""The core of Duality as a game. Each style subclasses it, adding only its special rules."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from rules.core.data import shipped
from rules.core.design import Designable
from rules.core.events import Event
from rules.core.fields import Ask, Choice, dice
from rules.core.game import Contest
from rules.core.moves import Decision, Move
from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Value
from rules.core.state import SYSTEM
from rules.duality import (
    adventures,
    aspects,
    calling,
    consequences,
    disputes,
    experience,
    meta_duality,
    orders,
    putting_right,
    resource,
    rolling,
    sheet,
    teaming_up,
)
from rules.duality.characters import BuildAntagonist, BuildHero
from rules.duality.meta_experience import ImproveMeta
from rules.duality.order_of_action import RollOrder
from rules.duality.special import SpecialRules
from rules.duality.state import Chair, Character, Options, Sheet, State, Table, Turn, style_of
from rules.duality.style import Style

CORE_MOVES: tuple[type[Move], ...] = (
    rolling.Roll,
    rolling.CancelFlaw,
    teaming_up.TeamUp,
    teaming_up.Help,
    rolling.Reroll,
    rolling.Stand,
    calling.StartConflict,
    calling.CallConflict,
    calling.RuleOnConflict,
    consequences.Rule,
    resource.BuyLevel,
    resource.Reward,
    aspects.ShiftAspect,
    RollOrder,
    orders.ConflictOrder,
    orders.HelpOrder,
    aspects.FreeChange,
    experience.SpendExperience,
    experience.ApprovePurchase,
    experience.DeclinePurchase,
    experience.Grant,
    adventures.AwardExperience,
    adventures.CallBreak,
    *disputes.MOVES,
    ImproveMeta,
    BuildAntagonist,
)
META_OPTIONS = ("meta_duality", "meta_extras", "meta_die", "meta_resource")
CORE_PAGE = Path(__file__).with_name("rules.md")


def _unused(style: Style) -> tuple[list[type[Move]], list[str]]:
    """The core's moves, and the rules that can be waived, which this style leaves with nothing to do."""
    parts: list[tuple[object, list[type[Move]], list[str]]] = [
        (style.knacks, [rolling.CancelFlaw], ["DU4", "DU8", "DU9"]),
        (style.has_teams, [teaming_up.TeamUp, teaming_up.Help, orders.HelpOrder], ["DU12"]),
        (style.resource.level_price, [resource.BuyLevel], ["DU13"]),
        (style.free_change, [aspects.FreeChange], ["DU16", "DU19"]),
    ]
    absent = [(moves, rules) for present, moves, rules in parts if not present]
    return [move for moves, _ in absent for move in moves], [rule for _, rules in absent for rule in rules]


class DualityGame(SpecialRules):
    """A style's folder holds style.toml, cast.toml with its ready-made characters, demo.toml and rules.md.

    In `moves`, one with the same tag as an earlier one takes its place.
    """

    folder: Path
    rules_pages: Sequence[Path] = (CORE_PAGE,)
    hidden_options: Sequence[str] = ()  # Those that its special rules leave without effect.
    options_type = Options
    state_type: type[Any] = State
    sheet_type = Sheet
    moves: Sequence[type[Move]] = (*CORE_MOVES, BuildHero)
    waivable: Mapping[str, str] = {
        "DU4": "each Knack needs a Flaw",
        "DU8": "a Knack gives one re-roll a Scene",
        "DU9": "no re-roll while a Flaw is uncancelled",
        "DU12": "only some Aspects allow Teaming Up",
        "DU13": "Resource buys one level of an Aspect in a Scene",
        "DU14": "a character with no damage track left is out",
        "DU16": "one free change, and only before a game",
        "DU17": "at most 2 extra Experience for an adventure",
        "DU18": "the limits on what Experience buys",
        "DU19": "the widest gap between Aspects",
    }

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        here = Path(inspect.getfile(cls)).parent
        if (here / "style.toml").exists():  # A sequel has none, and plays with its parent's style and cast.
            cls.folder = here
        cls.demo = here / "demo.toml"
        cls.rules_pages = tuple(dict.fromkeys([here / "rules.md", *cls.rules_pages]))

    def __init__(self) -> None:
        self.style = msgspec.convert(shipped(self.folder / "style.toml"), Style)
        # A designed style is not known until its campaign starts, so it keeps everything.
        moves, rules = ([], []) if isinstance(self, Designable) else _unused(self.style)
        self.moves = tuple({move.type_name(): move for move in self.moves if move not in moves}.values())
        self.waivable = {rule: wording for rule, wording in self.waivable.items() if rule not in rules}

    def ready_made(self, kind: str) -> list[dict[str, Any]]:
        return list(shipped(self.folder / "cast.toml")[kind])

    def option_fields(self) -> Ask:
        style = self.style
        applies = {
            "style": False,
            "low_aspect_alone": style.sells("aspect") and any(duality.splits for duality in style.dualities),
            "knack_needs_flaw": style.sells("knack"),
            "flaw_price": style.sells("drop_flaw"),
            "leader_counts": style.has_teams and not style.team_size,
        }
        applies |= dict.fromkeys(self.hidden_options, False)
        applies |= dict.fromkeys(() if disputes.RaiseDispute in self.moves else META_OPTIONS, False)
        choices = {
            "meta_extras": meta_duality.EXTRAS,
            "meta_die": [Choice(0, "The die of ordinary opposition"), *dice(style.ladder)],
        }
        # The MetaDuality's come last, after the style's own.
        names = sorted(super().option_fields(), key=lambda name: name in META_OPTIONS)
        return {name: choices.get(name) for name in names if applies.get(name, True)}

    def prepare(self, options: Options) -> Options:
        style = self.style_for(options)
        style.check_die(options.meta_die or style.median)
        if (options.meta_duality or options.meta_extras) and disputes.RaiseDispute not in self.moves:
            raise Refusal(f"{self.name} settles disagreements in its own way.", "DU21")
        return msgspec.structs.replace(options, style=style)

    def style_for(self, options: Options) -> Style:
        """The style that a new campaign records (HS2)."""
        return self.style

    def decisions(self, table: Table) -> Iterator[Decision]:
        for conflict in table.state.conflicts.values():
            if not conflict.approved:
                yield calling.approval(conflict)
                continue
            yield from teaming_up.decisions(table, conflict)
            yield from rolling.decisions(Chair(self, table, SYSTEM), conflict)
            yield from consequences.decisions(conflict)
        yield from experience.decisions(table)
        yield from disputes.decisions(Chair(self, table, SYSTEM))

    def follow(self, turn: Turn) -> None:
        aspects.keep_whole(turn)
        for conflict in list(turn.table.state.conflicts.values()):
            if conflict.approved:
                turn.move_to(conflict.scene)
                rolling.let_dice_fall(turn, conflict)
                consequences.settle(turn, conflict)
        turn.move_into_view()
        disputes.follow(turn)
        turn.move_to(None)

    def scene_ends(self, turn: Turn) -> None:
        if turn.scene.id in turn.table.state.scenes:
            turn.emit(aspects.SceneCleared(turn.scene.id))

    def issue_preview(self, table: Table) -> list[str]:
        return [f"Each hero in play earns {adventures.EARNED} Experience."]

    def issue_ends(self, turn: Turn) -> None:
        adventures.end_adventure(turn)

    def issue_starts(self, turn: Turn) -> None:
        adventures.begin_game(turn, new_issue=True)

    def sheet(self, chair: Chair, character: Character) -> list[AnyPart]:
        return list(sheet.parts(chair, character))

    def boards(self, chair: Chair) -> list[Board]:
        here = [c for c in chair.table.state.conflicts.values() if c.scene == chair.scene_id]
        return [sheet.board(chair.table, conflict) for conflict in here] + meta_duality.boards(chair)

    def values(self, table: Table, character: Character | None) -> list[Value]:
        return sheet.values(table, character) if character else list(meta_duality.values(table))

    def contests(self, table: Table) -> Iterator[Contest]:
        return (putting_right.contest(table, conflict) for conflict in table.state.conflicts.values())

    def reversal(self, table: Table, scene: str | None, happened: Event) -> Event | None:
        return putting_right.reversal(table, scene, happened)

    def faults(self, table: Table) -> Iterator[str]:
        for character in table.characters.values():
            held = character.sheet
            if not set(held.dice.values()) <= set(style_of(table).lasting_ladder):
                yield f"{character.name} has a die off the ladder"
            if min(held.resource, held.experience, held.track) < 0:
                yield f"{character.name} has a negative pool"
        for seat, holder in table.state.meta.holders.items():
            if min(holder.resource, holder.experience) < 0 or not set(holder.dice.values()) <= set(
                style_of(table).ladder
            ):
                yield f"the MetaDuality of {table.name(seat)} has a negative pool, or a die off the ladder"
        if not {*table.state.scenes, *(c.scene for c in table.state.conflicts.values())} <= set(table.scenes):
            yield "a closed Scene is still in the state"
