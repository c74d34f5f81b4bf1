"""How a Conflict ends: outcomes, being Conflicted, and the Narrator's ruling (DU6, DU7, DU14)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, label, plain
from rules.core.moves import Answer, Decision, Offer
from rules.core.state import NARRATOR
from rules.core.words import quoted, sentence
from rules.duality.aspects import check_lasting, shift_for_good, shift_for_scene
from rules.duality.chances import standing
from rules.duality.rolling import InConflict, asked, may_reroll
from rules.duality.special import special
from rules.duality.state import Chair, Conflict, Consequence, Effect, Entrant, Outcome, Table, Turn, style_of

CONSEQUENCES = [
    Choice("failure", "Plain failure"),
    Choice("cost", "Success at a cost"),
    Choice("scene", "An Aspect a level worse for the Scene"),
    Choice("lasting", "An Aspect a level worse for good"),
]


def consequences(table: Table) -> list[Choice]:
    return [choice for choice in CONSEQUENCES if choice.value != "lasting" or style_of(table).lasting_shifts]


@event("duality.settled")
class Settled(InConflict):
    outcome: Outcome

    def apply(self, table: Table) -> None:
        self.entrant(table).outcome = self.outcome

    def tell(self, table: Table) -> Card:
        conflict = table.state.conflicts[self.conflict]
        verb, stated = {
            "win": ("wins", conflict.if_won or conflict.stakes),
            "tie": ("ties, and neither wins nor loses", conflict.stakes),
            "lose": ("loses", conflict.if_lost or conflict.stakes),
        }[self.outcome]
        return Card(
            f"{table.name(self.character)} {verb}: {sentence(stated)}", "DU7" if self.outcome == "tie" else "DU6"
        )


@event("duality.track_lost")
class TrackLost(Event):
    character: str
    after: int

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.track = self.after

    def tell(self, table: Table) -> Card:
        left = f"has {self.after} left" if self.after else "is out"
        return Card(f"{table.name(self.character)} loses a point of damage track, and {left}.", "DU14")


@event("duality.ruled")
class Ruled(InConflict):
    consequence: Consequence | None
    note: str

    def apply(self, table: Table) -> None:
        self.entrant(table).ruled = True

    def tell(self, table: Table) -> Card:
        wording = {None: "the result stands", "failure": "it is a failure", "cost": "it is a success, at a cost"}
        text = f"For {table.name(self.character)}, {wording.get(self.consequence, 'it leaves a mark')}."
        stated = table.state.conflicts[self.conflict].consequence
        return Card(text + quoted(self.note), "DU14", quiet=stated == "failure")


@event("duality.conflict_closed")
class ConflictClosed(Event):
    conflict: str
    order: list[tuple[str, int]]  # Everyone's name and final roll, the best first.

    def apply(self, table: Table) -> None:
        del table.state.conflicts[self.conflict]

    def tell(self, table: Table) -> Card:
        order = ", ".join(f"{name} ({result})" for name, result in self.order)
        return Card(
            f"The Conflict is over. From the best roll to the worst: {order}.", "DU6", quiet=len(self.order) < 3
        )


def settle(turn: Turn, conflict: Conflict) -> None:
    """Settle whoever has finished rolling, and close the Conflict once nothing is left to rule on."""
    players = conflict.players
    done = [entrant for entrant in players if entrant.result and not may_reroll(turn, conflict, entrant)]
    if conflict.mode == "each" or len(done) == len(players):
        for entrant in done:
            if not entrant.outcome:
                _settle_one(turn, conflict, entrant)
    if all(entrant.outcome and not _needs_ruling(conflict, entrant) for entrant in players):
        high = style_of(turn.table).is_high(conflict.aspect)
        ranked = sorted((e for e in conflict.entrants if e.result), key=lambda e: e.result, reverse=high)
        turn.emit(ConflictClosed(conflict.id, [(entrant.name, entrant.result) for entrant in ranked]))


def _settle_one(turn: Turn, conflict: Conflict, entrant: Entrant) -> None:
    table, hero = turn.table, turn.table.characters[entrant.key]
    turn.emit(Settled(conflict.id, hero.id, standing(table, conflict, entrant)))
    opposite = style_of(table).opposite(conflict.aspect)
    tied = any(other.result == entrant.result for other in conflict.opponents(entrant))
    if (
        tied
        and style_of(table).conflicted
        and not table.state.in_scene(conflict.scene, hero.id).has(opposite, "Conflicted")
    ):
        shift_for_scene(turn, hero, Effect(opposite, -1, "Conflicted"), "DU7")
    if entrant.outcome == "lose" and hero.sheet.track:
        turn.emit(TrackLost(hero.id, hero.sheet.track - 1))
    special(turn).settled(turn, conflict, entrant)
    if entrant.outcome == "lose" and conflict.consequence:
        _rule(turn, conflict, entrant, conflict.consequence, conflict.aspect, "")


def _needs_ruling(conflict: Conflict, entrant: Entrant) -> bool:
    return bool(entrant.outcome) and not entrant.ruled and (conflict.by_player or entrant.outcome == "lose")


def _rule(
    turn: Turn, conflict: Conflict, entrant: Entrant, consequence: Consequence | None, aspect: str, note: str
) -> None:
    hero, worse = turn.table.characters[entrant.key], style_of(turn.table).bigger(aspect, -1)
    turn.emit(Ruled(conflict.id, hero.id, consequence, note))
    if consequence == "scene":
        shift_for_scene(turn, hero, Effect(aspect, -1, "a Conflict’s consequence"), "DU14")
    elif consequence == "lasting":
        shift_for_good(turn, hero, aspect, worse, "for good", "DU14")


def decisions(conflict: Conflict) -> Iterator[Decision]:
    for entrant in conflict.players:
        if _needs_ruling(conflict, entrant):
            lost = entrant.outcome == "lose"
            verb = {"win": "won", "tie": "tied", "lose": "lost"}[str(entrant.outcome)]
            yield Decision(
                kind="ruling",
                subject=conflict.id,
                seat=NARRATOR,
                character=entrant.key,
                scene=conflict.scene,
                prompt=f"{entrant.name} {verb} in {conflict.aspect}: {sentence(conflict.stakes)} What follows?",
                rule="DU14",
                default=Rule("failure" if lost else None),
                default_text="plain failure, and nothing lasting" if lost else "the result stands",
            )


class Rule(Answer, tag="rule"):
    title = "Rule on the consequence"
    rule = "DU14"
    answers = ("ruling",)
    consequence: Annotated[Consequence | None, label("Consequence")] = None
    aspect: Annotated[Id, label("Aspect, if one is made worse")] = ""
    note: Annotated[OptionalLine, label("In a few words")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        conflict, entrant = asked(chair)
        yield Offer(chair.decision.default, "Plain failure" if entrant.outcome == "lose" else "Let it stand")
        ask = {"consequence": consequences(chair.table), "aspect": plain(style_of(chair.table).aspects), "note": None}
        yield Offer(cls("cost", conflict.aspect), "Choose a consequence", ask)

    def play(self, turn: Turn) -> None:
        conflict, entrant = asked(turn)
        if self.consequence == "lasting":
            check_lasting(turn.table)
        _rule(turn, conflict, entrant, self.consequence, self.aspect or conflict.aspect, self.note)
