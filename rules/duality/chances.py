"""Which die an entrant rolls, how they stand, and their exact odds."""

from collections.abc import Callable
from fractions import Fraction
from functools import reduce

from rules.core import odds
from rules.core.odds import Odds, Spread
from rules.duality.aspects import die_now
from rules.duality.resource import sources
from rules.duality.special import special
from rules.duality.state import Chair, Conflict, Entrant, Outcome, Table, style_of

MOST_TEAM_LEVELS = 2

Pick = Callable[[int, int], int]


def best_and_worst(table: Table, aspect: str) -> tuple[Pick, Pick]:
    return (max, min) if style_of(table).is_high(aspect) else (min, max)


def team_levels(table: Table, helpers: int) -> int:
    return min(MOST_TEAM_LEVELS, (table.options.leader_counts + helpers) // 2)


def entrant_die(table: Table, conflict: Conflict, entrant: Entrant, levels: int = 0, base: int = 0) -> int:
    if entrant.key not in table.characters:
        return entrant.die
    levels += entrant.levels + table.state.in_scene(conflict.scene, entrant.key).reward_levels
    levels += team_levels(table, len(entrant.helpers))
    character = table.characters[entrant.key]
    return die_now(table, character, conflict.aspect, conflict.scene, levels, base or entrant.die, conflict.purpose)


def open_flaws(chair: Chair, conflict: Conflict, entrant: Entrant) -> list[str]:
    """The Flaws that would force a re-roll if this entrant rolled now (DU9)."""
    if not entrant.player:
        return entrant.flaws
    forced = special(chair).forced_flaws(chair.table, conflict, chair.table.characters[entrant.key])
    return [flaw for flaw in dict.fromkeys([*entrant.flaws, *forced]) if flaw not in entrant.cancelled]


def standing(table: Table, conflict: Conflict, entrant: Entrant) -> Outcome:
    """How it would end on the dice now showing. Allies never beat or tie with one another (DU6)."""
    best, _ = best_and_worst(table, conflict.aspect)
    ours = [e.result for e in (entrant, *conflict.allies(entrant)) if e.result and not e.hopeless]
    opposed = to_beat(table, conflict, entrant)
    if entrant.hopeless or not (ours and opposed):
        return "win" if ours and not entrant.hopeless else "lose"
    mine = reduce(best, ours)
    return "tie" if mine == opposed else "win" if best(mine, opposed) == mine else "lose"


def to_beat(table: Table, conflict: Conflict, entrant: Entrant) -> int:
    """The best roll against this entrant so far, or 0 with none."""
    rolls = [e.result for e in conflict.opponents(entrant) if e.result and not e.hopeless]
    return reduce(best_and_worst(table, conflict.aspect)[0], rolls) if rolls else 0


def chances(
    chair: Chair,
    conflict: Conflict,
    entrant: Entrant,
    *,
    levels: int = 0,
    base: int = 0,
    cancel: int = 0,
    extra: int = 0,
) -> Odds:
    """Odds for this entrant, who re-rolls with every Knack and reward they have, while nobody else spends.

    The keywords suppose a choice: more `levels`, another `base` die, Flaws to `cancel`, or `extra` re-rolls
    (-1 where a free one is spent on something else).
    """
    table = chair.table
    best, worst = best_and_worst(table, conflict.aspect)

    def as_it_stands(other: Entrant) -> Spread:
        if other.result:
            return odds.certain(other.result)
        rolls = 1 + len(open_flaws(chair, conflict, other))
        return odds.kept([odds.die(entrant_die(table, conflict, other))] * rolls, worst)

    die = odds.die(entrant.sides or entrant_die(table, conflict, entrant, levels, base))
    flaws = int(entrant.flawed) if entrant.result else len(open_flaws(chair, conflict, entrant)) - cancel
    first = odds.certain(entrant.result) if entrant.result else odds.kept([die] * (1 + flaws), worst)
    rerolls = free_rerolls(chair, conflict, entrant) + extra
    if flaws:  # A Flaw bars re-rolls, but for the one that a waiver allows.
        rerolls = min(rerolls, int(chair.allows(False, "DU9")))
    ours = [first, *[die] * rerolls, *(as_it_stands(e) for e in conflict.allies(entrant) if not e.hopeless)]
    theirs = [as_it_stands(e) for e in conflict.opponents(entrant) if not e.hopeless]
    if entrant.hopeless or not theirs:
        return Odds(Fraction(not entrant.hopeless))
    return odds.beats(odds.kept(ours, best), odds.kept(theirs, best), high=best is max)


def reroll_could_help(chair: Chair, conflict: Conflict, entrant: Entrant) -> bool:
    hope, tied = chances(chair, conflict, entrant, extra=1), standing(chair.table, conflict, entrant) == "tie"
    return bool(hope.win or (hope.tie and not tied))


def free_rerolls(chair: Chair, conflict: Conflict, entrant: Entrant) -> int:
    here = chair.table.state.in_scene(conflict.scene, entrant.key)
    knacks = [source.name for source in sources(chair, conflict, entrant) if source.kind == "knack"]
    waived = bool(knacks) and chair.allows(False, "DU8")  # One more, however many Knacks are used up.
    return sum(name not in here.knacks_used for name in knacks) + waived + here.reward_rerolls
