"""War of the Gods' special rules, joined to the core."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.core.fields import Ask
from rules.core.game import Contest
from rules.core.moves import Decision, Move
from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Value
from rules.core.state import NARRATOR
from rules.core.words import listed
from rules.duality.adventures import AwardExperience
from rules.duality.aspects import ShiftAspect, die_now
from rules.duality.calling import CallConflict, RuleOnConflict
from rules.duality.characters import BuildAntagonist
from rules.duality.consequences import Rule
from rules.duality.disputes import AnswerDispute, RaiseDispute
from rules.duality.experience import ApprovePurchase, DeclinePurchase
from rules.duality.game import DualityGame
from rules.duality.order_of_action import RollOrder
from rules.duality.orders import ConflictOrder
from rules.duality.resource import Reward
from rules.duality.rolling import CancelFlaw, Reroll, Roll, Stand
from rules.duality.state import Chair, Character, Conflict, Entrant, Options, Table, Turn, style_of
from rules.duality.styles.war_of_the_gods import (
    acts,
    aftermath,
    contests,
    experience,
    faith,
    gods,
    orders,
    rounds,
    standings,
    strife,
)
from rules.duality.styles.war_of_the_gods.state import GodOptions, GodState, has_narrator, heavens, raging

CORE_OPTIONS = ["approve_conflicts", "flaw_price"]


class WarOfTheGods(DualityGame):
    key = "war-of-the-gods"
    name = "War of the Gods"
    blurb = "Rival Gods fight over too few mortals, by Wrath or by Benevolence. It can be played with no Narrator."
    accent = "#7a5200"
    how_to_play = (
        "The God with the most Faith at the end of the war wins, and a God with none fades.",
        "Each round, Preach to take a rival’s Faith, wage Holy War to kill it, or Spread the Faith to the atheists.",
        "Roll high in Wrath, whose die follows your Faith, and low in Benevolence, where a smaller die is better.",
        "Once a Scene each Hubris spoils a roll, and each Realm gives a re-roll or cancels a Hubris, in its Aspect.",
        "To act while you are away, leave orders under More moves.",
    )
    how_to_narrate = (
        "When everyone has a God, press “Begin the war”: you need not open a Scene first.",
        "The Gods’ acts settle themselves, and you tell what the mortals make of them.",
        "The war waits for you only to name a Contest’s Aspect, and to “Open the next Scene” after the last round.",
        "For a plague or a revival, “Move mortals” is under More moves.",
        "When the war is won, end the Issue at the desk, which gives Experience and makes way for another.",
    )
    fewest_heroes = 2
    options_type = GodOptions
    state_type = GodState
    moves: Sequence[type[Move]] = (
        rounds.BeginWar,
        rounds.NextScene,
        acts.Proselytize,
        acts.HolyWar,
        acts.Spread,
        acts.Messiah,
        acts.Smite,
        acts.Guile,
        contests.CallContest,
        acts.Rest,
        contests.NameAspect,
        contests.JoinContest,
        contests.StayOut,
        Roll,
        CancelFlaw,
        Reroll,
        Stand,
        RaiseDispute,
        AnswerDispute,
        strife.StartOtherConflict,
        CallConflict,
        RuleOnConflict,
        Rule,
        Reward,
        ShiftAspect,
        RollOrder,
        faith.MoveMortals,
        orders.ActOrder,
        orders.ContestOrder,
        ConflictOrder,
        experience.ChangeDie,
        experience.BuyFreeChange,
        experience.SpendAsGod,
        ApprovePurchase,
        DeclinePurchase,
        experience.GrantToGod,
        AwardExperience,
        gods.Abdicate,
        gods.BuildGod,
        BuildAntagonist,
    )
    waivable: Mapping[str, str] = {
        **{rule: DualityGame.waivable[rule] for rule in ("DU8", "DU9", "DU17", "DU18")},
        "WG1": "each player has one God",
    }

    def option_fields(self) -> Ask:
        own = [name for name in GodOptions.__struct_fields__ if name not in Options.__struct_fields__]
        return dict.fromkeys(own + CORE_OPTIONS)

    def prepare(self, options: Options) -> Options:
        if options.damage_track:
            raise Refusal("Gods have no damage track: they fade when their Faith is gone.", "WG2")
        if options.meta_extras:
            raise Refusal("Disputes are settled by the Gods' own dice, with nothing added.", "WG12")
        return replace(super().prepare(options), knack_needs_flaw=True, meta_duality=not self.narrated(options))

    def narrated(self, options: Options) -> bool:
        assert isinstance(options, GodOptions)
        return not options.no_narrator

    def decisions(self, table: Table) -> Iterator[Decision]:
        yield from super().decisions(table)
        for subject in (contests, acts, experience, rounds):
            yield from subject.decisions(table)

    def follow(self, turn: Turn) -> None:
        # Each step waits until those before it have nothing left to do.
        before, war = turn.table.seq, raging(turn.table)
        rounds.forget_godless_war(turn)
        gods.make_whole(turn)
        for step in (faith.keep_count, super().follow, contests.hold, rounds.advance) if war else (super().follow,):
            if turn.table.seq == before:
                turn.move_to(war.scene if war and war.scene in turn.table.scenes else None)
                step(turn)

    def meta_dice(self, table: Table, seat: str) -> dict[str, int]:
        style, god = style_of(table), next((god for god in table.heroes() if god.seat == seat), None)
        return {aspect: die_now(table, god, aspect, None) if god else style.median for aspect in style.aspects}

    def check_fit(self, chair: Chair, hero: Character) -> None:
        if not hero.sheet.resource:
            raise Refusal(f"{hero.name} has faded, and cannot act.", "WG2")

    def settled(self, turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
        if strife.is_strife(conflict) and all(player.outcome for player in conflict.players):
            (contests if conflict.purpose == "contest" else aftermath).resolve(turn, conflict)

    def issue_preview(self, table: Table) -> list[str]:
        war = raging(table)
        cut_short = [f"The war ends now, with {listed(map(table.name, war.leaders))} in the lead."] if war else []
        return cut_short + super().issue_preview(table)

    def issue_ends(self, turn: Turn) -> None:
        if raging(turn.table):
            rounds.end_war(turn)
        super().issue_ends(turn)

    def game_began(self, turn: Turn, new_issue: bool) -> None:
        if heavens(turn.table).war:
            turn.emit(rounds.WorldRemade(remembered=True))

    def sheet(self, chair: Chair, character: Character) -> list[AnyPart]:
        return list(standings.god_parts(chair.table, character, super().sheet(chair, character)))

    def boards(self, chair: Chair) -> list[Board]:
        # Outside a Scene the core has only the MetaDuality to show, and those dice are in the standings.
        return [*(super().boards(chair) if chair.scene_id else ()), *standings.boards(chair)]

    def values(self, table: Table, character: Character | None) -> list[Value]:
        values = super().values(table, character)
        if character is None or character.is_antagonist:
            return values
        return list(standings.god_values(table, character, values))

    def contests(self, table: Table) -> Iterator[Contest]:
        """A Contest of the Gods is one contest, with the Conflict that decides it."""
        deciding = [conflict.id for conflict in table.state.conflicts.values() if conflict.purpose == "contest"]
        if (war := heavens(table).war) and war.contest:
            at = ("state", "war", "contest")
            paths: list[tuple[str | int, ...]] = [at, *(("state", "conflicts", id) for id in deciding)]
            yield Contest(
                war.contest.id, war.contest.name, war.scene, paths, [Value("its name", (*at, "name"), "text", 1, 80)]
            )
        yield from (each for each in super().contests(table) if each.id not in deciding)

    def faults(self, table: Table) -> Iterator[str]:
        yield from super().faults(table)
        if war := heavens(table).war:
            if sum(war.flocks.values()) != war.mortals or min(war.flocks.values()) < 0:
                yield "the mortals do not add up"
            if any(table.characters[id].sheet.resource != war.flocks[id] for id in war.gods):
                yield "a God's Faith differs from the count of mortals"
        if not has_narrator(table) and any(decision.seat == NARRATOR for decision in self.decisions(table)):
            yield "the table waits for a Narrator that it does not have"
