"""Vampyre's special rules, joined to the core."""

from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Grid, Pool, Value
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.duality import primer
from rules.duality.game import CORE_MOVES, DualityGame
from rules.duality.state import Chair, Character, Conflict, Entrant, Purchase, Table, Turn
from rules.duality.styles.vampyre import blood, humanity
from rules.duality.styles.vampyre.humanity import HUMANITY


def _health(table: AnyTable, vampire: Character) -> str:
    states = ["starving"] * (not vampire.sheet.resource) + ["asleep"] * (vampire.id in table.state.asleep)
    return ", ".join(states).capitalize()


class Vampyre(DualityGame):
    key = "vampyre"
    name = "Vampyre: The Subterfuge"
    blurb = "The older your blood, the thinner your soul. Every Scene makes you hungrier, and the Beast is patient."
    accent = "#6d1230"
    issue_word = "Chapter"
    aspect_uses = {"Generation": "the strength of the blood", "Humanity": "holding back the Beast"}
    how_to_play = (
        "You have two Aspects: roll high in Generation, your strength, and low in Humanity, your soul.",
        primer.ROLLING,
        primer.KNACKS,
        "Scenes drain your Blood, which buys a better die or a re-roll when you use a Discipline (a vampire power).",
        "Each loss in Humanity makes that die bigger for good, and past d30 you are lost to the Beast.",
    )
    how_to_narrate = (
        primer.CALLING,
        "Tick “Disciplines come into it” when they use their powers, so that they can spend Blood.",
        "When a vampire does something monstrous, “Call a Humanity check”.",
        "Each Scene costs 1 Blood, up to 2 in a day of the story, and only “Let a vampire feed” restores it.",
        primer.ending(issue_word),
    )
    options_type = blood.VampyreOptions
    state_type = blood.VampyreState
    moves = (
        *CORE_MOVES,
        blood.StartVampireConflict,
        blood.CallVampireConflict,
        humanity.HumanityCheck,
        blood.Feed,
        blood.NextDay,
        blood.Sleep,
        blood.BuildVampire,
    )
    fate_rule = "VA2"
    resource_purpose = blood.DISCIPLINES
    bought_points_come_full = False
    hidden_options = ("low_aspect_alone",)

    def character_approved(self, turn: AnyTurn, character: Character) -> None:
        if turn.table.options.roll_blood and not character.is_antagonist:
            blood.roll_blood(turn, character)

    def follow(self, turn: Turn) -> None:
        blood.hunger(turn)
        super().follow(turn)

    def scene_ends(self, turn: AnyTurn) -> None:
        super().scene_ends(turn)
        if turn.scene.id in turn.table.state.paid_for:
            turn.emit(blood.SceneCleared(turn.scene.id))

    def check_fit(self, chair: AnyChair, hero: Character) -> None:
        if hero.id in chair.table.state.asleep:
            raise Refusal(f"{hero.name} is asleep.", "VA5")

    def check_purchase(self, chair: Chair, wanted: Purchase) -> None:
        if (wanted.item, wanted.aspect) == ("aspect", HUMANITY):
            raise Refusal("Experience never alters Humanity.", "VA2")

    def frame(self, chair: Chair, conflict: Conflict) -> None:
        # A failed check is its own lasting consequence, and must not be dealt twice.
        if conflict.aspect == HUMANITY and conflict.consequence in (None, "lasting"):
            conflict.consequence = "failure"

    def warning(self, table: Table, conflict: Conflict) -> str:
        fuelled = "Disciplines come into it, so Blood can help." * (conflict.purpose == blood.DISCIPLINES)
        return f"{humanity.warning(table, conflict) * (conflict.aspect == HUMANITY)} {fuelled}".strip()

    def settled(self, turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
        vampire = turn.table.characters[entrant.key]
        if conflict.aspect == HUMANITY and entrant.outcome == "lose" and vampire.in_play:
            humanity.fail_check(turn, vampire)
        if vampire.in_play:
            humanity.check_frenzy(turn, vampire, conflict.scene)

    def sheet(self, chair: Chair, character: Character) -> list[AnyPart]:
        parts = super().sheet(chair, character)
        for part in parts:
            if isinstance(part, Pool) and part.label == self.style.resource.name:
                part.note = _health(chair.table, character) or part.note
        return parts

    def boards(self, chair: AnyChair) -> list[Board]:
        table = chair.table
        rows = [
            [
                c.name,
                f"{c.sheet.resource} {_health(table, c).lower()}".strip(),
                f"{table.state.paid_today.get(c.id, 0)} of {blood.MOST_A_DAY}",
            ]
            for c in (chair.cast() if chair.scene_id in table.scenes else table.heroes())
            if not c.is_antagonist
        ]
        hunger = Board(f"Day {table.state.day}", [Grid("Each Scene costs Blood", ["Who", "Blood", "Paid today"], rows)])
        return super().boards(chair) + [hunger] * bool(rows)

    def values(self, table: Table, character: Character | None) -> list[Value]:
        day = Value("Day of the story", ("state", "day"), least=1, most=99999)
        return super().values(table, character) + ([] if character else [day])
