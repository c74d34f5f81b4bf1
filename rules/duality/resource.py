"""What buys a better roll: Resource, Knacks and the Narrator's rewards."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, characters, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.duality.aspects import die_now, shift_for_scene
from rules.duality.special import special
from rules.duality.state import Chair, Character, Conflict, Effect, Entrant, Table, Turn, style_of


class Source(Struct):
    """Where a re-roll comes from. Re-rolls from all sources add up (DU8)."""

    kind: Literal["knack", "reward", "resource"]
    name: str
    price: int = 0

    @property
    def key(self) -> str:
        return self.name if self.kind == "knack" else f"#{self.kind}"

    @property
    def cost(self) -> str:
        return f"{self.price} {self.name}" if self.price else "free"

    @property
    def to_reroll(self) -> str:
        return "Buy a re-roll" if self.price else f"Re-roll with {self.name}"

    def to_cancel(self, flaw: str) -> str:
        return f"Pay to cancel {flaw}" if self.price else f"Cancel {flaw} with {self.name}"

    def __str__(self) -> str:
        return self.cost if self.price else self.name

    def use(self, table: Table, conflict: Conflict, character: str) -> None:
        here = table.state.touch(conflict.scene, character)
        if self.kind == "knack":
            here.knacks_used.append(self.name)
        here.reward_rerolls -= self.kind == "reward"
        table.characters[character].sheet.resource -= self.price
        conflict.entrant(character).spent += self.price


def sources(chair: Chair, conflict: Conflict, entrant: Entrant) -> list[Source]:
    """The re-rolls that this hero could have now, the free ones first."""
    table, resource = chair.table, style_of(chair.table).resource
    here = table.state.in_scene(conflict.scene, entrant.key)
    found = [Source("knack", name) for name in entrant.knacks if chair.allows(name not in here.knacks_used, "DU8")]
    if here.reward_rerolls:
        found.append(Source("reward", "the Narrator’s reward"))
    helps = special(chair).resource_purpose in ("", conflict.purpose)
    if helps and 0 < resource.reroll_price <= table.characters[entrant.key].sheet.resource:
        found.append(Source("resource", resource.name, resource.reroll_price))
    return found


def chosen_source(chair: Chair, conflict: Conflict, entrant: Entrant, key: str) -> Source:
    """`key` is a Knack's name, "#reward" or "#resource"."""
    used = chair.table.state.in_scene(conflict.scene, entrant.key).knacks_used
    chair.require(key not in used, "DU8", f"{key} has had its re-roll in this Scene.")
    for source in sources(chair, conflict, entrant):
        if source.key == key:
            return source
    if key == "#resource":
        raise Refusal(f"{entrant.name} cannot buy a re-roll with {style_of(chair.table).resource.name} now.", "DU13")
    raise Refusal(f"{entrant.name} has no such re-roll in this Conflict.", "DU8")


@event("duality.resource_changed")
class ResourceChanged(Event):
    character: str
    before: int
    after: int
    why: str
    rule: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.resource = self.after

    def tell(self, table: Table) -> Card:
        change = f"{'spends' if self.after < self.before else 'gains'} {abs(self.after - self.before)}"
        name = style_of(table).resource.name
        return Card(f"{table.name(self.character)} {change} {name} {self.why}, and has {self.after}.", self.rule)


def change_resource(turn: Turn, hero: Character, by: int, why: str, rule: str) -> None:
    turn.emit(ResourceChanged(hero.id, hero.sheet.resource, hero.sheet.resource + by, why, rule))


class BuyLevel(Move, tag="buy_level"):
    title = "Buy a level for the Scene"
    heading = "Buy a better die for the Scene"
    rule = "DU13"
    in_scene = True
    character: Id
    aspect: Id

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        style = style_of(chair.table)
        only, refusals = special(chair).resource_purpose, []
        for hero in chair.mine_present() if style.resource.level_price else ():
            for aspect in filter(style.sells_level, style.aspects):
                try:
                    die = cls(hero.id, aspect).bought(chair, hero)
                except Refusal as refusal:
                    refusals.append(refusal)
                    continue
                cost = f"{style.resource.level_price} {style.resource.name}"
                when = f"for {only} in this Scene" if only else "for this Scene"
                yield Offer(cls(hero.id, aspect), f"Make {hero.name}’s {aspect} d{die} {when}", cost=cost)
        if refusals:
            raise refusals[0]

    def bought(self, chair: Chair, hero: Character) -> int:
        """The die that it would give."""
        table, resource, scene = chair.table, style_of(chair.table).resource, chair.scene.id
        style_of(table).duality(self.aspect)
        if not style_of(table).sells_level(self.aspect) or resource.level_price > hero.sheet.resource:
            raise Refusal(f"{hero.name} cannot buy a level with {resource.name} now.", self.rule)
        again = table.state.in_scene(scene, hero.id).has(self.aspect, resource.name)
        chair.require(not again, self.rule, f"{resource.name} buys one level of {self.aspect} in a Scene, no more.")
        return die_now(table, hero, self.aspect, scene, 1, purpose=special(chair).resource_purpose)

    def buy(self, turn: Turn) -> None:
        hero, resource = turn.own(self.character), style_of(turn.table).resource
        self.bought(turn, hero)
        change_resource(turn, hero, -resource.level_price, f"on {self.aspect}", self.rule)
        shift_for_scene(turn, hero, Effect(self.aspect, 1, resource.name, special(turn).resource_purpose), self.rule)

    def play(self, turn: Turn) -> None:
        turn.present(self.character)
        self.buy(turn)


@event("duality.rewarded")
class Rewarded(Event):
    character: str
    scene: str
    reroll: bool
    reason: str

    def apply(self, table: Table) -> None:
        here = table.state.touch(self.scene, self.character)
        here.reward_rerolls += self.reroll
        here.reward_levels += not self.reroll

    def tell(self, table: Table) -> Card:
        prize = "a re-roll" if self.reroll else "a level on their next roll"
        return Card(f"The Narrator rewards {table.name(self.character)} with {prize}.{quoted(self.reason)}", "DU11")


class Reward(Move, tag="reward"):
    title = "Reward good play"
    rule = "DU11"
    by = "narrator"
    in_scene = True
    character: Annotated[Id, label("Hero")]
    prize: Annotated[Literal["level", "reroll"], label("With")] = "level"
    reason: Annotated[OptionalLine, label("For")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if heroes := [c for c in chair.cast() if not c.is_antagonist]:
            prizes = [Choice("level", "One level better, for one roll"), Choice("reroll", "A re-roll")]
            yield Offer(cls(heroes[0].id), ask={"character": characters(heroes), "prize": prizes, "reason": None})

    def play(self, turn: Turn) -> None:
        hero = turn.present(self.character)
        if hero.is_antagonist:
            raise Refusal("Rewards are for the players' characters.", self.rule)
        turn.emit(Rewarded(hero.id, turn.scene.id, self.prize == "reroll", self.reason))
