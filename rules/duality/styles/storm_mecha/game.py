"""Storm Mecha's special rules, joined to the core."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.core.fields import Ask, dice
from rules.core.game import Contest
from rules.core.moves import Decision, Move
from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Ladder, Value
from rules.duality.game import CORE_MOVES, DualityGame
from rules.duality.state import Chair, Character, Conflict, Entrant, Options, Purchase, Table, Turn, style_of
from rules.duality.style import Style
from rules.duality.styles.storm_mecha import (
    attempts,
    battles,
    characters,
    choices,
    converting,
    damage,
    foes,
    hangar,
    machines,
    orders,
    requests,
    rounds,
    sealing,
    sheet,
)
from rules.duality.styles.storm_mecha.state import (
    SYSTEMS,
    MechaOptions,
    MechaSheet,
    MechaState,
    battle_in,
    battle_of,
    machine,
    state_of,
)

DIE_OPTIONS = [
    name for name in MechaOptions.__struct_fields__[len(Options.__struct_fields__) :] if name.endswith("_die")
]


class StormMecha(DualityGame):
    key = "storm-mecha"
    name = "Battle Electric Storm Mecha!"
    blurb = (
        "Teenagers in giant robots: the better you fly, the worse your life. Battles go in rounds of secret choices."
    )
    accent = "#0b6470"
    how_to_play = (
        "Roll high in Pilot and Speed, but low in Angst and Firepower, where a bigger die is worse.",
        "In each round of a battle choose Fire, Dodge or Retreat, in secret; when all have chosen, the dice fall.",
        "A failing roll can be re-rolled with a Knack, once a Scene, or for 2 Luck.",
        "Each hit worsens Speed or Firepower, and with no hits left you must roll Angst to survive the wreck.",
        "“Leave battle orders” answers for you, so that a round needs one visit or none.",
    )
    how_to_narrate = (
        "“Start a battle” comes filled in with the Scene’s pilots, and foes for them to fight.",
        "In each round press “Spread their fire”; when the pilots have chosen too, the round plays itself.",
        "“Leave orders for the foes” lets the rounds go on without you.",
        "For school, love and all else outside the cockpit, “Call a Conflict” in Pilot or Angst.",
        "Damage stays until a pilot with the Mecha Tech Knack repairs it, or you give a new Mecha at the desk.",
    )
    resource_uses = f"In a battle, {damage.PATCH_PRICE} repairs a hit, once. It can also call in a favour."
    issue_word = "Episode"
    options_type = MechaOptions
    state_type = MechaState
    sheet_type = MechaSheet
    moves: Sequence[type[Move]] = (
        choices.Choose,
        choices.JoinShot,
        foes.SpreadFire,
        foes.CommandFoes,
        sealing.TakeBack,
        damage.PlaceHits,
        damage.Patch,
        battles.StartBattle,
        orders.BattleOrder,
        orders.FoeOrder,
        *CORE_MOVES,
        battles.CallOff,
        converting.Convert,
        requests.WorkOnMecha,
        requests.CallFavour,
        requests.Agree,
        requests.Decline,
        hangar.IssueMecha,
        characters.BuildFoe,
        characters.BuildPilot,
    )
    waivable: Mapping[str, str] = {
        **{rule: text for rule, text in DualityGame.waivable.items() if rule != "DU14"},
        "ME2": "Luck repairs one level in a battle",
        "ME7": "only a Mecha Tech repairs or modifies",
        "ME9": "no Teaming Up for Pilot in the cockpit",
    }

    def option_fields(self) -> Ask:
        asked = {name: choices for name, choices in super().option_fields().items() if name != "damage_track"}
        return asked | dict.fromkeys(DIE_OPTIONS, dice(self.style.ladder))

    def style_for(self, options: Options) -> Style:
        assert isinstance(options, MechaOptions)
        if options.damage_track:
            raise Refusal("Mecha take damage of their own, so this style has no damage track.", "ME5")
        for name in DIE_OPTIONS:
            self.style.check_die(getattr(options, name))
        return replace(self.style, median=options.median_die, resource=replace(self.style.resource, start=options.luck))

    def decisions(self, table: Table) -> Iterator[Decision]:
        yield from super().decisions(table)
        for battle in state_of(table).battles.values():
            yield from damage.decisions(table, battle)
            yield from choices.decisions(table, battle)
            yield from foes.decisions(table, battle)
        yield from requests.decisions(table)

    def follow(self, turn: Turn) -> None:
        before = turn.table.seq
        machines.follow_corrections(turn)
        characters.place_flaws(turn)
        super().follow(turn)
        # One roll is played out before the next begins, so that its cards stay together.
        if turn.table.seq == before:
            for battle in list(state_of(turn.table).battles.values()):
                turn.move_to(battle.scene)
                rounds.advance(turn, battle)
        requests.drop_lapsed(turn)
        turn.move_to(None)

    def frame(self, chair: Chair, conflict: Conflict) -> None:
        for entrant in conflict.entrants if conflict.aspect in SYSTEMS else ():
            character = chair.table.characters.get(entrant.key)
            if character and not machines.left(chair.table, character, conflict.aspect):
                entrant.hopeless = True

    def warning(self, table: Table, conflict: Conflict) -> str:
        return "A pilot who loses this dies. A tie survives." * (conflict.purpose == damage.SURVIVAL)

    def check_team(self, chair: Chair, conflict: Conflict, team: list[Character]) -> None:
        for pilot in team:
            if conflict.aspect == "Pilot":
                outside = not battle_of(chair.table, pilot.id) and not conflict.purpose.startswith(converting.CONVERT)
                chair.require(outside, "ME9", f"{pilot.name} is in the cockpit, where only Firepower teams up.")
            elif conflict.aspect in SYSTEMS and not machines.left(chair.table, pilot, conflict.aspect):
                raise Refusal(f"{pilot.name}’s Mecha is at zero {conflict.aspect}.", "ME5")

    def check_purchase(self, chair: Chair, wanted: Purchase) -> None:
        if (wanted.item, wanted.aspect) == ("knack", "Angst"):
            raise Refusal(characters.TRAIT_HOMES, "ME1")

    def settled(self, turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
        purpose, everyone = conflict.purpose, turn.table.characters
        if purpose == attempts.BATTLE:
            attempts.settled(turn, conflict, entrant)
        elif purpose == damage.SURVIVAL:
            damage.survival_settled(turn, entrant)
        elif entrant.outcome == "win" and purpose.startswith(converting.CONVERT):
            converting.convert(turn, everyone[entrant.key], purpose.removeprefix(converting.CONVERT))
        elif entrant.outcome == "win" and purpose.startswith(requests.REPAIR):
            hangar.repair(turn, everyone[purpose.removeprefix(requests.REPAIR)])

    def sheet(self, chair: Chair, character: Character) -> list[AnyPart]:
        parts, second = super().sheet(chair, character), style_of(chair.table).dualities[1].name
        at = next(i for i, part in enumerate(parts) if isinstance(part, Ladder) and part.label == second)
        if not machine(character).kind:
            return parts[:at] + parts[at + 1 :]
        name, condition = sheet.parts(chair.table, character, chair.scene_id)
        return [*parts[:at], name, parts[at], condition, *parts[at + 1 :]]

    def boards(self, chair: Chair) -> list[Board]:
        battle = battle_in(chair.table, chair.scene_id)
        return super().boards(chair) + ([sheet.board(chair.table, battle)] if battle else [])

    def values(self, table: Table, character: Character | None) -> list[Value]:
        own = sheet.values(table, character) if character and machine(character).kind else []
        return super().values(table, character) + own

    def contests(self, table: Table) -> Iterator[Contest]:
        """A battle is one contest, with its rolls and its nameless foes."""
        state = state_of(table)
        for battle in state.battles.values():
            paths: list[tuple[str | int, ...]] = [("state", "battles", battle.id)]
            paths += [("state", "extras", key) for key in battle.fighters if key in state.extras]
            paths += [
                ("state", "conflicts", c.id)
                for c in state.conflicts.values()
                if (c.scene, c.purpose) == (battle.scene, attempts.BATTLE)
            ]
            yield Contest(battle.id, "The battle", battle.scene, paths)
        yield from (each for each in super().contests(table) if state.conflicts[each.id].purpose != attempts.BATTLE)

    def faults(self, table: Table) -> Iterator[str]:
        yield from super().faults(table)
        state = state_of(table)
        fighting = [key for battle in state.battles.values() for key in battle.active()]
        if len(set(fighting)) < len(fighting):
            yield "someone is in two battles"
        if not set(state.extras) <= {key for battle in state.battles.values() for key in battle.fighters}:
            yield "a nameless foe has outlived its battle"
        for battle in state.battles.values():
            if battle.scene not in table.scenes:
                yield "a battle has outlived its Scene"
            if any(a.conflict and a.conflict not in state.conflicts for a in battle.attempts):
                yield "a round waits for a Conflict that is over"
        for character in table.characters.values():
            if min(machine(character).damage.values()) < 0:
                yield f"{character.name} has negative damage"
