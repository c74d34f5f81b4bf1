"""What heroes, opponents and an open exchange look like, and what the Narrator may correct."""

from collections.abc import Iterator

from rules.core.sheet import AnyPart, Board, DicePool, PoolDie, Rated, RatedList, Text, Track, Value
from rules.core.words import counted, listed, sentence
from rules.heroes_of_destiny import creep, opponents, potencies
from rules.heroes_of_destiny.dreams import THREATS
from rules.heroes_of_destiny.exchanges import NOBODY, fighters, whom
from rules.heroes_of_destiny.pool import DESTINY, HOPE, in_pool, knocked_out, successes
from rules.heroes_of_destiny.rolling import worth
from rules.heroes_of_destiny.sharing import spending
from rules.heroes_of_destiny.state import (
    HIGHEST_RATING,
    STARTING_HOPE,
    TRAITS,
    Chair,
    Character,
    Dream,
    Exchange,
    Sheet,
    Table,
    Threat,
)

Path = tuple[str | int, ...]


def _scenes_of(table: Table, character: Character) -> list[str]:
    return [id for id, scene in table.scenes.items() if character.id in scene.cast]


def parts(chair: Chair, character: Character) -> list[AnyPart]:
    """Seen from outside any Scene, a sheet is as it stands in the newest of the character's that the seat can read."""
    table = chair.table
    read = [id for id in _scenes_of(table, character) if table.may_read(chair.seat, id)]
    scene = chair.scene_id or next(reversed(read), None)
    found = _opponent(table, scene, character) if character.is_antagonist else _hero(table, scene, character)
    return [part for part in found if not isinstance(part, RatedList) or part.items]


def _dream(dream: Dream, threat: Threat | None) -> Rated:
    marks = [f"Damaged from {dream.rating}"] if dream.now < dream.rating else []
    marks += [THREATS[threat].capitalize()] if threat else []
    note = " ".join(map(sentence, [dream.notes[dream.now], *marks])).strip()
    return Rated(dream.name, str(dream.now), note, spent=not dream.rating)


def _creep(sheet: Sheet) -> Track:
    most = creep.limit(sheet)
    if sheet.dreams_owed >= sheet.hope:
        note = "No Hope is left to lose."
    elif sheet.creep >= most:
        note = "A Dream drops when the Scene ends."
    else:
        note = f"Rolling Destiny dice adds to it. {most - sheet.creep} more, and a Dream drops when the Scene ends."
    return Track("Creep", sheet.creep, most, "A Dream must be chosen to drop. " * bool(sheet.dreams_owed) + note)


def _hero(table: Table, scene: str | None, hero: Character) -> Iterator[AnyPart]:
    sheet, here = hero.sheet, table.state.in_scene(scene, hero.id)
    pool, out = in_pool(table, scene, hero), knocked_out(table, scene, hero)
    hopes = [dream.name for dream in sheet.dreams for _ in range(dream.rating)]
    dice = [PoolDie(HOPE, f"Hope: {dream}", i >= pool.hope) for i, dream in enumerate(hopes)]
    dice += [PoolDie(DESTINY, "Destiny", i >= pool.destiny) for i in range(sheet.destiny)]
    yield DicePool(
        f"{sheet.hope} Hope and {sheet.destiny} Destiny" + f", {out.size} knocked out" * bool(out.size), dice
    )
    if not pool.size:
        yield Text("Out of the Scene", "The dice return when it ends.")
    elif here.berserk:
        yield Text("Berserk", "In the next exchange knocked-out dice roll too, with no defence or recovery.")
    yield _creep(sheet)
    yield RatedList("Dreams", [_dream(dream, here.threats.get(i)) for i, dream in enumerate(sheet.dreams)])
    for kind, word in TRAITS.items():
        yield RatedList(f"{word}s", [Rated(t.name, str(t.rating), worth(kind, t.rating)) for t in sheet.traits(kind)])
    known = potencies.known(table)
    yield RatedList("Potencies", [Rated(n, note=potencies.described(known.get(n, []))) for n in sheet.potencies])


def _opponent(table: Table, scene: str | None, opponent: Character) -> Iterator[AnyPart]:
    sheet, left = opponent.sheet, opponents.health_left(table, scene, opponent)
    yield Track("Health", left, sheet.health, "" if left else "Fallen")
    attack = Rated("Attack", str(sheet.attack), "successes needed to block it")
    yield RatedList("In a fight", [attack, Rated("Defence", str(sheet.defence), "successes above this wound it")])
    hoarse = bool(scene) and not opponents.may_call(table, str(scene), opponent)
    abilities = [
        Rated(a.name, note=opponents.described(a), spent=hoarse and a.effect == "call_for_aid") for a in sheet.abilities
    ]
    yield RatedList("Abilities", abilities)


def board(table: Table, exchange: Exchange) -> Board:
    stage, heroes = table.state.scenes[exchange.scene], []
    for hero in fighters(table, exchange):
        part = exchange.parts[hero.id]
        if part.shares is not None:
            doing = listed([f"{n} on {what}" for what, n in spending(table, part.shares)] or ["nothing spent"])
        else:
            doing = "has yet to roll" if part.successes is None else f"{successes(part.successes)} to share"
        dice = counted(in_pool(table, exchange.scene, hero).size, "die", "dice")
        heroes.append(Rated(hero.name, dice, "berserk, " * part.berserk + doing))
    against = []
    for c in opponents.opponents_standing(table, exchange.scene):
        target, left = whom(table, stage.attacks.get(c.id, NOBODY)), opponents.health_left(table, exchange.scene, c)
        doing = f"attack {c.sheet.attack}, defence {c.sheet.defence}, attacking {target}"
        against.append(Rated(c.name, f"health {left}", doing))
    return Board(f"Exchange {stage.exchanges}", [RatedList("Heroes", heroes), RatedList("Opponents", against)])


def _where(table: Table, scene: str) -> str:
    """Everyone can read these labels in a sheet's history, so they keep a private Scene's title to themselves."""
    if scene in table.veiled:
        return f"in private Scene {list(table.veiled).index(scene) + 1}"
    return f"in “{table.scenes[scene].title}”"


def values(table: Table, character: Character) -> Iterator[Value]:
    sheet, at = character.sheet, ("characters", character.id, "sheet")
    yield from _opponent_values(sheet, at) if character.is_antagonist else _hero_values(sheet, at)
    for scene in _scenes_of(table, character):
        # A Scene gets its stage, and a newcomer their place on it, one event after they arrive.
        if scene not in table.state.scenes or character.id not in table.state.scenes[scene].cast:
            continue
        here, where = ("state", "scenes", scene, "cast", character.id), _where(table, scene)
        if character.is_antagonist:
            yield Value(f"Damage taken {where}", (*here, "wounds"))
            yield Value(f"Calls for aid made {where}", (*here, "calls"), most=9)
        else:
            yield Value(f"Hope dice out {where}", (*here, "hope_out"), most=sheet.hope)
            yield Value(f"Destiny dice out {where}", (*here, "destiny_out"), most=sheet.destiny)
            yield Value(f"Berserk next exchange {where}", (*here, "berserk"), "flag")


def _hero_values(sheet: Sheet, at: Path) -> Iterator[Value]:
    yield Value("Creep", (*at, "creep"), most=9999)
    yield Value("Dreams still to drop", (*at, "dreams_owed"), most=STARTING_HOPE)
    for i, dream in enumerate(sheet.dreams):
        # Destiny is whatever Hope leaves of the ten. A correction leaves at least one die of each.
        others, place = sheet.hope - dream.rating, (*at, "dreams", i)
        yield Value(f"Dream “{dream.name}”", (*place, "rating"), least=0 if others else 1, most=STARTING_HOPE - others)
        yield Value(f"Damage to “{dream.name}”", (*place, "damage"), most=STARTING_HOPE)
        yield Value(f"Name of Dream {i + 1}", (*place, "name"), "text", 1, 80)
        for rating in range(dream.rating, -1, -1):
            yield Value(f"Note for “{dream.name}” at {rating}", (*place, "notes", rating), "text", most=300)
    for field, word in TRAITS.items():
        for i, trait in enumerate(sheet.traits(field)):
            yield Value(f"{word} “{trait.name}”", (*at, field, i, "rating"), most=HIGHEST_RATING)
            yield Value(f"Name of {word} {i + 1}", (*at, field, i, "name"), "text", 1, 80)
    yield Value("Potencies", (*at, "potencies"), "list")


def _opponent_values(sheet: Sheet, at: Path) -> Iterator[Value]:
    yield Value("Attack", (*at, "attack"), most=opponents.HIGHEST_TARGET)
    yield Value("Defence", (*at, "defence"), least=1, most=opponents.HIGHEST_TARGET)
    yield Value("Health", (*at, "health"), least=1, most=opponents.MOST_HEALTH)
    for i, ability in enumerate(sheet.abilities):
        place, which = (*at, "abilities", i), f"ability {i + 1}, {ability.name}"
        yield Value(f"Margin of {which}", (*place, "margin"), most=opponents.HIGHEST_TARGET)
        yield Value(f"Description of {which}", (*place, "text"), "text", int(ability.effect == "described"), 300)
        yield Value(f"Name of ability {i + 1}", (*place, "name"), "text", 1, 80)
