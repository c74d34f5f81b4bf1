"""What a hero's shares bring, and the end of an exchange (HD8 to HD19).

Opponents never roll, so a hero's outcome is known as soon as their successes are shared. The sharing form previews
the very events that the exchange will record.
"""

from dataclasses import dataclass, field

from rules.core.events import Card, Event, event
from rules.core.words import listed
from rules.heroes_of_destiny import exchanges
from rules.heroes_of_destiny.checks import TaskTried
from rules.heroes_of_destiny.damage import DamageTaken, HeroOut, dice_lost, recover
from rules.heroes_of_destiny.dreams import dream_at_stake, in_peril
from rules.heroes_of_destiny.opponents import (
    AbilityFired,
    OpponentFell,
    call_for_aid,
    fired,
    health_left,
    may_call,
    opponents_standing,
)
from rules.heroes_of_destiny.pool import Dice, in_pool, knocked_out
from rules.heroes_of_destiny.potencies import FLASHING_BLADES, PAIN_RAGE, WILD_AGGRESSION, PotencyUsed, WentBerserk
from rules.heroes_of_destiny.state import Character, Dream, Exchange, Part, Shares, Table, Trigger, Turn

RULES = {FLASHING_BLADES: "HD13", PAIN_RAGE: "HD14", WILD_AGGRESSION: "HD15"}


@event("heroes_of_destiny.attacked")
class Attacked(Event):
    scene: str
    hero: str
    opponent: str
    successes: int
    defence: int
    damage: int
    potencies: list[str]

    def apply(self, table: Table) -> None:
        table.state.scenes[self.scene].cast[self.opponent].wounds += self.damage

    def tell(self, table: Table) -> Card:
        margin, helped = self.successes - self.defence, f" with {listed(self.potencies)}" * bool(self.potencies)
        result = f"misses by {-margin}" if margin < 0 else f"hits{helped} for {self.damage or 'no'} damage"
        who, whom = table.name(self.hero), table.name(self.opponent)
        rule = RULES[self.potencies[0]] if self.potencies else "HD8"
        return Card(f"{who} attacks {whom}, {self.successes} against a defence of {self.defence}, and {result}.", rule)


@event("heroes_of_destiny.defended")
class Defended(Event):
    hero: str
    opponent: str
    successes: int
    attack: int
    damage: int
    ability: str = ""  # That gave the opponent this attack for free.

    def tell(self, table: Table) -> Card:
        who, whom = table.name(self.opponent), table.name(self.hero)
        blow = f"uses {self.ability} for a free attack on" if self.ability else "attacks"
        result = f"deals {self.damage} damage" if self.damage else "is blocked"
        text = f"{who} {blow} {whom}, {self.attack} against a defence of {self.successes}, and {result}."
        return Card(text, "HD19" if self.ability else "HD8")


@event("heroes_of_destiny.exchange_ended")
class ExchangeEnded(Event):
    scene: str

    def apply(self, table: Table) -> None:
        table.state.scenes[self.scene].exchange = None

    def tell(self, table: Table) -> Card:
        return Card(f"Exchange {table.state.scenes[self.scene].exchanges} is over.", "HD8")


@dataclass
class Outcome:
    """One hero's end of an exchange, worked out before any of it has happened."""

    table: Table
    scene: str
    hero: Character
    part: Part
    shares: Shares
    events: list[Event] = field(default_factory=list)
    callers: list[Character] = field(default_factory=list)
    out: Dice = field(init=False)

    def __post_init__(self) -> None:
        hero, shares = self.hero, self.shares
        self.out = knocked_out(self.table, self.scene, hero)
        self.events += [PotencyUsed(hero.id, name, tier.effect) for name, tier in shares.tiers.items()]
        for opponent in opponents_standing(self.table, self.scene):
            if opponent.id in self.part.targets:
                self._attack(opponent)
        if self.part.task:
            self.events.append(TaskTried(hero.id, self.part.task, shares.task))
        for opponent in exchanges.attackers(self.table, self.scene, hero):
            if shortfall := self._defend(opponent):
                self._set_off(opponent, "wound", shortfall)
        self._absorb(sum(blow.damage for blow in self.events if isinstance(blow, Defended)))
        if shares.berserker:
            self.events.append(WentBerserk(self.scene, hero.id))

    @property
    def recovers(self) -> bool:
        if self.part.berserk or self.shares.wild_aggression:
            return False
        return bool(self.shares.recovery) or in_peril(self.table, self.scene, self.hero)

    @property
    def dream(self) -> Dream | None:
        return dream_at_stake(self.table, self.scene, self.hero, self.shares.dream)

    def _attack(self, opponent: Character) -> None:
        shares, defence = self.shares, opponent.sheet.defence
        spent = shares.attack.get(opponent.id, 0)
        margin = spent - defence
        extras = [
            (FLASHING_BLADES, shares.flashing_blades, margin),
            (WILD_AGGRESSION, shares.wild_aggression, margin * self.table.options.wild_repeats),
            (PAIN_RAGE, shares.pain_rage, self.out.size),
        ]
        added = {name: extra for name, target, extra in extras if target == opponent.id and margin >= 0}
        damage = max(0, margin) + sum(added.values())
        self.events.append(Attacked(self.scene, self.hero.id, opponent.id, spent, defence, damage, list(added)))
        self._set_off(opponent, "miss" if margin < 0 else "hit", abs(margin))

    def _defend(self, opponent: Character, ability: str = "") -> int:
        spent, attack = self.shares.defence.get(opponent.id, 0), opponent.sheet.attack
        shortfall = max(0, attack - spent)
        self.events.append(Defended(self.hero.id, opponent.id, spent, attack, shortfall, ability))
        return shortfall

    def _set_off(self, opponent: Character, trigger: Trigger, margin: int) -> None:
        for ability in fired(opponent, trigger, margin):
            if ability.effect == "call_for_aid":
                if not may_call(self.table, self.scene, opponent):
                    continue
                self.callers.append(opponent)
            if ability.text:
                self.events.append(AbilityFired(opponent.id, self.hero.id, ability.name, ability.text))
            if ability.effect == "free_attack":
                self._defend(opponent, ability.name)

    def _absorb(self, damage: int) -> None:
        if damage:
            steeled = Dice(self.shares.steel_hope, self.shares.steel_destiny)
            lost = dice_lost(damage, in_pool(self.table, self.scene, self.hero), steeled, self.shares.lose_destiny)
            self.out = Dice(self.out.hope + lost.hope, self.out.destiny + lost.destiny)
            self.events.append(DamageTaken(self.scene, self.hero.id, self.out, damage, lost, bool(steeled.size)))


def resolve(turn: Turn, exchange: Exchange) -> None:
    """Once the last hero is in. All act at once, so an opponent that falls still lands its blows."""
    table, scene = turn.table, exchange.scene
    parts = [(hero, exchange.parts[hero.id]) for hero in exchanges.fighters(table, exchange)]
    if any(part.shares is None for _, part in parts):
        return
    standing = opponents_standing(table, scene)
    outcomes = [Outcome(table, scene, hero, part, part.shares) for hero, part in parts if part.shares]
    for outcome in outcomes:
        for happened in outcome.events:
            turn.emit(happened)
    for opponent in standing:
        if not health_left(table, scene, opponent):
            turn.emit(OpponentFell(opponent.id))
    for outcome in outcomes:
        for caller in outcome.callers:
            call_for_aid(turn, scene, caller)
        if outcome.recovers:
            recover(turn, scene, outcome.hero, outcome.dream)
        if not in_pool(table, scene, outcome.hero).size:
            turn.emit(HeroOut(outcome.hero.id))
    turn.emit(ExchangeEnded(scene))
    if exchange.to_follow and exchanges.can_fight(table, scene):
        exchanges.begin(turn, scene, {}, exchange.to_follow - 1)
