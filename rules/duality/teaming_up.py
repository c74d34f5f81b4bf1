"""Teaming Up: helpers consent, and the leader alone rolls (DU12)."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.events import Card, event
from rules.core.fields import Ids, characters, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, sentence
from rules.duality.calling import fit
from rules.duality.rolling import InConflict, asked
from rules.duality.special import special
from rules.duality.state import Chair, Character, Conflict, Entrant, Table, Turn, style_of


@event("duality.help_asked")
class HelpAsked(InConflict):
    helpers: list[str]

    def apply(self, table: Table) -> None:
        leader = self.entrant(table)
        leader.asked, leader.teamed = self.helpers, True

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.character)} asks {listed(map(table.name, self.helpers))} to team up.", "DU12")


@event("duality.help_answered")
class HelpAnswered(InConflict):
    helper: str
    agrees: bool

    def apply(self, table: Table) -> None:
        leader, conflict = self.entrant(table), table.state.conflicts[self.conflict]
        leader.asked.remove(self.helper)
        if self.agrees:
            leader.helpers.append(self.helper)
            conflict.entrants = [e for e in conflict.entrants if self.helper not in (e.key, e.faces_only)]

    def tell(self, table: Table) -> Card:
        verb = "teams up with" if self.agrees else "does not team up with"
        return Card(f"{table.name(self.helper)} {verb} {table.name(self.character)}.", "DU12")


def _free_to_help(conflict: Conflict, leader: Entrant, helper: str) -> bool:
    """Nobody rolls and helps, helps two leaders, or helps the other side."""
    for entrant in conflict.players:
        if entrant.key == helper and (entrant.ready or entrant.teamed or entrant.side != leader.side):
            return False
        if helper in entrant.helpers or (helper in entrant.asked and entrant is not leader):
            return False
    return helper != leader.key


def decisions(table: Table, conflict: Conflict) -> Iterator[Decision]:
    for leader in conflict.players:
        for helper in leader.asked:
            yield Decision(
                kind="help",
                subject=conflict.id,
                step=leader.key,
                seat=table.characters[helper].seat,
                character=helper,
                scene=conflict.scene,
                prompt=f"Will {table.name(helper)} team up with {leader.name}? {sentence(conflict.stakes)}",
                rule="DU12",
                default=Help(agree=False),
                default_text="no",
            )


class TeamUp(Answer, tag="team_up"):
    title = "Team up"
    rule = "DU12"
    answers = ("roll",)
    helpers: Annotated[Ids, label("Ask for help from", "If they agree, you roll a better die, and they do not roll.")]

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        conflict, leader = asked(chair)
        if leader.teamed or not chair.allows(style_of(chair.table).teams_up(conflict.aspect), cls.rule):
            return
        able, refusals = [], []
        for hero in fit(chair):
            if _free_to_help(conflict, leader, hero.id):
                try:
                    able += cls([hero.id]).team(chair)[1:]
                except Refusal as refusal:
                    refusals.append(refusal)
        if able:
            most, least = style_of(chair.table).team_size, 2 - chair.table.options.leader_counts
            note = f"Your die is a level better with {counted(least, 'helper')}"
            note += f", and you can ask {most - 1} at most." if most else f", and two levels with {least + 2}."
            yield Offer(cls([able[0].id]), ask={"helpers": characters(able)}, note=note)
        elif refusals:
            raise refusals[0]

    def team(self, chair: Chair) -> list[Character]:
        conflict, leader = asked(chair)
        chair.require(
            style_of(chair.table).teams_up(conflict.aspect), self.rule, f"There is no Teaming Up in {conflict.aspect}."
        )
        if leader.teamed or any(leader.key in entrant.asked for entrant in conflict.players):
            raise Refusal(f"{leader.name} has asked, or been asked, already.", self.rule)
        helpers = [chair.present(id) for id in dict.fromkeys(self.helpers)]
        if not helpers:
            raise Refusal("Choose at least one helper.", self.rule)
        for helper in helpers:
            if helper not in fit(chair) or not _free_to_help(conflict, leader, helper.id):
                raise Refusal(f"{helper.name} is not free to help.", self.rule)
        team = [chair.table.characters[leader.key], *helpers]
        if 0 < (most := style_of(chair.table).team_size) < len(team):
            raise Refusal(f"In this style a team is at most {most}, counting its leader.", self.rule)
        special(chair).check_team(chair, conflict, team)
        return team

    def play(self, turn: Turn) -> None:
        leader, *helpers = self.team(turn)
        turn.emit(HelpAsked(turn.decision.subject, leader.id, [helper.id for helper in helpers]))


class Help(Answer, tag="help"):
    title = "Team up"
    rule = "DU12"
    answers = ("help",)
    agree: bool = True

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        if cls.free(chair):
            yield Offer(cls(), "Lend a hand", note="The leader rolls for you both.")
        yield Offer(cls(agree=False), "Decline")

    @staticmethod
    def free(chair: Chair) -> bool:
        conflict = chair.table.state.conflicts[chair.decision.subject]
        return _free_to_help(conflict, conflict.entrant(str(chair.decision.step)), str(chair.decision.character))

    def play(self, turn: Turn) -> None:
        decision = turn.decision
        if self.agree and not self.free(turn):
            raise Refusal("Someone who has rolled for themselves cannot also help.", self.rule)
        turn.emit(HelpAnswered(decision.subject, str(decision.step), str(decision.character), self.agree))
