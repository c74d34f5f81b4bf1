"""Aspects moving: for a Scene, for good, and by free change."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import Annotated

from rules.common.characters import CharacterRetired
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, characters, label, plain
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed, quoted
from rules.duality.special import special
from rules.duality.state import Chair, Character, Effect, Table, Turn, style_of
from rules.duality.style import on_ladder, step


def levels_now(table: Table, character: Character, aspect: str, scene: str | None, purpose: str = "") -> int:
    effects = character.sheet.effects + table.state.in_scene(scene, character.id).effects
    return sum(effect.levels for effect in effects if effect.aspect == aspect and effect.only in ("", purpose))


def die_now(
    table: Table,
    character: Character,
    aspect: str,
    scene: str | None,
    levels: int = 0,
    base: int = 0,
    purpose: str = "",
) -> int:
    """DU3: every temporary level is summed first, and the sum is held to the ladder once."""
    levels += levels_now(table, character, aspect, scene, purpose)
    return style_of(table).better(aspect, base or character.sheet.dice[aspect], levels)


@event("duality.aspect_shifted")
class AspectShifted(Event):
    character: str
    before: dict[str, int]
    after: dict[str, int]
    why: str
    rule: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.dice.update(self.after)

    def tell(self, table: Table) -> Card:
        moves = [
            f"{aspect} stays at d{die}"
            if die == self.before[aspect]
            else f"{aspect} goes from d{self.before[aspect]} to d{die}"
            for aspect, die in self.after.items()
        ]
        return Card(f"{table.name(self.character)}’s {listed(moves)}, {self.why}.", self.rule)


@event("duality.freely_changed")
class FreelyChanged(AspectShifted):
    def apply(self, table: Table) -> None:
        super().apply(table)
        table.characters[self.character].sheet.has_changed = True


@event("duality.shifted_for_scene")
class ShiftedForScene(Event):
    character: str
    scene: str
    effect: Effect
    before: int
    after: int
    rule: str

    def apply(self, table: Table) -> None:
        table.state.touch(self.scene, self.character).effects.append(self.effect)

    def tell(self, table: Table) -> Card:
        way = "better" if self.effect.levels > 0 else "worse"
        text = (
            f"{table.name(self.character)}’s {self.effect.aspect} is a level {way} for this Scene ({self.effect.why})"
        )
        return Card(f"{text}: d{self.after}{f' for {self.effect.only}' * bool(self.effect.only)}.", self.rule)


@event("duality.condition_set")
class ConditionSet(Event):
    """`condition` follows "is", as in "in a frenzy"."""

    character: str
    scene: str
    condition: str
    rule: str

    def apply(self, table: Table) -> None:
        table.state.touch(self.scene, self.character).conditions.append(self.condition)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} is {self.condition} until the Scene ends.", self.rule)


@event("duality.scene_cleared")
class SceneCleared(Event):
    scene: str

    def apply(self, table: Table) -> None:
        del table.state.scenes[self.scene]

    def tell(self, table: Table) -> Card:
        return Card("The Scene's effects end, and its Knacks are ready again.", "DU22", quiet=True)


def shift_for_scene(turn: Turn, character: Character, effect: Effect, rule: str) -> None:
    before, after = (
        die_now(turn.table, character, effect.aspect, turn.scene.id, n, purpose=effect.only) for n in (0, effect.levels)
    )
    turn.emit(ShiftedForScene(character.id, turn.scene.id, effect, before, after, rule))


def shift_for_good(
    turn: Turn, character: Character, aspect: str, steps: int, why: str, rule: str, whole: bool = False
) -> None:
    """Move an Aspect so many steps bigger. Its twin goes with it if `whole`, or if the Duality never splits (DU2)."""
    style = style_of(turn.table)
    duality = style.duality(aspect)
    before = {
        name: character.sheet.dice[name] for name in (duality.aspects if whole or not duality.splits else [aspect])
    }
    after = {name: step(style.lasting_ladder, die, steps) for name, die in before.items()}
    turn.emit(AspectShifted(character.id, before, after, why, rule))
    beyond = [name for name, die in before.items() if not on_ladder(style.lasting_ladder, die, steps)]
    for name in beyond:
        if (fate := style.fate(name, steps)) and character.status == "approved":
            turn.emit(CharacterRetired(character.id, fate.text, special(turn).fate_rule))
    if aspect in beyond:
        special(turn).beyond_ladder(turn, character, aspect, steps)


def check_lasting(table: Table) -> None:
    if not style_of(table).lasting_shifts:
        raise Refusal("In this style only Experience moves a die for good.", "DU2")


def keep_whole(turn: Turn) -> None:
    """The Narrator corrects a Duality that never splits by its high die, and the low one follows."""
    for duality in style_of(turn.table).dualities:
        for character in () if duality.splits else turn.table.characters.values():
            high, low = (character.sheet.dice[aspect] for aspect in duality.aspects)
            if high != low:
                turn.emit(AspectShifted(character.id, {duality.low: low}, {duality.low: high}, "to match", "DU2"))


class ShiftAspect(Move, tag="shift_aspect"):
    title = "Shift an Aspect"
    rule = "DU2"
    by = "narrator"
    character: Annotated[Id, label("Character")]
    aspect: Annotated[Id, label("Aspect")]
    better: Annotated[bool, label("Better, not worse")] = False
    lasting: Annotated[bool, label("For good, not just this Scene")] = False
    whole: Annotated[bool, label("Move the whole Duality with it (for good)", folded=True)] = False
    reason: Annotated[OptionalLine, label("Why", folded=True)] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        style = style_of(chair.table)
        aspects, outside = style.aspects, chair.table.heroes() if style.lasting_shifts else []
        if cast := chair.cast() if chair.scene_id else outside:
            ask: dict[str, list[Choice] | None] = {"character": characters(cast), "aspect": plain(aspects)}
            whole = ["whole"] * (style.lasting_shifts and any(duality.splits for duality in style.dualities))
            ask |= dict.fromkeys(
                ["better", *whole, "reason", *["lasting"] * (style.lasting_shifts and bool(chair.scene_id))]
            )
            note = f"Make it a level worse, or better{'' if chair.scene_id else ', for good'}."
            yield Offer(cls(cast[0].id, aspects[0], lasting=not chair.scene_id), ask=ask, note=note)

    def play(self, turn: Turn) -> None:
        levels = 1 if self.better else -1
        steps = style_of(turn.table).bigger(self.aspect, levels)
        if self.lasting or self.whole:
            check_lasting(turn.table)
            why = f"for good{':' if self.reason else ''}{quoted(self.reason)}"
            shift_for_good(turn, turn.character(self.character), self.aspect, steps, why, self.rule, self.whole)
        else:
            effect = Effect(self.aspect, levels, self.reason or "the Narrator’s ruling")
            shift_for_scene(turn, turn.present(self.character), effect, self.rule)


class FreeChange(Move, tag="free_change"):
    title = "Change a Duality before the game"
    rule = "DU16"
    shelf = "sheet"
    heading = "Change your die before the game"
    character: Id
    aspect: Id
    bigger: bool
    alone: bool = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        style = style_of(chair.table)
        for hero in chair.mine() if style.free_change else ():
            cls._check_time(chair, hero)
            for aspect, alone, bigger in product(style.aspects, (False, True), (True, False)):
                move = cls(hero.id, aspect, bigger, alone)
                if alone or style.is_high(aspect):
                    with suppress(Refusal):
                        dice = listed(f"{name} d{die}" for name, die in move._after(chair, hero).items())
                        note = f"You have one before your first roll of each game. {style.duality(aspect).trade_off}"
                        yield Offer(move, f"Free change: {hero.name} to {dice}", note=note)

    @staticmethod
    def _check_time(chair: Chair, hero: Character) -> None:
        chair.require(not hero.sheet.has_rolled, "DU16", f"{hero.name} has rolled, so this game has begun.")
        chair.require(not hero.sheet.has_changed, "DU16", f"{hero.name} has had this game's free change.")

    def _after(self, chair: Chair, hero: Character) -> dict[str, int]:
        style, dice, steps = style_of(chair.table), hero.sheet.dice, 1 if self.bigger else -1
        duality = style.duality(self.aspect)
        moved = [self.aspect] if self.alone else duality.aspects
        if not all(on_ladder(style.lasting_ladder, dice[aspect], steps) for aspect in moved):
            raise Refusal("That is past the end of the ladder.", "DU1")
        after = {aspect: step(style.ladder, dice[aspect], steps) for aspect in moved}
        was, now = (
            abs(style.ladder.index(held[duality.high]) - style.ladder.index(held[duality.low]))
            for held in (dice, dice | after)
        )
        # A Duality already split wider by the story may keep its gap or close it.
        allowed = max(was, hero.sheet.gap if duality.splits else 0)
        chair.require(now <= allowed, "DU19", f"{hero.name}’s Aspects may be at most {allowed} levels apart.")
        return after

    def play(self, turn: Turn) -> None:
        hero = turn.own(self.character)
        turn.require(style_of(turn.table).free_change, "DU16", "This style has no free change.")
        self._check_time(turn, hero)
        after = self._after(turn, hero)
        before = {aspect: hero.sheet.dice[aspect] for aspect in after}
        turn.emit(FreelyChanged(hero.id, before, after, "as a free change", self.rule))
