"""Playing it safe: the default in an exchange, and the standing orders that make it a habit."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.orders import Order
from rules.core.fields import Choice, Id, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.refusal import Refusal
from rules.core.state import StandingOrder
from rules.core.words import listed
from rules.heroes_of_destiny.chances import at_least
from rules.heroes_of_destiny.checks import RollCheck
from rules.heroes_of_destiny.exchanges import Declare, asked, attackers, fighters, safe_target, to_hand
from rules.heroes_of_destiny.pool import successes
from rules.heroes_of_destiny.rolling import Talent, Training, ask_skills, skills
from rules.heroes_of_destiny.sharing import Share
from rules.heroes_of_destiny.state import Chair, Exchange, Table, Turn


class PlaySafe(Answer, tag="play_safe"):
    """The roll and the sharing in one move, so that a missed deadline costs the table one wait and not two."""

    title = "Play it safe"
    rule = "HD8"
    answers = ("exchange", "share")
    talent: Talent = ""
    training: Training = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if chair.decision.kind != "exchange":
            return
        hero, part = asked(chair)
        effort, targets = Declare().effort(chair, to_hand(chair)), safe_target(chair)
        incoming = sum(opponent.sheet.attack for opponent in attackers(chair.table, chair.scene.id, hero))
        odds = None
        if incoming and not part.berserk:
            odds = Odds(at_least(effort, incoming), goal="to turn every attack")
        elif targets:
            odds = Odds(at_least(effort, targets[0].sheet.defence + 1), goal=f"to wound {targets[0].name}")
        guard = "Rolls Hope alone" if part.berserk else "Rolls Hope alone and defends first"
        rest = f"What is left goes to attacking {targets[0].name}" if targets else "It risks no attack"
        yield Offer(cls(), odds=odds, note=f"{guard}. {rest}.")

    def play(self, turn: Turn) -> None:
        if turn.decision.kind == "exchange":
            targets = [opponent.id for opponent in safe_target(turn)]
            Declare(targets, talent=self.talent, training=self.training).play(turn)
        Share.cautious(turn).play(turn)


def decisions(table: Table, exchange: Exchange) -> Iterator[Decision]:
    number = table.state.scenes[exchange.scene].exchanges
    for hero in fighters(table, exchange):
        part = exchange.parts[hero.id]
        if part.shares is not None:
            continue
        if part.successes is None:
            beset = [opponent.name for opponent in attackers(table, exchange.scene, hero)]
            threat = f", attacked by {listed(beset)}," if beset else ""
            kind, prompt, default = "exchange", f"what does {hero.name}{threat} do?", "Hope alone, defending first"
        else:
            kind, prompt, default = "share", f"share {hero.name}’s {successes(part.successes)}", "defence comes first"
        yield Decision(
            kind=kind,
            subject=exchange.scene,
            step=exchange.id,
            character=hero.id,
            seat=hero.seat,
            scene=exchange.scene,
            prompt=f"Exchange {number}: {prompt}",
            default=PlaySafe(),
            default_text=default,
            rule="HD8",
        )


class _HopeAlone(Order, kw_only=True):
    talent: Talent = ""
    training: Training = ""

    def check(self, chair: Chair) -> None:
        hero = chair.own(self.character)
        if hero.is_antagonist:
            raise Refusal("Only heroes roll.", "HD8")
        skills(hero, self.talent, self.training)
        if self.contest and self.contest not in chair.table.scenes:
            raise Refusal("That Scene is over.")

    def rolling(self, table: Table) -> str:
        helped_by = [name for name in (self.talent, self.training) if name]
        return f"{table.name(self.character)} will roll Hope alone" + f" with {listed(helped_by)}" * bool(helped_by)


class ExchangeOrder(_HopeAlone, tag="exchange_order", kw_only=True):
    title = "Leave orders for exchanges"
    answers = ("exchange", "share")
    contest: Annotated[Id, label("For")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        scopes = [Choice(chair.scene.id, "This Scene")] if chair.scene_id else []
        scopes.append(Choice("", "Every Scene, as a habit"))
        for hero in () if chair.narrates else chair.mine():
            yield Offer(
                cls(character=hero.id, contest=chair.scene_id or ""),
                f"Leave orders for {hero.name}’s exchanges",
                {"contest": scopes, **ask_skills(hero)},
                note="Roll Hope alone and defend first, without waiting for you. Only you see this order.",
            )

    def wording(self, table: Table) -> str:
        scope = f" of “{table.scenes[self.contest].title}”" if self.contest else ""
        return f"{self.rolling(table)} and defend first, in every exchange{scope}"

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer:
        return PlaySafe(self.talent, self.training)


class CheckOrder(_HopeAlone, tag="check_order"):
    title = "Leave orders for checks"
    answers = ("check",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in () if chair.narrates else chair.mine():
            note = "Roll Hope alone in every check, without waiting for you. Only you see this order."
            yield Offer(cls(character=hero.id), f"Leave orders for {hero.name}’s checks", ask_skills(hero), note=note)

    def check(self, chair: Chair) -> None:
        super().check(chair)
        if self.contest:
            raise Refusal("An order for checks is a habit, and serves in every Scene.")

    def wording(self, table: Table) -> str:
        return f"{self.rolling(table)} in every check"

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer:
        return RollCheck(in_order=True, talent=self.talent, training=self.training)
