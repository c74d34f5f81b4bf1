"""What the table sees of the war and of each God, and what the Narrator may correct."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.sheet import AnyPart, Board, Chart, Grid, Pool, Rated, RatedList, Text, Value
from rules.core.words import counted, listed, upper_first
from rules.duality.aspects import die_now
from rules.duality.state import Chair, Character, Table, style_of
from rules.duality.styles.war_of_the_gods.faith import WORSHIPPERS
from rules.duality.styles.war_of_the_gods.rounds import yet_to_act
from rules.duality.styles.war_of_the_gods.state import (
    ATHEISTS,
    BENEVOLENCE,
    DEAD,
    WRATH,
    Tally,
    War,
    enlisted,
    has_narrator,
    heavens,
    options_of,
    raging,
)

WHERE = "in the out-of-character thread"


def _progress(table: Table, war: War) -> Text:
    if war.winners is not None:
        names = listed(map(table.name, war.winners))
        if has_narrator(table):
            again = " The Narrator ends the Issue to make way for another." * (war is heavens(table).war)
        else:
            again = f" Any player can begin another, {WHERE}."
        return Text("The war is over", f"{upper_first(names)} won.{again}")
    options = options_of(table)
    scene = f"Scene {war.scene_number} of {options.scenes}"
    if not war.round:
        return Text(scene, "Its rounds are over.")
    awaited = [god.name for god in yet_to_act(table)]
    where = f" in “{table.scenes[war.scene].title}”" if war.scene in table.scenes else ""
    text = f"Still to act{where}: {listed(awaited)}." if awaited else "Nobody has an act left."
    return Text(f"{scene}, round {war.round} of {options.rounds}", text)


def _ranking(table: Table, war: War) -> Grid:
    rows = []
    for id in sorted(war.gods, key=lambda id: -war.flocks[id]):
        row = [table.name(id) + " (faded)" * (not war.flocks[id]), str(war.flocks[id])]
        if war.winners is None:
            dice = (die_now(table, table.characters[id], aspect, war.scene) for aspect in (WRATH, BENEVOLENCE))
            row.append(" / ".join(f"d{die}" for die in dice) if war.flocks[id] else "")
        rows.append(row)
    columns = ["God", "Faith", f"{WRATH} / {BENEVOLENCE}"][: len(rows[0])]
    for name, flock in (("Atheists", ATHEISTS), ("The dead", DEAD)):
        rows.append([name, str(war.flocks[flock]), ""][: len(columns)])
    return Grid(f"{war.mortals * WORSHIPPERS:,} mortals, at {WORSHIPPERS:,} a point", columns, rows)


def _chart(table: Table, war: War) -> Chart:
    now = [Tally("Now", war.flocks)] if war.round or war.flocks != war.history[-1].flocks else []
    tallies = war.history + now
    lines = {table.name(id): [tally.flocks[id] for tally in tallies] for id in war.gods}
    return Chart("Faith, round by round", [tally.when for tally in tallies], lines)


def boards(chair: Chair) -> Iterator[Board]:
    table, state = chair.table, heavens(chair.table)
    if (war := state.war or state.last_war) is None:
        who = "the Narrator begins it" if has_narrator(table) else f"any player can begin it, {WHERE}"
        text = f"With two Gods or more, {who}. The God with the most Faith at its end wins."
        yield Board("The standings", [Text("The war has not begun", text)])
        return
    if (contest := war.contest) and chair.scene_id == war.scene:
        rows = [[table.name(id), str(wager)] for id, wager in contest.wagers.items()]
        rows += [[table.name(id), "to answer"] for id in contest.invited if war.flocks[id] and not contest.rolling]
        heading = f"A Contest in {contest.aspect}" if contest.named else "A Contest"
        yield Board(contest.name, [Grid(heading, ["God", "Wager"], rows)])
    title = "The standings" if war is state.war else "The last war"
    parts: list[AnyPart] = [_progress(table, war), _ranking(table, war)]
    if any(tally.flocks != war.flocks for tally in war.history):
        parts.append(_chart(table, war))
    yield Board(title, parts)


def god_parts(table: Table, god: Character, parts: list[AnyPart]) -> Iterator[AnyPart]:
    """The core's sheet, in this style's words."""
    sheet, war = god.sheet, raging(table)
    struck = war.humbled.get(god.id, []) if war else []
    for part in parts:
        if isinstance(part, Pool) and part.label == style_of(table).resource.name:
            note = f"{part.value * WORSHIPPERS:,} worshippers" if part.value else "Faded: this God cannot act"
            yield Pool(
                part.label,
                part.value,
                note=note + ", waiting for the next war" * bool(war and not enlisted(table, god)),
            )
            if sheet.effects:
                yield Text("Messiahs", f"Benevolence is {counted(len(sheet.effects), 'level')} better for this war.")
        elif isinstance(part, RatedList) and part.label == "Flaws":
            spent = [
                Rated(i.name, i.rating, "has struck in this Scene", True) if i.name in struck else i for i in part.items
            ]
            yield RatedList("Hubris", spent)
        else:
            yield replace(part, label="Realms") if part.label == "Knacks" else part
    if sheet.gap:
        yield Text("Free change", f"The die may move up to {counted(sheet.gap, 'level')} before each war.")


def god_values(table: Table, god: Character, values: list[Value]) -> Iterator[Value]:
    """Outside a war, Wrath and Faith follow Benevolence. In one, Faith can only come from other mortals."""
    war = raging(table) if enlisted(table, god) else None
    for value in values:
        if value.path[-1] == "resource":
            if war:
                yield replace(value, most=god.sheet.resource + war.flocks[ATHEISTS] + war.flocks[DEAD])
        elif value.path[-1] not in ("most_resource", "gap") and (war or value.path[-1] != WRATH):
            yield replace(value, label=value.label.replace("Knack", "Realm").replace("Flaw", "Hubris"))
    most = len(style_of(table).ladder) - 1
    yield Value("Levels of free change", ("characters", god.id, "sheet", "gap"), most=most)
