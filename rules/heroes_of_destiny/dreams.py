"""Dreams in danger, damaged and mended (HD11, HD12)."""

from collections.abc import Callable, Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, between, label
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import quoted
from rules.heroes_of_destiny.rolling import named
from rules.heroes_of_destiny.state import STARTING_HOPE, Chair, Character, Dream, Table, Threat, Turn

THREATS: dict[Threat, str] = {"danger": "in danger", "peril": "directly in peril", "safe": "safe again"}


def in_peril(table: Table, scene: str, hero: Character) -> bool:
    return "peril" in table.state.in_scene(scene, hero.id).threats.values()


def dream_at_stake(table: Table, scene: str, hero: Character, defended: int | None) -> Dream | None:
    """The best of the Dream that the hero defends and those that the Narrator has put in danger."""
    threats = table.state.in_scene(scene, hero.id).threats
    at_stake = [dream for i, dream in enumerate(hero.sheet.dreams) if i == defended or i in threats]
    return max(at_stake, key=lambda dream: dream.now, default=None)


@event("heroes_of_destiny.dream_threatened")
class DreamThreatened(Event):
    scene: str
    character: str
    dream: int
    threat: Threat

    def apply(self, table: Table) -> None:
        threats = table.state.scenes[self.scene].cast[self.character].threats
        if self.threat == "safe":
            threats.pop(self.dream, None)
        else:
            threats[self.dream] = self.threat

    def tell(self, table: Table) -> Card:
        hero = table.characters[self.character]
        free = ", so recovery is free" if self.threat == "peril" else ""
        return Card(
            f"{hero.name}’s Dream “{hero.sheet.dreams[self.dream].name}” is {THREATS[self.threat]}{free}.", "HD11"
        )


@event("heroes_of_destiny.dream_damage_set")
class DreamDamageSet(Event):
    character: str
    dream: int
    damage: int
    why: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.dreams[self.dream].damage = self.damage

    def tell(self, table: Table) -> Card:
        hero = table.characters[self.character]
        dream = hero.sheet.dreams[self.dream]
        change = "damaged" if self.damage > dream.damage else "mended"
        now = max(0, dream.rating - self.damage)
        return Card(f"{hero.name}’s Dream “{dream.name}” is {change}, and counts as {now}.{quoted(self.why)}", "HD12")


class _OnDream(Move):
    by = "narrator"
    dream: Annotated[Id, label("Dream")]  # The hero's id, a colon, and the Dream's name.

    @staticmethod
    def choices(chair: Chair, fits: Callable[[Dream], int]) -> list[Choice]:
        return [
            Choice(f"{hero.id}:{dream.name}", f"{hero.name}: {dream.name} ({dream.now})")
            for hero in (chair.cast() if chair.scene_id else chair.table.heroes())
            for dream in hero.sheet.dreams
            if fits(dream)
        ]

    def chosen(self, chair: Chair) -> tuple[Character, Dream, int]:
        id, _, name = self.dream.partition(":")
        hero = chair.character(id)
        dream = named(hero.sheet.dreams, name, "a Dream", self.rule)
        return hero, dream, hero.sheet.dreams.index(dream)


class ThreatenDream(_OnDream, tag="threaten_dream"):
    title = "Put a Dream in danger"
    rule = "HD11"
    in_scene = True
    threat: Annotated[Threat, label("In this Scene it is")] = "danger"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if dreams := cls.choices(chair, lambda dream: True):
            threats = [Choice(threat, words.capitalize()) for threat, words in THREATS.items()]
            note = "In danger, it lets dice recover on a 4. Directly in peril, it also makes recovery free."
            yield Offer(cls(str(dreams[0].value)), ask={"dream": dreams, "threat": threats}, note=note)

    def play(self, turn: Turn) -> None:
        hero, _, place = self.chosen(turn)
        turn.emit(DreamThreatened(turn.scene.id, turn.present(hero.id).id, place, self.threat))


class _Strain(_OnDream):
    rule = "HD12"
    points: Annotated[int, between(1, STARTING_HOPE), label("By how much")] = 1
    why: Annotated[OptionalLine, label("What happened?")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if dreams := cls.choices(chair, cls.room):
            yield Offer(cls(str(dreams[0].value)), ask={"dream": dreams, "points": None, "why": None})

    @staticmethod
    def room(dream: Dream) -> int:
        """How far the Dream can move this way."""
        raise NotImplementedError


class DamageDream(_Strain, tag="damage_dream"):
    title = "Damage a Dream for a time"

    @staticmethod
    def room(dream: Dream) -> int:
        return dream.now

    def play(self, turn: Turn) -> None:
        hero, dream, place = self.chosen(turn)
        if not dream.now:
            raise Refusal(f"“{dream.name}” counts as 0 already.", self.rule)
        turn.emit(DreamDamageSet(hero.id, place, dream.damage + min(self.points, dream.now), self.why))


class MendDream(_Strain, tag="mend_dream"):
    title = "Mend a Dream"

    @staticmethod
    def room(dream: Dream) -> int:
        return dream.damage

    def play(self, turn: Turn) -> None:
        hero, dream, place = self.chosen(turn)
        if not dream.damage:
            raise Refusal(f"“{dream.name}” is not damaged.", self.rule)
        damage = max(0, min(dream.damage, dream.rating) - self.points)
        turn.emit(DreamDamageSet(hero.id, place, damage, self.why))
