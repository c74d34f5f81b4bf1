"""What an exchange asks of each hero, and its default: playing it safe (HD8)."""

from collections.abc import Iterator

from rules.core.moves import Answer, Decision, Offer
from rules.core.odds import Odds
from rules.core.words import listed
from rules.heroes_of_destiny.chances import at_least
from rules.heroes_of_destiny.exchanges import (
    Declare,
    asked,
    attackers,
    fighters,
    incoming,
    last_used,
    safe_target,
    to_hand,
)
from rules.heroes_of_destiny.pool import successes
from rules.heroes_of_destiny.rolling import Talent, Training, with_help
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
        part, used = asked(chair)[1], last_used(chair)
        effort, targets = Declare(**used).effort(chair, to_hand(chair)), safe_target(chair)
        odds = None
        if incoming(chair) and not part.berserk:
            odds = Odds(at_least(effort, incoming(chair)), goal="to block every attack")
        elif targets:
            odds = Odds(at_least(effort, targets[0].sheet.defence + 1), goal=f"to wound {targets[0].name}")
        guard = f"Rolls only Hope dice{with_help(*used.values())}" + ", and defends first" * (not part.berserk)
        rest = f"What is left goes to attacking {targets[0].name}" if targets else "It risks no attack"
        yield Offer(cls(**used), odds=odds, note=f"{guard}. {rest}.")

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
            threat = f", who is attacked by {listed(beset)}" if beset else ""
            kind, prompt, default = "exchange", f"roll for {hero.name}{threat}", "playing it safe"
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
