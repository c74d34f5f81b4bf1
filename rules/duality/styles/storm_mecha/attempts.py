"""The rolls of a round. Any with a pilot in it is a Conflict of the core, with its Knacks, Flaws and Luck (ME4)."""

from fractions import Fraction

from rules.core import odds
from rules.core.events import Card, Die, Throw, event
from rules.core.odds import Odds
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.duality.calling import ConflictCalled, obstacle
from rules.duality.chances import chances, open_flaws, standing
from rules.duality.resource import sources
from rules.duality.rolling import Readied, Stood
from rules.duality.state import Conflict, Entrant
from rules.duality.styles.storm_mecha.converting import convert, gears
from rules.duality.styles.storm_mecha.machines import left, system_die
from rules.duality.styles.storm_mecha.state import (
    FIREPOWER,
    SPEED,
    Attempt,
    Battle,
    Crew,
    InBattle,
    crew,
    options_of,
    state_of,
)

BATTLE = "battle"
GOALS = {"fire": "to hit", "dodge": "to dodge", "retreat": "to get away", "convert": "to succeed"}


def _wording(table: AnyTable, attempt: Attempt) -> tuple[str, str, str]:
    """What is tried, what success is, and what failure is."""
    actor, target = (crew(table, key).name if key else "" for key in (attempt.actor, attempt.target))
    return {
        "fire": (f"{actor} fires at {target}", f"the shot at {target} is on target", f"{actor} misses {target}"),
        "dodge": (f"{actor} dodges {target}’s shot", f"{actor} slips the shot", f"{target}’s shot hits {actor}"),
        "retreat": (f"{actor} runs from {target}", f"{actor} gets away", f"{actor} cannot get away"),
        "convert": (f"{actor} converts to {attempt.mode} mode", "the Mecha converts", "the conversion jams"),
    }[attempt.action]


@event("storm_mecha.attempt_began")
class AttemptBegan(ConflictCalled):
    battle: str
    index: int

    def apply(self, table: AnyTable) -> None:
        super().apply(table)
        state_of(table).battles[self.battle].attempts[self.index].conflict = self.id

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{self.conflict.stakes}.", "ME4")


@event("storm_mecha.attempt_ended")
class AttemptEnded(InBattle):
    """`why` is given where no Conflict's own cards have said how it went. `dice` are those of a foe's shot."""

    index: int
    success: bool
    why: str = ""
    dice: list[Die] = []
    struck: str = ""
    then: Attempt | None = None

    def apply(self, table: AnyTable) -> None:
        battle = self.at(table)
        attempt = battle.attempts.pop(self.index)
        if self.then:
            battle.attempts.append(self.then)
        if self.struck:
            battle.fighters[self.struck].hits += 1
        if self.success and attempt.action == "retreat":
            battle.fighters[attempt.actor].gone = "got away"

    def tell(self, table: AnyTable) -> Card:
        attempt = self.at(table).attempts[self.index]
        tried, success, failure = _wording(table, attempt)
        if self.dice:
            throws = [Throw("Firepower", self.dice[:1]), Throw("to roll under", self.dice[1:])]
            return Card(f"{tried}, and {'is on target' if self.success else 'misses'}.", "ME4", throws)
        return Card(f"{success if self.success else failure}{self.why}.", "ME4", quiet=not self.why)


def fastest(table: AnyTable, battle: Battle, keys: list[str]) -> str:
    return max(keys, key=lambda key: system_die(table, crew(table, key), SPEED, battle.scene))


def pilot_entrant(battle: Battle, pilot: Crew, aspect: str) -> Entrant:
    """`teamed` is set because in a battle a team is made by the sealed choices, and not asked for afterwards."""
    involved, sheet = battle.fighters[pilot.id].involved, pilot.sheet
    knacks = [k.name for k in sheet.knacks if k.aspect == aspect and (k.name in involved or not k.narrator_only)]
    flaws = [flaw.name for flaw in sheet.flaws if flaw.aspect == aspect and flaw.name in involved]
    return Entrant(pilot.id, pilot.name, 0, player=True, knacks=knacks, flaws=flaws, teamed=True)


def _conflict(table: AnyTable, battle: Battle, attempt: Attempt) -> Conflict:
    """It is always the pilot's Conflict: when a foe dodges or runs, the pilot is the one trying to stop it."""
    stakes, if_won, if_lost = _wording(table, attempt)
    pilot = crew(table, attempt.actor)
    if attempt.action == "fire":
        aspect, against = FIREPOWER, obstacle(options_of(table).fire_die, "the range")
        if_lost = f"the shot at {crew(table, attempt.target).name} misses"
    elif attempt.action == "convert":
        aspect, against = "Pilot", gears(table, pilot)
    else:
        foe = crew(table, attempt.target)
        if battle.fighters[attempt.actor].foe:
            pilot, foe, if_won, if_lost = foe, pilot, if_lost, if_won
        die = 0 if foe.id in table.characters else system_die(table, foe, SPEED, battle.scene)
        aspect, against = SPEED, Entrant(foe.id, foe.name, 1, die=die)
    entrant = pilot_entrant(battle, pilot, aspect)
    entrant.helpers = attempt.helpers
    conflict = Conflict(table.new_id("k"), battle.scene, aspect, stakes, [entrant, against], purpose=BATTLE)
    conflict.if_won, conflict.if_lost, conflict.consequence = if_won, if_lost, "failure"
    return conflict


def _foregone(table: AnyTable, battle: Battle, attempt: Attempt) -> tuple[bool, str] | None:
    """The result and its reason, where there is nothing to roll."""
    needs = {"fire": FIREPOWER, "dodge": SPEED, "retreat": SPEED}.get(attempt.action)
    if battle.fighters[attempt.actor].gone:
        return False, ""
    if needs and not left(table, crew(table, attempt.actor), needs):
        return False, f", with {needs} at zero"
    if attempt.action == "fire" and battle.fighters[attempt.target].gone:
        return False, ", who has left the battle"
    if needs == SPEED and not left(table, crew(table, attempt.target), SPEED):
        return True, f", since {crew(table, attempt.target).name} has no Speed left"
    return None


def attempt_odds(chair: AnyChair, battle: Battle, attempt: Attempt) -> Odds:
    """A tie fails, so it is not shown apart."""
    table, by_foe = chair.table, battle.fighters[attempt.actor].foe
    if foregone := _foregone(table, battle, attempt):
        chance = Fraction(foregone[0])
    elif by_foe and attempt.action == "fire":
        die = system_die(table, crew(table, attempt.actor), FIREPOWER, battle.scene)
        chance = odds.beats(odds.die(die), odds.die(options_of(table).fire_die), high=False).win
    else:
        conflict = _conflict(table, battle, attempt)
        pilots = chances(chair, conflict, conflict.players[0])
        chance = pilots.lose if by_foe else pilots.win
    return Odds(chance, goal=GOALS[attempt.action])


@event("storm_mecha.pursued")
class Pursued(InBattle):
    index: int
    pursuer: str

    def apply(self, table: AnyTable) -> None:
        self.at(table).attempts[self.index].target = self.pursuer

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{crew(table, self.pursuer).name} is the fastest in pursuit.", "ME4", quiet=True)


def begin(turn: AnyTurn, battle: Battle, index: int) -> None:
    table, attempt = turn.table, battle.attempts[index]
    if attempt.action == "retreat":
        if not (enemies := battle.enemies(attempt.actor)):
            turn.emit(AttemptEnded(battle.id, index, success=False))
            return
        turn.emit(Pursued(battle.id, index, fastest(table, battle, enemies)))
    if foregone := _foregone(table, battle, attempt):
        _end(turn, battle, index, *foregone)
    elif attempt.action == "fire" and battle.fighters[attempt.actor].foe:
        sides = system_die(table, crew(table, attempt.actor), FIREPOWER, battle.scene), options_of(table).fire_die
        shot, mark = (Die(each, turn.roll(each)) for each in sides)
        _end(turn, battle, index, shot.face < mark.face, dice=[shot, mark])
    else:
        conflict = _conflict(table, battle, attempt)
        entrant = conflict.players[0]
        turn.emit(AttemptBegan(conflict.id, conflict, battle.id, index))
        # The dice fall at once, unless there is a Flaw that the pilot might cancel first (DU9).
        if not (open_flaws(turn, conflict, entrant) and sources(turn, conflict, entrant)):
            turn.emit(Readied(conflict.id, entrant.key, 0))


def _end(
    turn: AnyTurn, battle: Battle, index: int, success: bool, why: str = "", dice: list[Die] | None = None
) -> None:
    attempt, ended = battle.attempts[index], AttemptEnded(battle.id, index, success, why, dice or [])
    if attempt.action == "fire" and success:
        plan = battle.fighters[attempt.target].plan
        if plan and plan.action == "dodge":
            ended.then = Attempt("dodge", attempt.target, attempt.actor)
        else:
            ended.struck = attempt.target
    elif attempt.action == "dodge" and not success:
        ended.struck = attempt.actor
    turn.emit(ended)
    if attempt.action == "convert" and success:
        convert(turn, crew(turn.table, attempt.actor), attempt.mode)


def settled(turn: AnyTurn, conflict: Conflict, entrant: Entrant) -> None:
    for battle in state_of(turn.table).battles.values():
        for index, attempt in enumerate(battle.attempts):
            if attempt.conflict == conflict.id:
                success = entrant.outcome == ("lose" if battle.fighters[attempt.actor].foe else "win")
                _end(turn, battle, index, success, ", since a tie fails" * (entrant.outcome == "tie"))
                return


def stand_on_ties(turn: AnyTurn, battle: Battle) -> None:
    """A tie stops a foe's dodge or retreat, so the pilot is not kept waiting for a re-roll."""
    for attempt in battle.attempts:
        if attempt.conflict and battle.fighters[attempt.actor].foe:
            conflict = turn.table.state.conflicts[attempt.conflict]
            entrant = conflict.players[0]
            if entrant.result and not entrant.stood and standing(turn.table, conflict, entrant) == "tie":
                turn.emit(Stood(conflict.id, entrant.key))
