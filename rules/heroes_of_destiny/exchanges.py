"""Starting an exchange, and each hero's declaration and roll (HD4, HD8)."""

from collections.abc import Iterator
from typing import Annotated, Any

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Ids, OptionalLine, between, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed
from rules.heroes_of_destiny.opponents import health_left, opponents_standing
from rules.heroes_of_destiny.pool import Dice, heroes_standing, in_pool
from rules.heroes_of_destiny.rolling import PoolRolled, RollPool
from rules.heroes_of_destiny.state import Chair, Character, Exchange, Part, Table, Task, Turn

EVERYONE, NOBODY = "everyone", "nobody"
LONGEST_RUN = 5
Run = Annotated[
    int,
    between(1, LONGEST_RUN),
    label("Exchanges in a row", "In each, every hero rolls once. They follow without you, while both sides stand."),
]


def open_exchange(table: Table, scene: str) -> Exchange:
    if (exchange := table.state.scenes[scene].exchange) is None:
        raise Refusal("No exchange is under way in this Scene.", "HD8")
    return exchange


def fighters(table: Table, exchange: Exchange) -> list[Character]:
    """Its heroes, less any who have since left the Scene."""
    return [c for c in table.cast(exchange.scene) if c.id in exchange.parts]


def attackers(table: Table, scene: str, hero: Character) -> list[Character]:
    attacks = table.state.scenes[scene].attacks
    return [c for c in opponents_standing(table, scene) if attacks.get(c.id) in (hero.id, EVERYONE)]


def asked(chair: Chair) -> tuple[Character, Part]:
    hero = chair.asked
    return hero, open_exchange(chair.table, chair.scene.id).parts[hero.id]


def to_hand(chair: Chair) -> Dice:
    hero, part = asked(chair)
    return Dice(hero.sheet.hope, hero.sheet.destiny) if part.berserk else in_pool(chair.table, chair.scene.id, hero)


def last_used(chair: Chair) -> dict[str, Any]:
    """The talent and training that the hero brought to the last exchange, if the sheet still has them."""
    hero = chair.asked
    here = chair.table.state.in_scene(chair.scene.id, hero.id)
    used = [("talent", here.talent, hero.sheet.talents), ("training", here.training, hero.sheet.trainings)]
    return {field: name for field, name, traits in used if any(trait.name == name for trait in traits)}


def incoming(chair: Chair) -> int:
    """The successes that would block every attack on the hero."""
    return sum(opponent.sheet.attack for opponent in attackers(chair.table, chair.scene.id, chair.asked))


def safe_target(chair: Chair) -> list[Character]:
    """One opponent that cannot punish a miss, if there is any: an attacker for choice, then the easiest to hit."""
    table, scene = chair.table, chair.scene.id
    attacking = attackers(table, scene, asked(chair)[0])
    safe = [c for c in opponents_standing(table, scene) if all(a.trigger != "miss" for a in c.sheet.abilities)]
    return sorted(safe, key=lambda opponent: (opponent not in attacking, opponent.sheet.defence))[:1]


def whom(table: Table, target: str) -> str:
    return {EVERYONE: "every hero", NOBODY: "nobody"}.get(target) or table.name(target)


@event("heroes_of_destiny.exchange_began")
class ExchangeBegan(Event):
    id: str
    scene: str
    number: int
    heroes: list[str]
    attacks: dict[str, str]
    to_follow: int

    def apply(self, table: Table) -> None:
        stage = table.state.scenes[self.scene]
        parts = {hero: Part(stage.cast[hero].berserk) for hero in self.heroes}
        for hero in self.heroes:
            stage.cast[hero].berserk = False
        stage.exchange = Exchange(self.id, self.scene, parts, self.to_follow)
        stage.exchanges, stage.attacks = self.number, self.attacks

    def tell(self, table: Table) -> Card:
        attacks = listed(f"{table.name(id)} attacks {whom(table, target)}" for id, target in self.attacks.items())
        return Card(f"Exchange {self.number} begins: {attacks}.", "HD8")


def usual_attacks(table: Table, scene: str) -> dict[str, str]:
    """Opponents keep their targets. One that needs a new target takes the hero who is least beset."""
    heroes, last = [hero.id for hero in heroes_standing(table, scene)], table.state.scenes[scene].attacks
    opponents = [opponent.id for opponent in opponents_standing(table, scene)]
    attacks = {id: last[id] for id in opponents if last.get(id) in (*heroes, EVERYONE, NOBODY)}
    for id in opponents:
        attacks.setdefault(id, min(heroes, key=list(attacks.values()).count))
    return {id: attacks[id] for id in opponents}


def can_fight(table: Table, scene: str) -> bool:
    return bool(heroes_standing(table, scene) and opponents_standing(table, scene)) and not table.winding_down(scene)


def begin(turn: Turn, scene: str, attacks: dict[str, str], to_follow: int) -> None:
    table = turn.table
    heroes, number = [hero.id for hero in heroes_standing(table, scene)], table.state.scenes[scene].exchanges + 1
    turn.emit(ExchangeBegan(table.new_id("x"), scene, number, heroes, usual_attacks(table, scene) | attacks, to_follow))


class StartExchange(Move, tag="start_exchange"):
    title = "Start an exchange of blows"
    rule = "HD8"
    by = "narrator"
    shelf = "common"
    in_scene = True
    attacks: Annotated[dict[Id, Id], label("Whom each opponent attacks")] = {}
    run: Run = 1

    @classmethod
    def check(cls, chair: Chair) -> None:
        if chair.table.state.scenes[chair.scene.id].exchange:
            raise Refusal("An exchange is under way. It resolves when the last hero is in.", cls.rule)
        if not can_fight(chair.table, chair.scene.id):
            raise Refusal("It takes an open Scene with a hero and an opponent who are still standing.", cls.rule)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, scene = chair.table, chair.scene.id
        if not opponents_standing(table, scene):
            return
        cls.check(chair)
        targets = [*characters(heroes_standing(table, scene)), Choice(EVERYONE, "Every hero"), Choice(NOBODY, "Nobody")]
        ask = {"attacks": characters(opponents_standing(table, scene)), "attacks.value": targets, "run": None}
        fought = table.state.scenes[scene].exchanges
        yield Offer(cls(usual_attacks(table, scene)), f"Start exchange {fought + 1}" if fought else "", ask)

    def play(self, turn: Turn) -> None:
        self.check(turn)
        table, scene = turn.table, turn.scene.id
        if not set(self.attacks) <= {opponent.id for opponent in opponents_standing(table, scene)}:
            raise Refusal("Only opponents who are standing in this Scene attack.", self.rule)
        if not set(self.attacks.values()) <= {EVERYONE, NOBODY, *(hero.id for hero in heroes_standing(table, scene))}:
            raise Refusal("An opponent attacks a hero who is standing in this Scene, every hero, or nobody.", self.rule)
        begin(turn, scene, self.attacks, self.run - 1)


@event("heroes_of_destiny.exchange_rolled")
class ExchangeRolled(PoolRolled):
    targets: list[str]
    task: Task | None

    def apply(self, table: Table) -> None:
        super().apply(table)
        part = open_exchange(table, self.scene).parts[self.character]
        part.successes, part.targets, part.task = self.roll.fall.successes, self.targets, self.task
        here = table.state.scenes[self.scene].cast[self.character]
        here.talent, here.training = self.roll.talent, self.roll.training

    def tell(self, table: Table) -> Card:
        aims = [f"to attack {listed(map(table.name, self.targets))}"] if self.targets else []
        aims += [f"for “{self.task.name}”"] if self.task else []
        return self.card(table, listed(aims or ["to stand their ground"]))


def as_target(table: Table, scene: str, opponent: Character) -> Choice:
    left = health_left(table, scene, opponent)
    return Choice(opponent.id, f"{opponent.name} (defence {opponent.sheet.defence}, health {left})")


class Declare(RollPool, tag="declare"):
    title = "Declare and roll"
    answers = ("exchange",)
    targets: Annotated[Ids, label("Attack", "It is made however the dice fall. Tick none if you only defend.")] = []
    action: Annotated[OptionalLine, label("Also attempt something else", folded=True)] = ""
    action_target: Annotated[int, between(1, 20), label("Successes that it needs", folded=True)] = 2

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, scene, hero = chair.table, chair.scene.id, chair.asked
        opponents = opponents_standing(table, scene)
        nearest = attackers(table, scene, hero)[:1] or safe_target(chair)
        targets = [as_target(table, scene, opponent) for opponent in opponents]
        ask = {"targets": targets, **cls.ask(hero, to_hand(chair)), "action": None, "action_target": None}
        note = "Each 5 or more is a success. After the roll you share them between attack and defence."
        yield Offer(cls([opponent.id for opponent in nearest], **last_used(chair)), ask=ask, note=note)

    def opponents(self, chair: Chair) -> list[Character]:
        standing = {opponent.id: opponent for opponent in opponents_standing(chair.table, chair.scene.id)}
        if not set(self.targets) <= set(standing):
            raise Refusal("Attack only opponents who are standing in this Scene.", "HD8")
        return [standing[id] for id in dict.fromkeys(self.targets)]

    def weigh(self, chair: Chair) -> list[str]:
        part = asked(chair)[1]
        guard = 0 if part.berserk else incoming(chair)
        goals = [("block every attack on you", guard)] if guard else []
        for opponent in self.opponents(chair):
            defence = opponent.sheet.defence
            goals += [
                (f"avoid {opponent.name}’s {ability.name}", defence - max(1, ability.margin) + 1)
                for ability in opponent.sheet.abilities
                if ability.trigger == "miss" and ability.margin <= defence
            ]
            goals.append((f"wound {opponent.name}", defence + 1))
            if guard:
                goals.append((f"wound {opponent.name} and block every attack too", defence + 1 + guard))
        if self.action:
            goals.append((f"succeed at “{self.action}”", self.action_target))
        berserk = [f"You are berserk: no recovery, and no defence against {incoming(chair)} damage."] * part.berserk
        return self.prospects(chair, to_hand(chair), goals) + berserk

    def play(self, turn: Turn) -> None:
        targets = [opponent.id for opponent in self.opponents(turn)]
        task = Task(self.action, self.action_target) if self.action else None
        roll = self.roll(turn, to_hand(turn))
        turn.emit(ExchangeRolled(turn.scene.id, turn.asked.id, roll, targets, task))
