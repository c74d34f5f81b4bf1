"""What a machine and a battle look like. Nothing here shows a choice before it is revealed, even to its maker."""

from rules.core.sheet import AnyPart, Board, Grid, Text, Track, Value
from rules.core.state import AnyTable
from rules.core.words import counted
from rules.duality.state import style_of
from rules.duality.styles.storm_mecha.machines import hits_taken, hull, shown, system_die
from rules.duality.styles.storm_mecha.sealing import worded
from rules.duality.styles.storm_mecha.state import SYSTEMS, Battle, Crew, crew, machine


def _condition(table: AnyTable, character: Crew, scene: str | None, label: str) -> Track:
    held, now = machine(character), hull(table, character)
    systems = [
        f"{aspect} {shown(system_die(table, character, aspect, scene))}"
        + f" ({counted(held.damage[aspect], 'hit')})" * bool(held.damage[aspect])
        for aspect in SYSTEMS
    ]
    whole = 1 if held.fragile else now + hits_taken(character)
    return Track(label, now, whole, ", ".join(systems) if now else "Destroyed")


def parts(table: AnyTable, character: Crew, scene: str | None) -> list[AnyPart]:
    held = machine(character)
    kind = held.kind + f", in {held.mode} mode" * bool(held.mode)
    return [
        Text("Mecha", f"{held.name}: {kind}" if held.name else kind),
        _condition(table, character, scene, "Hits left"),
    ]


def _doing(table: AnyTable, battle: Battle, key: str) -> str:
    fighter = battle.fighters[key]
    if fighter.gone:
        return fighter.gone
    doing = "choosing" if fighter.plan is None else worded(table, fighter.plan) if battle.revealed else "has chosen"
    return doing + f", with {counted(fighter.hits, 'hit')} to place" * bool(fighter.hits)


def board(table: AnyTable, battle: Battle) -> Board:
    keys = sorted(battle.fighters, key=lambda key: battle.fighters[key].foe)
    stage = "The choices are revealed" if battle.revealed else "Choices are sealed until all are in"
    rows = [[crew(table, key).name, _doing(table, battle, key)] for key in keys]
    machines = [crew(table, key) for key in keys if not battle.fighters[key].gone]
    tracks = [_condition(table, each, battle.scene, f"{each.name}: hits left") for each in machines]
    return Board(f"Battle, round {battle.round}", [Grid(stage, ["Who", "This round"], rows), *tracks])


def values(table: AnyTable, character: Crew) -> list[Value]:
    at, most = ("characters", character.id, "sheet", "machine"), len(style_of(table).ladder)
    found = [Value(f"Damage to {aspect}", (*at, "damage", aspect), most=most) for aspect in SYSTEMS]
    found.append(Value("Name of the Mecha", (*at, "name"), "text", most=80))
    return found + [Value("Destroyed by one hit", (*at, "fragile"), "flag")] * character.is_antagonist
