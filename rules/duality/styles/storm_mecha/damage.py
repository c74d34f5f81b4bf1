"""Placing hits, patching one with Luck, and being destroyed (ME2, ME5, ME6)."""

from collections.abc import Iterator

from rules.common.characters import CharacterRetired
from rules.core.events import Card, event
from rules.core.fields import Id
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import counted, listed
from rules.duality.calling import ConflictCalled, obstacle
from rules.duality.resource import change_resource
from rules.duality.state import Conflict, Entrant
from rules.duality.styles.storm_mecha.attempts import pilot_entrant
from rules.duality.styles.storm_mecha.machines import (
    described,
    die_after,
    hull,
    left,
    mark_damage,
    share_out,
    shown,
)
from rules.duality.styles.storm_mecha.state import (
    FIREPOWER,
    SPEED,
    SYSTEMS,
    Battle,
    Crew,
    InBattle,
    battle_of,
    crew,
    machine,
    options_of,
    state_of,
)

SURVIVAL = "survival"
PATCH_PRICE = 1
NEEDED_TO = {SPEED: "Dodge or Retreat", FIREPOWER: "Fire"}


@event("storm_mecha.damaged")
class Damaged(InBattle):
    """`dice` holds what each Aspect that was hit has become in this Scene, with 0 for zero."""

    fighter: str
    hits: int
    damage: dict[str, int]
    dice: dict[str, int]
    destroyed: bool

    def apply(self, table: AnyTable) -> None:
        mark_damage(crew(table, self.fighter), self.damage)
        fighter = self.at(table).fighters[self.fighter]
        fighter.hits, fighter.volleys = 0, fighter.volleys + 1
        if self.destroyed:
            fighter.gone = "destroyed"

    def tell(self, table: AnyTable) -> Card:
        whose = crew(table, self.fighter).name + "’s Mecha" * (not self.at(table).fighters[self.fighter].foe)
        text = f"{whose} takes {counted(self.hits, 'hit')}"
        if self.destroyed:
            return Card(f"{text}, and is destroyed.", "ME6")
        return Card(f"{text}, leaving {described(self.dice)}.", "ME5")


def _splits(table: AnyTable, character: Crew, hits: int) -> range:
    """The numbers of these hits that could go on Speed."""
    return range(max(0, hits - left(table, character, FIREPOWER)), min(hits, left(table, character, SPEED)) + 1)


def _damaged(table: AnyTable, battle: Battle, key: str, on_speed: int) -> Damaged:
    character, hits = crew(table, key), battle.fighters[key].hits
    destroyed = hits >= hull(table, character)
    placed = {SPEED: on_speed, FIREPOWER: hits - on_speed}
    if destroyed:
        placed = {aspect: left(table, character, aspect) for aspect in SYSTEMS}
    damage = {aspect: machine(character).damage[aspect] + placed[aspect] for aspect in SYSTEMS}
    dice = {aspect: die_after(table, character, aspect, battle.scene, n) for aspect, n in placed.items() if n}
    return Damaged(battle.id, key, hits, damage, dice, destroyed)


def place_forced(turn: AnyTurn, battle: Battle) -> bool:
    """Place one fighter's hits where they leave no choice."""
    table = turn.table
    for key, fighter in battle.fighters.items():
        character = crew(table, key)
        splits = _splits(table, character, fighter.hits)
        if fighter.hits and (fighter.hits >= hull(table, character) or len(splits) == 1):
            turn.emit(damaged := _damaged(table, battle, key, splits.start))
            if damaged.destroyed and not fighter.foe and character.in_play:
                _call_survival(turn, battle, character)
            return True
    return False


def _call_survival(turn: AnyTurn, battle: Battle, pilot: Crew) -> None:
    """Unlike the battle's other rolls this one waits for the pilot, who may want to spend Luck first."""
    entrants = [pilot_entrant(battle, pilot, "Angst"), obstacle(options_of(turn.table).survival_die, "the wreck")]
    conflict = Conflict(turn.table.new_id("k"), battle.scene, "Angst", "Get out of the wreck alive", entrants)
    conflict.consequence, conflict.purpose = "failure", SURVIVAL
    turn.emit(ConflictCalled(conflict.id, conflict))


def survival_settled(turn: AnyTurn, entrant: Entrant) -> None:
    if entrant.outcome == "lose" and turn.table.characters[entrant.key].in_play:
        turn.emit(CharacterRetired(entrant.key, "dies in the wreck", "ME6"))


def decisions(table: AnyTable, battle: Battle) -> Iterator[Decision]:
    for key, fighter in () if battle.shooting else battle.fighters.items():
        if fighter.hits:
            character = crew(table, key)
            default = PlaceHits(share_out(table, character, fighter.hits))
            yield Decision(
                kind="damage",
                subject=battle.id,
                step=f"{key}-{fighter.volleys}",
                seat=character.seat,
                character=key if key in table.characters else None,
                scene=battle.scene,
                prompt=f"{character.name} takes {counted(fighter.hits, 'hit')}. Does Speed suffer, or Firepower?",
                rule="ME5",
                default=default,
                default_text="whichever can take more",
            )


def struck(chair: AnyChair) -> tuple[Battle, Crew, int]:
    """The battle, the fighter and the hits that `chair.decision` is about."""
    battle, key = state_of(chair.table).battles[chair.decision.subject], str(chair.decision.step).rpartition("-")[0]
    return battle, crew(chair.table, key), battle.fighters[key].hits


class PlaceHits(Answer, tag="place_hits"):
    title = "Take the damage"
    rule = "ME5"
    answers = ("damage",)
    on_speed: int  # The rest go on Firepower.

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        battle, character, hits = struck(chair)
        table, splits = chair.table, _splits(chair.table, character, hits)
        usual = share_out(table, character, hits)
        for on_speed in sorted(splits, key=lambda split: split != usual):
            dice = _damaged(table, battle, character.id, on_speed).dice
            note = " ".join(f"It could no longer {NEEDED_TO[aspect]}." for aspect, die in dice.items() if not die)
            yield Offer(
                cls(on_speed), f"Take it on {listed(dice)}, leaving {listed(map(shown, dice.values()))}", note=note
            )

    def play(self, turn: AnyTurn) -> None:
        battle, character, hits = struck(turn)
        splits = _splits(turn.table, character, hits)
        if self.on_speed not in splits:
            raise Refusal(f"Speed can take {listed(map(str, splits), 'or')} of these hits.", self.rule)
        turn.emit(_damaged(turn.table, battle, character.id, self.on_speed))


@event("storm_mecha.patched")
class Patched(InBattle):
    character: str
    damage: dict[str, int]
    dice: dict[str, int]

    def apply(self, table: AnyTable) -> None:
        mark_damage(crew(table, self.character), self.damage)
        self.at(table).fighters[self.character].patched = True

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.character)}’s Mecha is back to {described(self.dice)}.", "ME2")


class Patch(Move, tag="patch"):
    title = "Repair a level with Luck"
    rule = "ME2"
    in_scene = True
    shelf = "common"
    character: Id
    aspect: Id

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        for pilot in chair.mine_present():
            for aspect in SYSTEMS if battle_of(chair.table, pilot.id) else ():
                try:
                    dice = cls(pilot.id, aspect).patched(chair).dice
                except Refusal:
                    continue
                label = f"Patch {pilot.name}’s Mecha back to {described(dice)}, once a battle"
                yield Offer(cls(pilot.id, aspect), label, cost=f"{PATCH_PRICE} Luck")

    def patched(self, chair: AnyChair) -> Patched:
        table, pilot = chair.table, chair.own_present(self.character)
        damage, battle = machine(pilot).damage, battle_of(table, pilot.id)
        if battle is None or battle.scene != chair.scene_id:
            raise Refusal("Luck repairs a Mecha only in battle.", self.rule)
        chair.require(not battle.fighters[pilot.id].patched, self.rule, "Luck repairs one level in a battle, no more.")
        if not damage.get(self.aspect):
            raise Refusal("Choose an Aspect of the Mecha that is damaged.", self.rule)
        if pilot.sheet.resource < PATCH_PRICE:
            raise Refusal(f"{pilot.name} has no Luck left.", self.rule)
        dice = {self.aspect: die_after(table, pilot, self.aspect, battle.scene, -1)}
        return Patched(battle.id, pilot.id, damage | {self.aspect: damage[self.aspect] - 1}, dice)

    def play(self, turn: AnyTurn) -> None:
        patched = self.patched(turn)
        change_resource(turn, turn.character(self.character), -PATCH_PRICE, "on a repair", self.rule)
        turn.emit(patched)
