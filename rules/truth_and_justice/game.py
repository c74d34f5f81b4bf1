"""Truth, Justice, & Samsara as a game."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from rules.core.game import Contest, Game
from rules.core.moves import Decision, Move
from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Value
from rules.truth_and_justice import (
    attacks,
    calling_off,
    characters,
    conditions,
    conflict,
    damage,
    defence,
    goons,
    growth,
    lifting,
    orders,
    points,
    recovery,
    rolls,
    sheet,
    story_hooks,
    weakness,
)
from rules.truth_and_justice.ranks import AVERAGE, FEEBLE, GOOD, MONSTROUS
from rules.truth_and_justice.state import Chair, Character, Conflict, Options, Sheet, State, Table, Turn

HERE = Path(__file__).parent


class TruthAndJustice(Game[Options, State, Sheet]):
    key = "truth-and-justice"
    name = "Truth, Justice, & Samsara"
    blurb = "Four-colour superheroes on two dice. A punch can cost you your day job, and every bruise starts a story."
    accent = "#a3231b"
    how_to_play: Sequence[str] = (
        "A roll is two dice plus each of your Qualities and Powers that fits: tick them, and the odds are shown.",
        "Before a roll, each Hero Point that you spend buys an Upshift, which is +1. Heroics earn more, and so "
        "does giving in to your Weakness.",
        "In a conflict, press “Attack” on your turn and “Defend” when attacked. What an attack wins by comes off "
        "the defender’s Ranks, and with none left (Fight 0) they are out.",
        "Under “More moves” you can “Try something” unasked, or “Leave a usual defence” for when you are away.",
        "Earning Hero Points slowly raises your MAX, the most that you can hold. On your hero’s page, you can spend "
        "MAX on new Ranks and stunts.",
    )
    how_to_narrate: Sequence[str] = (
        "Use “Call for a roll” when a hero tries something risky. You say how hard it is, and they tick what fits.",
        "For a fight, “Add an antagonist” from the desk, put them in the cast, and press “Start a conflict”. "
        "Everyone is then asked in turn, until one side is out.",
        "“Let villains defend and take damage without me”, under “More moves”, saves a wait on each hero’s attack.",
        "Keep points coming with “Award Hero Points” and “Tempt a hero with a Weakness”: heroes grow by earning them.",
        "“Close the Scene” gives everyone their lost Ranks back. A hero’s first loss in a conflict leaves you a "
        "Story Hook, to make trouble with later.",
    )
    rules_pages: Sequence[Path] = (HERE / "rules.md",)
    demo = HERE / "demo.toml"
    options_type = Options
    state_type = State
    sheet_type = Sheet
    moves: Sequence[type[Move]] = (
        rolls.RollAsCalled,
        rolls.RollAbilities,
        attacks.AttackAsUsual,
        attacks.Attack,
        goons.SendSquads,
        conflict.Hold,
        defence.DefendAsUsual,
        defence.Defend,
        damage.TakeDamage,
        weakness.Accept,
        weakness.Refuse,
        weakness.LetGo,
        weakness.RaiseOffer,
        rolls.CallRoll,
        conflict.StartConflict,
        conflict.JoinConflict,
        conflict.EndConflict,
        weakness.OfferWeakness,
        points.Award,
        conditions.ShapeRoll,
        story_hooks.UseHook,
        rolls.Try,
        lifting.LiftOrBreak,
        growth.Grow,
        orders.VillainOrder,
        orders.DefenceOrder,
        orders.DamageOrder,
        weakness.WeaknessOrder,
        weakness.RefusalOrder,
        orders.RollOrder,
        calling_off.CallOff,
        recovery.CloseInDanger,
        lifting.EditChart,
        growth.ApproveGrowth,
        growth.DeclineGrowth,
        growth.AddAbility,
        characters.BuildHero,
        characters.BuildVillain,
        characters.BuildGoons,
    )
    waivable: Mapping[str, str] = {
        "TJ3": "a hero's budget of Ranks, and their need of a Weakness",
        "TJ17": "what needs a Spin-Off Stunt, and what allows one",
        "TJ20": "nobody lifts or breaks what is more than one Rank beyond them",
    }

    def prepare(self, options: Options) -> Options:
        if options.starting_max < max(options.starting_points, options.least_max):
            raise Refusal("MAX must start no lower than the Hero Points, nor than the lowest that it may go.", "TJ3")
        return options

    def decisions(self, table: Table) -> Iterator[Decision]:
        for each in table.state.conflicts.values():
            yield from damage.decisions(table, each)
            yield from defence.decisions(table, each)
            yield from conflict.decisions(table, each)
        yield from rolls.decisions(table)
        yield from weakness.decisions(table)
        yield from growth.decisions(table)

    def follow(self, turn: Turn) -> None:
        growth.drop_for_the_retired(turn)
        calling_off.drop_for_the_departed(turn)
        for each in list(turn.table.state.conflicts.values()):
            turn.move_to(each.scene)
            self._settle_strikes(turn, each)
            if not each.strikes:
                conflict.move_on(turn, each)

    @staticmethod
    def _settle_strikes(turn: Turn, open_conflict: Conflict) -> None:
        standing = {fighter.id: fighter for fighter in conflict.fighters(turn.table, open_conflict)}
        for id, strike in list(open_conflict.strikes.items()):
            if id not in standing:
                turn.emit(defence.StrikeLapsed(open_conflict.id, id))
            elif standing[id].sheet.goons:
                goons.defend(turn, open_conflict, standing[id])
            elif strike.owed:
                damage.take_if_no_choice(turn, open_conflict, standing[id])

    def scene_joined(self, turn: Turn, newcomers: list[Character]) -> None:
        conflict.join(turn, newcomers)

    def scene_ends(self, turn: Turn) -> None:
        recovery.end_scene(turn)

    def issue_preview(self, table: Table) -> list[str]:
        cliffhanger = "For a cliffhanger, first use “Close the Scene in continuing danger”."
        return [f"Each open Scene ends safely, and lost Ranks return. {cliffhanger}"] if table.scenes else []

    def sheet(self, chair: Chair, character: Character) -> list[AnyPart]:
        return list(sheet.parts(character))

    def boards(self, chair: Chair) -> list[Board]:
        table, boards = chair.table, []
        if open_conflict := table.state.conflict_in(chair.scene_id):
            boards.append(sheet.conflict_board(table, open_conflict))
        hooks = [hook for hook in table.state.hooks.values() if table.may_read(chair.seat, hook.scene)]
        if hooks and (chair.narrates or not chair.scene_id):
            boards.append(sheet.hooks_board(table, hooks))
        return boards if chair.scene_id else [*boards, lifting.chart(table)]

    def values(self, table: Table, character: Character | None) -> list[Value]:
        return list(sheet.values(table, character)) if character else []

    def contests(self, table: Table) -> Iterator[Contest]:
        for id, call in table.state.calls.items():
            at = ("state", "calls", id)
            values = [
                Value("the task", (*at, "task"), "text", 1, 300),
                Value("the difficulty’s Rank, from −3 to +6", (*at, "difficulty"), least=FEEBLE, most=MONSTROUS),
            ]
            yield Contest(id, call.task, call.scene, [at], values)
        for id, fight in table.state.conflicts.items():
            at = ("state", "conflicts", id)
            yield Contest(id, fight.stakes, fight.scene, [at], [Value("the stakes", (*at, "stakes"), "text", 1, 300)])
        for id, offer in table.state.temptations.items():
            at = ("state", "temptations", id)
            yield Contest(id, offer.urge, offer.scene, [at], [Value("the urge", (*at, "urge"), "text", 1, 300)])

    def faults(self, table: Table) -> Iterator[str]:
        for character in table.characters.values():
            held = character.sheet
            for ability in held.abilities.values():
                if not (GOOD <= ability.rank <= MONSTROUS and AVERAGE <= ability.now <= ability.rank):
                    yield f"{character.name}’s {ability.name} is off the ladder of Ranks"
            if held.points < 0 or not 0 <= held.fallen <= held.goons:
                yield f"{character.name} has spent or lost more than they had"
            if not character.is_antagonist and held.max < max(held.points, table.options.least_max):
                yield f"{character.name}’s MAX is too low"
        state = table.state
        placed = [
            *(each.scene for each in state.conflicts.values()),
            *(each.scene for each in state.calls.values()),
            *(each.scene for each in state.temptations.values()),
        ]
        if not {*placed, *state.losses, *state.in_danger} <= set(table.scenes):
            yield "a closed Scene is still in the state"
        awaited = {decision.subject for decision in self.decisions(table)}
        if not set(state.conflicts) <= awaited:
            yield "a conflict waits for nobody"
