"""What a Duality character and an open Conflict look like, and what the Narrator may correct."""

from collections.abc import Iterator

from rules.core.sheet import AnyPart, Board, Grid, Ladder, Pool, Rated, RatedList, Rung, Text, Track, Value
from rules.core.words import upper_first
from rules.duality.aspects import die_now
from rules.duality.chances import entrant_die
from rules.duality.experience import least_price
from rules.duality.rolling import wins
from rules.duality.special import special
from rules.duality.state import Chair, Character, Conflict, Effect, Table, Trait, style_of


def _trait(trait: Trait, used: list[str]) -> Rated:
    notes = [trait.mark, "the Narrator triggers it" * trait.narrator_only, "used in this Scene" * (trait.name in used)]
    return Rated(trait.name, trait.aspect, ", ".join(filter(None, notes)), spent=trait.name in used)


def rated(effect: Effect) -> Rated:
    only = f", for {effect.only} only" * bool(effect.only)
    return Rated(effect.aspect, f"a level {'better' if effect.levels > 0 else 'worse'}", effect.why + only)


def _resource_uses(chair: Chair) -> str:
    style, only = style_of(chair.table), special(chair).resource_purpose
    lines = [*style.price_list, f"Both are only for rolls that use {only}." * bool(only), special(chair).resource_uses]
    return " ".join(filter(None, lines))


def parts(chair: Chair, character: Character) -> Iterator[AnyPart]:
    table, sheet, style = chair.table, character.sheet, style_of(chair.table)
    here = table.state.in_scene(chair.scene_id, character.id)
    for duality in style.dualities:
        rungs = [
            Rung(name, sheet.dice[name], die_now(table, character, name, chair.scene_id), note)
            for name, note in zip(duality.aspects, ("roll high", "roll low"), strict=True)
        ]
        yield Ladder(duality.name, style.ladder, rungs, style.ladder_names)
    yield from (Text(name, text) for name, text in sheet.details.items() if text)
    effects = [Rated(upper_first(condition)) for condition in here.conditions]
    effects += [rated(effect) for effect in here.effects]
    effects += [Rated("A level on the next roll", note="reward")] * here.reward_levels
    effects += [Rated("A re-roll", note="reward")] * here.reward_rerolls
    if not character.is_antagonist:
        yield Pool(style.resource.name, sheet.resource, sheet.most_resource, _resource_uses(chair))
    if sheet.most_track:
        yield Track("Damage track", sheet.track, sheet.most_track, "" if sheet.track else "Out")
    lists = {
        "In this Scene": effects,
        "Knacks": [_trait(knack, here.knacks_used) for knack in sheet.knacks],
        "Flaws": [_trait(flaw, []) for flaw in sheet.flaws],
        "Abilities": [Rated(ability) for ability in sheet.abilities],
    }
    yield from (RatedList(name, items) for name, items in lists.items() if items)
    if not character.is_antagonist:
        least = least_price(table)
        yield Pool("Experience", sheet.experience, note=f"It takes at least {least} to buy anything." * bool(least))


def board(table: Table, conflict: Conflict) -> Board:
    verdicts = {None: "", "win": "won", "tie": "tied", "lose": "lost"}
    rows = [
        [
            " + ".join([entrant.name, *map(table.name, entrant.helpers)]),
            f"d{entrant.sides or entrant_die(table, conflict, entrant)}",
            f"{entrant.result} {verdicts[entrant.outcome]}".strip() if entrant.result else "to roll",
        ]
        for entrant in conflict.entrants
    ]
    return Board(
        conflict.stakes, [Grid(f"{conflict.aspect}: {wins(table, conflict.aspect)}", ["Who", "Die", "Roll"], rows)]
    )


def values(table: Table, character: Character) -> list[Value]:
    style, sheet, at = style_of(table), character.sheet, ("characters", character.id, "sheet")
    found = [
        Value(aspect if duality.splits else duality.name, (*at, "dice", aspect), "die", dice=style.lasting_ladder)
        for duality in style.dualities
        for aspect in (duality.aspects if duality.splits else [duality.high])
    ]
    found += [Value(name, (*at, "details", name), "text", most=80) for name in sheet.details]
    if style.abilities:
        found.append(Value("Abilities", (*at, "abilities"), "list"))
    if character.is_antagonist:
        return found
    found.append(Value(style.resource.name, (*at, "resource"), most=style.resource.most or 999))
    if not style.resource.most:
        found.append(Value(f"Maximum {style.resource.name}", (*at, "most_resource")))
    found.append(Value("Experience", (*at, "experience")))
    if style.free_change:
        found.append(Value("Widest gap between Aspects", (*at, "gap"), most=len(style.ladder)))
    if table.options.damage_track:
        found += [Value("Damage track", (*at, "track")), Value("Length of damage track", (*at, "most_track"), least=1)]
    for field, word, traits in (("knacks", "Knack", sheet.knacks), ("flaws", "Flaw", sheet.flaws)):
        found += [Value(f"{word} {i + 1}", (*at, field, i, "name"), "text", 1, 80) for i in range(len(traits))]
    return found
