"""What a God may do with an act (WG4 to WG9)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.duality.aspects import die_now
from rules.duality.chances import chances
from rules.duality.state import Chair, Character, Conflict, Effect, Table, Turn, style_of
from rules.duality.styles.war_of_the_gods.faith import Transfer, move_mortals
from rules.duality.styles.war_of_the_gods.rounds import yet_to_act
from rules.duality.styles.war_of_the_gods.state import ATHEISTS, BENEVOLENCE, WRATH, fighting, war_of
from rules.duality.styles.war_of_the_gods.strife import Purpose, begin, open_strife, strife, two_out_of_two

SPREADING = {
    WRATH: "Win, and an atheist is yours. Lose, and they die with 1 of your Faith.",
    BENEVOLENCE: "Win, and an atheist is yours. Lose, and they turn to another God.",
}


@event("war_of_the_gods.acted")
class Acted(Event):
    god: str
    rested: bool = False

    def apply(self, table: Table) -> None:
        war_of(table).acted.append(self.god)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.god)} {'rests' if self.rested else 'acts'}.", "WG11", quiet=not self.rested)


@event("war_of_the_gods.messiah_sent")
class MessiahSent(Event):
    god: str
    after: int

    def apply(self, table: Table) -> None:
        table.characters[self.god].sheet.effects.append(Effect(BENEVOLENCE, 1, "Messiah"))

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.god)} sends a Messiah: Benevolence is d{self.after} for this war.", "WG7")


def decisions(table: Table) -> Iterator[Decision]:
    for god in yet_to_act(table):
        war = war_of(table)
        yield Decision(
            kind="act",
            subject=war.scene,
            step=f"{war.round}-{war.acted.count(god.id)}{'-again' * (god.id in war.snubbed)}",
            seat=god.seat,
            character=god.id,
            scene=war.scene,
            prompt=f"Round {war.round}: what does {god.name} do?",
            rule="WG11",
            default=Rest(),
            default_text="resting this round",
        )


def acting(chair: Chair) -> Character:
    return chair.table.characters[str(chair.decision.character)]


def rivals(chair: Chair) -> list[Character]:
    if found := [god for god in fighting(chair.table) if god.id != chair.decision.character]:
        return found
    raise Refusal("No other God is here.", "WG11")


def hubris_note(conflict: Conflict) -> str:
    return "".join(f" Your Hubris, {flaw}, is counted in the odds." for flaw in conflict.entrants[0].flaws)


class Act(Answer):
    answers = ("act",)


class Spread(Act, tag="spread_the_faith"):
    title = "Spread the Faith"
    rule = "WG4"
    aspect: Id

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for aspect in (BENEVOLENCE, WRATH):
            conflict = cls(aspect).conflict(chair)
            odds, note = chances(chair, conflict, conflict.entrants[0]), SPREADING[aspect] + hubris_note(conflict)
            yield Offer(cls(aspect), f"Spread the Faith by {aspect}", odds=odds, note=note)

    def conflict(self, chair: Chair) -> Conflict:
        god, courted = acting(chair), sum(c.purpose == "spread" for c in open_strife(chair.table))
        style_of(chair.table).duality(self.aspect)
        if war_of(chair.table).flocks[ATHEISTS] <= courted:
            raise Refusal("No atheist is left to convert.", self.rule)
        return strife(chair, [god], self.aspect, "The call to the atheists", "spread")

    def play(self, turn: Turn) -> None:
        conflict, god = self.conflict(turn), acting(turn)
        turn.emit(Acted(god.id))
        begin(turn, conflict, f"{god.name} spreads the Faith by {self.aspect}.", self.rule)


class Attack(Act):
    """An act against another God, in one Aspect."""

    aspect: ClassVar[str]
    purpose: ClassVar[Purpose]
    outcomes: ClassVar[str]
    # With {} for the other God: on the button, on the card, and as the Conflict's stakes.
    command: ClassVar[str]
    deed: ClassVar[str]
    stakes: ClassVar[str]
    most_buttons: ClassVar[int] = 3  # With more rivals than this, one is picked from a list.
    target: Annotated[Id, label("Which God")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        conflicts = {god.id: cls(god.id).conflict(chair) for god in rivals(chair)}
        odds, names = {id: cls.odds(chair, conflict) for id, conflict in conflicts.items()}, chair.table.name
        first, last = next(iter(conflicts)), next(reversed(conflicts))
        note = cls.outcomes + hubris_note(conflicts[first])
        if len(conflicts) > cls.most_buttons:
            choices = [Choice(id, f"{names(id)}: {odds[id]}") for id in conflicts]
            yield Offer(cls(first), cls.command.format("another God"), {"target": choices}, note=note)
        else:
            for id in conflicts:
                yield Offer(cls(id), cls.command.format(names(id)), odds=odds[id], note=note if id == last else "")

    @classmethod
    def odds(cls, chair: Chair, conflict: Conflict) -> Odds:
        return chances(chair, conflict, conflict.entrants[0])

    def conflict(self, chair: Chair) -> Conflict:
        god, target = acting(chair), next((rival for rival in rivals(chair) if rival.id == self.target), None)
        if target is None:
            raise Refusal("Choose another God who is in this Scene and has not faded.", self.rule)
        return strife(
            chair, [god, target], self.aspect, f"{god.name}’s {self.stakes.format(target.name)}", self.purpose
        )

    def play(self, turn: Turn) -> None:
        conflict, god = self.conflict(turn), acting(turn)
        turn.emit(Acted(god.id))
        begin(turn, conflict, f"{god.name} {self.deed.format(turn.table.name(self.target))}.", self.rule)


class Proselytize(Attack, tag="proselytize"):
    title = "Proselytize"
    rule = "WG5"
    aspect, purpose = BENEVOLENCE, "proselytize"
    outcomes = "Rolled in Benevolence. Win, and 1 of their Faith is yours. Losing costs nothing."
    command, deed, stakes = "Preach to {}’s faithful", "proselytizes among {}’s faithful", "mission to {}’s faithful"


class HolyWar(Attack, tag="holy_war"):
    title = "Holy War"
    rule = "WG6"
    aspect, purpose = WRATH, "holy_war"
    outcomes = "Rolled in Wrath. Whoever loses, 1 of their Faith dies."
    command, deed, stakes = "Holy War on {}", "declares Holy War on {}", "Holy War on {}"


class TwoOutOfTwo(Attack):
    purpose = "first_of_two"
    most_buttons = 1

    @classmethod
    def odds(cls, chair: Chair, conflict: Conflict) -> Odds:
        return two_out_of_two(chair, conflict)


class Smite(TwoOutOfTwo, tag="smite"):
    title = "Smite"
    rule = "WG8"
    aspect = WRATH
    outcomes = "Win twice in Wrath, and theirs is a level worse for the Scene."
    command, deed, stakes = "Smite {}", "tries to smite {}", "blow at {}"


class Guile(TwoOutOfTwo, tag="guile"):
    title = "Guile"
    rule = "WG9"
    aspect = BENEVOLENCE
    outcomes = "Win twice in Benevolence, and theirs is a level worse for the Scene."
    command, deed, stakes = "Use Guile on {}", "tries Guile on {}", "trick on {}"


class Messiah(Act, tag="messiah"):
    title = "Send a Messiah"
    rule = "WG7"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls(), cost="1 Faith", note=f"Your Benevolence is d{cls.better(chair)} for the rest of the war.")

    @classmethod
    def better(cls, chair: Chair) -> int:
        god = acting(chair)
        now, after = (die_now(chair.table, god, BENEVOLENCE, None, levels) for levels in (0, 1))
        if now == after:
            raise Refusal(f"{god.name}’s Benevolence is d{now}, and can be no better.", cls.rule)
        if god.sheet.resource < 2:
            raise Refusal(f"It would cost {god.name}’s last Faith.", cls.rule)
        return after

    def play(self, turn: Turn) -> None:
        god, after = acting(turn), self.better(turn)
        turn.emit(Acted(god.id))
        turn.emit(MessiahSent(god.id, after))
        move_mortals(turn, [Transfer(god.id, ATHEISTS)], "Those who reject the Messiah turn atheist", self.rule)


class Rest(Act, tag="rest"):
    title = "Rest this round"
    rule = "WG11"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls())

    def play(self, turn: Turn) -> None:
        turn.emit(Acted(acting(turn).id, rested=True))
