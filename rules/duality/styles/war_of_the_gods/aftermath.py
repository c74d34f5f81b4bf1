"""What comes of an act once its dice are final (WG4 to WG6, WG8, WG9). A tie moves no Faith (WG11)."""

from rules.core.events import Die
from rules.duality.aspects import shift_for_scene
from rules.duality.state import Character, Conflict, Effect, Outcome, Turn
from rules.duality.styles.war_of_the_gods.acts import Guile, Smite
from rules.duality.styles.war_of_the_gods.faith import Transfer, move_mortals
from rules.duality.styles.war_of_the_gods.state import ATHEISTS, DEAD, WRATH, war_of
from rules.duality.styles.war_of_the_gods.strife import begin, strife


def resolve(turn: Turn, conflict: Conflict) -> None:
    gods, outcome = [turn.table.characters[e.key] for e in conflict.players], conflict.players[0].outcome
    # Acts overlap, so one of these Gods may have faded while the other was deciding on a re-roll.
    if outcome in (None, "tie") or not all(war_of(turn.table).flocks[god.id] for god in gods):
        return
    god, target = gods[0], gods[-1]
    if conflict.purpose == "spread":
        _spread(turn, god, conflict.aspect, outcome)
    elif conflict.purpose == "holy_war":
        loser = target if outcome == "win" else god
        move_mortals(turn, [Transfer(loser.id, DEAD)], f"A host of {loser.name}’s faithful dies", "WG6")
    elif outcome == "lose":
        return
    elif conflict.purpose == "proselytize":
        move_mortals(turn, [Transfer(target.id, god.id)], f"Some of the faithful go over to {god.name}", "WG5")
    else:
        act = Smite if conflict.aspect == WRATH else Guile
        if conflict.purpose == "first_of_two":
            second = strife(turn, gods, conflict.aspect, conflict.stakes, "second_of_two")
            begin(turn, second, f"{god.name} must beat {target.name} once more.", act.rule)
        else:
            shift_for_scene(turn, target, Effect(conflict.aspect, -1, f"{god.name}’s {act.title}"), act.rule)


def _spread(turn: Turn, god: Character, aspect: str, outcome: Outcome | None) -> None:
    war = war_of(turn.table)
    others = [other for other in turn.table.heroes() if other.id in war.living and other is not god]
    if not war.flocks[ATHEISTS]:
        return
    if outcome == "win":
        move_mortals(turn, [Transfer(ATHEISTS, god.id)], "Some atheists are converted", "WG4")
    elif aspect == WRATH:
        why = "The portents get out of hand and kill believer and atheist alike"
        move_mortals(turn, [Transfer(ATHEISTS, DEAD), Transfer(god.id, DEAD)], why, "WG4")
    elif others:
        lot = Die(len(others), turn.roll(len(others))) if len(others) > 1 else None
        chosen = others[lot.face - 1 if lot else 0]
        among = f" (by lot: {', '.join(f'{n} for {other.name}' for n, other in enumerate(others, 1))})" if lot else ""
        move_mortals(turn, [Transfer(ATHEISTS, chosen.id)], f"The atheists turn to another God{among}", "WG4", lot)
