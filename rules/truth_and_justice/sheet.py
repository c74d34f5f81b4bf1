"""What a character and an open conflict look like, and what the Narrator may correct."""

from collections.abc import Iterator

from rules.core.sheet import AnyPart, Board, Grid, Pool, Rated, RatedList, Text, Track, Value
from rules.core.words import counted, listed, signed, upper_first
from rules.truth_and_justice.characters import MOST_GOONS, POWER_RANKS
from rules.truth_and_justice.conditions import MOST_SHIFTS, described
from rules.truth_and_justice.conflict import up_next
from rules.truth_and_justice.ranks import GOOD, MONSTROUS, named, ranks_of
from rules.truth_and_justice.state import Ability, Character, Conflict, Hook, Table, on_stage
from rules.truth_and_justice.story_hooks import hook_words

UPSHIFT = "Each buys +1 on a roll."


def _rated(ability: Ability) -> Rated:
    lost = [ranks_of("damage", ability.damage)] * bool(ability.damage)
    lost += [ranks_of("failure", ability.failure)] * bool(ability.failure)
    notes = [f"for {listed(ability.uses)}"] * bool(ability.uses and ability.now)
    notes += [f"was {signed(ability.rank)}, took {listed(lost)}"] * bool(lost)
    notes += ["no longer super"] * (ability.power and not ability.is_super)
    return Rated(ability.name, named(ability.now), "; ".join(notes), spent=not ability.now)


def parts(character: Character) -> Iterator[AnyPart]:
    sheet = character.sheet
    if sheet.goons:
        yield Track("Goons standing", sheet.fight, sheet.goons)
    else:
        note = "All Ranks added up. Out at 0." if sheet.fight else "Zeroed out: no conflict until Ranks return."
        yield Track("Fight", sheet.fight, sheet.full_fight, note)
        if character.is_antagonist:
            yield Pool("Villain Points", sheet.points, note=UPSHIFT)
        else:
            yield Pool("Hero Points", sheet.points, sheet.max, f"{UPSHIFT} MAX, the most held at once, is {sheet.max}.")
    lists = {
        "On the next roll": [Rated(upper_first(words)) for words in described(sheet.next_roll)],
        "Powers": [_rated(ability) for ability in sheet.abilities.values() if ability.power],
        "Qualities": [_rated(ability) for ability in sheet.abilities.values() if not ability.power],
        "Signature Stunts": [
            Rated(each.name, note=f"with {sheet.abilities[each.power].name}") for each in sheet.signatures
        ],
        "Weaknesses": [Rated(name) for name in sheet.weaknesses],
        "Vulnerabilities": [Rated(each.name, named(each.rank)) for each in sheet.vulnerabilities],
    }
    yield from (RatedList(name, items) for name, items in lists.items() if items)
    if sheet.training:
        yield Text("Intense Training", f"{counted(sheet.training, 'Rank')} of Powers given up for more Qualities.")
    if not sheet.living:
        yield Text("Not alive", "A Power hits them with its full force for free.")
    if not character.is_antagonist:
        yield Text("Motivation", sheet.motivation)
        yield Track("Towards a higher MAX", min(sheet.earned, sheet.max), sheet.max, "Every Hero Point earned counts.")


def _doing(table: Table, conflict: Conflict, character: Character) -> str:
    if not on_stage(table, conflict.scene, character.id):
        return "gone"
    if not character.sheet.fight:
        return "out"
    if strike := conflict.strikes.get(character.id):
        return f"hit for {strike.owed}" if strike.owed else "defending"
    if character is up_next(table, conflict):
        return "next" if conflict.strikes else "acts now"
    return "to act" if character.id in conflict.to_act else "has acted"


def conflict_board(table: Table, conflict: Conflict) -> Board:
    rows = [
        [each.name, f"{each.sheet.fight} of {each.sheet.full_fight}", _doing(table, conflict, each)]
        for each in (table.characters[id] for id in conflict.order)
    ]
    return Board(conflict.stakes, [Grid(f"Round {conflict.round}", ["Who", "Fight", "Now"], rows)])


def hooks_board(table: Table, hooks: list[Hook]) -> Board:
    rows = [Rated(hook_words(table, hook), note=f"from “{hook.stakes}”") for hook in hooks]
    return Board("Story Hooks", [RatedList("Trouble still to come", rows)])


def values(table: Table, character: Character) -> Iterator[Value]:
    """The bounds of each lean on the others, so that no single correction leaves a sheet impossible."""
    sheet, at = character.sheet, ("characters", character.id, "sheet")
    next_shift = Value("Shift on the next roll", (*at, "next_roll", "shift"), least=-MOST_SHIFTS, most=MOST_SHIFTS)
    if sheet.goons:
        yield Value("Goons fallen", (*at, "fallen"), most=sheet.goons)
        yield Value("Number of Goons", (*at, "goons"), least=max(1, sheet.fallen), most=MOST_GOONS)
        yield next_shift
        return
    if character.is_antagonist:
        yield Value("Villain Points", (*at, "points"), most=max(999, sheet.points))
    else:
        yield Value("Hero Points", (*at, "points"), most=sheet.max)
        yield Value("MAX", (*at, "max"), least=max(sheet.points, table.options.least_max))
        yield Value("Points earned towards MAX", (*at, "earned"))
        yield Value("Motivation", (*at, "motivation"), "text", 1, 300)
        yield Value("Intense Training", (*at, "training"), most=POWER_RANKS)
    for key, ability in sheet.abilities.items():
        here = (*at, "abilities", key)
        yield Value(f"{key}: Rank", (*here, "rank"), least=max(GOOD, ability.rank - ability.now), most=MONSTROUS)
        yield Value(f"{key}: Damage Ranks", (*here, "damage"), most=ability.rank - ability.failure)
        yield Value(f"{key}: Failure Ranks", (*here, "failure"), most=ability.rank - ability.damage)
        yield Value(f"{key}: name", (*here, "name"), "text", 1, 80)
        yield Value(f"{key}: is a Power", (*here, "power"), "flag")
        yield Value(f"{key}: uses (attack, defence, speed, strength, armour)", (*here, "uses"), "list")
    yield Value("Weaknesses", (*at, "weaknesses"), "list")
    for i in range(len(sheet.vulnerabilities)):
        yield Value(f"Vulnerability {i + 1}", (*at, "vulnerabilities", i, "name"), "text", 1, 80)
        yield Value(f"Vulnerability {i + 1}: Rank", (*at, "vulnerabilities", i, "rank"), least=GOOD, most=MONSTROUS)
    for i in range(len(sheet.signatures)):
        yield Value(f"Signature Stunt {i + 1}", (*at, "signatures", i, "name"), "text", 1, 80)
    yield Value("Alive", (*at, "living"), "flag")
    yield next_shift
    yield Value("Weakness on the next roll", (*at, "next_roll", "weakness"), "text", most=80)
