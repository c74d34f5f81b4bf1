"""What a God may do with an act (WG4 to WG9)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds, percent
from rules.core.refusal import Refusal
from rules.duality.aspects import die_now
from rules.duality.chances import chances
from rules.duality.rolling import wins
from rules.duality.state import Chair, Character, Conflict, Effect, Table, Turn, style_of
from rules.duality.styles.war_of_the_gods.faith import Transfer, move_mortals
from rules.duality.styles.war_of_the_gods.rounds import yet_to_act
from rules.duality.styles.war_of_the_gods.state import ATHEISTS, BENEVOLENCE, WRATH, fighting, war_of
from rules.duality.styles.war_of_the_gods.strife import Purpose, begin, open_strife, strife, two_out_of_two

SPREADING = (
    "Win, and you gain 1 Faith. Lose by Benevolence, and another God gains it. "
    "Lose by Wrath, and the atheists die, with 1 of your Faith."
)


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
    effect: Effect
    die: int  # Benevolence, with it.

    def apply(self, table: Table) -> None:
        table.characters[self.god].sheet.effects.append(self.effect)

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.god)} sends a Messiah: Benevolence is d{self.die} for this war.", "WG7")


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


def rivals(chair: Chair) -> list[Character]:
    if found := [god for god in fighting(chair.table) if god.id != chair.decision.character]:
        return found
    raise Refusal("No other God is here.", "WG11")


class Act(Answer):
    answers = ("act",)


class RolledAct(Act):
    def conflict(self, chair: Chair) -> Conflict:
        raise NotImplementedError

    def announce(self, table: Table) -> str:
        """What follows the God's name on the card."""
        raise NotImplementedError

    @classmethod
    def odds(cls, chair: Chair, conflict: Conflict) -> Odds:
        return chances(chair, conflict, conflict.entrants[0])

    def weigh(self, chair: Chair) -> list[str]:
        conflict = self.conflict(chair)
        return [
            f"In {conflict.aspect}, {wins(chair.table, conflict.aspect)}.",
            *(f"The odds count {e.name}’s Hubris, {flaw}." for e in conflict.players for flaw in e.flaws),
        ]

    def play(self, turn: Turn) -> None:
        conflict, god = self.conflict(turn), turn.asked
        turn.emit(Acted(god.id))
        begin(turn, conflict, f"{god.name} {self.announce(turn.table)}.", self.rule)


class Spread(RolledAct, tag="spread_the_faith"):
    title = "Spread the Faith"
    rule = "WG4"
    aspect: Annotated[Id, label("By which Aspect")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        odds = {aspect: cls.odds(chair, cls(aspect).conflict(chair)) for aspect in (BENEVOLENCE, WRATH)}
        choices = [Choice(aspect, f"{aspect}: {percent(each.win)} to win") for aspect, each in odds.items()]
        yield Offer(cls(BENEVOLENCE), "Spread the Faith to the atheists", {"aspect": choices}, note=SPREADING)

    def conflict(self, chair: Chair) -> Conflict:
        god, courted = chair.asked, sum(c.purpose == "spread" for c in open_strife(chair.table))
        style_of(chair.table).duality(self.aspect)
        if war_of(chair.table).flocks[ATHEISTS] <= courted:
            raise Refusal("No atheist is left to convert.", self.rule)
        return strife(chair, [god], self.aspect, "The call to the atheists", "spread")

    def announce(self, table: Table) -> str:
        return f"spreads the Faith by {self.aspect}"


class Attack(RolledAct):
    """An act against another God, in one Aspect."""

    aspect: ClassVar[str]
    purpose: ClassVar[Purpose]
    outcomes: ClassVar[str]
    # With {} for the other God: on the button, on the card, and as the Conflict's stakes.
    command: ClassVar[str]
    deed: ClassVar[str]
    stakes: ClassVar[str]
    target: Annotated[Id, label("Which God")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        name = chair.table.name
        odds = {god.id: cls.odds(chair, cls(god.id).conflict(chair)) for god in rivals(chair)}
        best = max(odds, key=lambda id: odds[id].win)
        if len(odds) == 1:
            yield Offer(cls(best), cls.command.format(name(best)), odds=odds[best], note=cls.outcomes)
        else:
            choices = [Choice(id, f"{name(id)}: {percent(each.win)} to win") for id, each in odds.items()]
            yield Offer(cls(best), cls.command.format("a rival"), {"target": choices}, note=cls.outcomes)

    def conflict(self, chair: Chair) -> Conflict:
        god, target = chair.asked, next((rival for rival in rivals(chair) if rival.id == self.target), None)
        if target is None:
            raise Refusal("Choose another God who is in this Scene and has not faded.", self.rule)
        return strife(
            chair, [god, target], self.aspect, f"{god.name}’s {self.stakes.format(target.name)}", self.purpose
        )

    def announce(self, table: Table) -> str:
        return self.deed.format(table.name(self.target))


class Proselytize(Attack, tag="proselytize"):
    title = "Proselytize"
    rule = "WG5"
    aspect, purpose = BENEVOLENCE, "proselytize"
    outcomes = "Win, and 1 of their Faith is yours. Losing costs nothing."
    command, deed, stakes = "Preach to {}’s faithful", "preaches to {}’s faithful", "mission to {}’s faithful"


class HolyWar(Attack, tag="holy_war"):
    title = "Holy War"
    rule = "WG6"
    aspect, purpose = WRATH, "holy_war"
    outcomes = "Whichever of you loses, 1 of that God’s Faith dies."
    command, deed, stakes = "Holy War on {}", "declares Holy War on {}", "Holy War on {}"


class TwoOutOfTwo(Attack):
    purpose = "first_of_two"
    shelf = "rare"  # type: ignore[assignment]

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
    shelf = "rare"  # type: ignore[assignment]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        note = f"There is no roll. Your Benevolence improves to d{cls.better(chair)} for the rest of the war."
        yield Offer(cls(), cost="1 Faith", note=note)

    @classmethod
    def better(cls, chair: Chair) -> int:
        god = chair.asked
        now, after = (die_now(chair.table, god, BENEVOLENCE, None, levels) for levels in (0, 1))
        if now == after:
            raise Refusal(f"{god.name}’s Benevolence is d{now}, and can be no better.", cls.rule)
        if god.sheet.resource < 2:
            raise Refusal(f"It would cost {god.name}’s last Faith.", cls.rule)
        return after

    def play(self, turn: Turn) -> None:
        god, after = turn.asked, self.better(turn)
        turn.emit(Acted(god.id))
        turn.emit(MessiahSent(god.id, Effect(BENEVOLENCE, 1, "Messiah"), after))
        move_mortals(turn, [Transfer(god.id, ATHEISTS)], "Those who reject the Messiah turn atheist", self.rule)


class Rest(Act, tag="rest"):
    title = "Rest this round"
    rule = "WG11"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls())

    def play(self, turn: Turn) -> None:
        turn.emit(Acted(turn.asked.id, rested=True))
