"""What a pilot asks the Narrator to agree to: a repair, a modification or a favour (ME2, ME7)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from rules.common.pace import Postpone
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Line, OptionalLine, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import quoted, sentence
from rules.duality.aspects import shift_for_good
from rules.duality.calling import ConflictCalled, check_room, enter, obstacle
from rules.duality.chances import chances
from rules.duality.resource import change_resource
from rules.duality.state import Conflict, style_of
from rules.duality.style import on_ladder, step
from rules.duality.styles.storm_mecha.hangar import MechaIssued, check_docked, repair
from rules.duality.styles.storm_mecha.machines import hits_taken, hull, mecha_types, new_mecha
from rules.duality.styles.storm_mecha.state import (
    SPEED,
    SYSTEMS,
    Crew,
    Request,
    options_of,
    state_of,
)

TECH = "mecha tech"
REPAIR = "repair:"


def _rule(request: Request) -> str:
    return "ME2" if request.job == "favour" else "ME7"


def _asked_for(table: AnyTable, request: Request) -> str:
    whose = "their own Mecha" if request.owner == request.character else f"{table.name(request.owner)}’s Mecha"
    mecha = f", and with it a new {request.mecha}" * bool(request.mecha)
    return {
        "repair": f"repair {whose}",
        "modify": f"make {whose} a level {'faster and lighter' if request.faster else 'slower and heavier'}",
        "favour": f"call in a favour, “{request.favour}”{mecha}",
    }[request.job]


@event("storm_mecha.requested")
class Requested(Event):
    id: str
    request: Request

    def apply(self, table: AnyTable) -> None:
        state_of(table).requests[self.id] = self.request

    def tell(self, table: AnyTable) -> Card:
        request = self.request
        return Card(f"{table.name(request.character)} asks to {_asked_for(table, request)}.", _rule(request))


@event("storm_mecha.request_closed")
class RequestClosed(Event):
    request: str
    agreed: bool
    note: str = ""

    def apply(self, table: AnyTable) -> None:
        del state_of(table).requests[self.request]

    def tell(self, table: AnyTable) -> Card:
        request = state_of(table).requests[self.request]
        text = f"{table.name(request.character)} {'may' if self.agreed else 'cannot'} {_asked_for(table, request)}."
        return Card(text + quoted(self.note), _rule(request))


def _check(chair: AnyChair, request: Request) -> None:
    """What no ruling gets past. It is asked again of a waiting request, since the table moves on meanwhile."""
    table, rule = chair.table, _rule(request)
    asker, owner = chair.character(request.character), chair.character(request.owner)
    if request.job == "favour":
        if asker.sheet.resource < (price := options_of(table).favour_price):
            raise Refusal(f"A favour costs {price} Luck, and {asker.name} has {asker.sheet.resource}.", rule)
        if request.mecha:
            new_mecha(table, request.mecha)
            check_docked(table, owner, rule)
        return
    check_docked(table, asker, rule)
    check_docked(table, owner, rule)
    if not hull(table, owner):
        raise Refusal(f"{owner.name}’s Mecha is destroyed. It takes a favour, or the Narrator, to replace it.", "ME6")
    if request.job == "repair" and not hits_taken(owner):
        raise Refusal(f"{owner.name}’s Mecha has no damage.", rule)
    if request.job == "modify":
        if hits_taken(owner):
            raise Refusal(f"Repair {owner.name}’s Mecha first.", rule)
        if not all(on_ladder(style_of(table).ladder, owner.sheet.dice[a], _steps(request)) for a in SYSTEMS):
            raise Refusal("That is past the end of the ladder.", "ME1")


def _steps(request: Request) -> int:
    return 1 if request.faster else -1


class _Ask(Move):
    character: Id

    def request(self, chair: AnyChair) -> Request:
        raise NotImplementedError

    def checked(self, chair: AnyChair) -> Request:
        _check(chair, request := self.request(chair))
        if any((r.job, r.owner) == (request.job, request.owner) for r in state_of(chair.table).requests.values()):
            raise Refusal("The Narrator has yet to answer the last such request.", self.rule)
        return request

    def play(self, turn: AnyTurn) -> None:
        request = self.checked(turn)
        turn.emit(Requested(turn.table.new_id("r"), request))


class WorkOnMecha(_Ask, tag="work_on_mecha"):
    title = "Repair or modify a Mecha"
    rule = "ME7"
    in_scene = True
    owner: Id
    modify: bool = False
    faster: bool = False

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        for tech in chair.mine_present():
            cls._check_tech(chair, tech)
            for owner in chair.cast():
                for modify, faster in ((False, False), (True, True), (True, False)):
                    with suppress(Refusal):
                        move = cls(tech.id, owner.id, modify, faster)
                        yield Offer(move, f"Have {tech.name} {_asked_for(chair.table, move.checked(chair))}")

    @classmethod
    def _check_tech(cls, chair: AnyChair, pilot: Crew) -> None:
        skilled = any(knack.name.casefold() == TECH for knack in pilot.sheet.knacks)
        chair.require(skilled, cls.rule, "Only a pilot with the Mecha Tech Knack repairs or modifies a Mecha.")

    def request(self, chair: AnyChair) -> Request:
        tech, owner = chair.own_present(self.character), chair.present(self.owner)
        self._check_tech(chair, tech)
        return Request("modify" if self.modify else "repair", tech.id, owner.id, chair.scene.id, self.faster)


class CallFavour(_Ask, tag="call_favour"):
    title = "Call in a favour"
    table_wide = True
    rule = "ME2"
    favour: Annotated[Line, label("What do you need, and who owes you?")]
    mecha: Annotated[Id, label("Is it a new Mecha?")] = ""

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        ask = {"favour": None, "mecha": [Choice("", "No, something else"), *mecha_types(chair.table)]}
        cost = f"{options_of(chair.table).favour_price} Luck, if the Narrator agrees"
        for pilot in chair.mine():
            move = cls(pilot.id, "The quartermaster looks the other way")
            move.checked(chair)
            yield Offer(move, f"Call in a favour as {pilot.name}", ask, cost)

    def request(self, chair: AnyChair) -> Request:
        pilot = chair.own(self.character)
        return Request("favour", pilot.id, pilot.id, favour=self.favour, mecha=self.mecha)


def decisions(table: AnyTable) -> Iterator[Decision]:
    for id, request in state_of(table).requests.items():
        default, text = {
            "repair": (Agree(), "it is repaired with no roll"),
            "modify": (Decline(), "the Mecha stays as it is"),
            "favour": (Postpone(), "it stays on the desk"),
        }[request.job]
        yield Decision(
            kind="request",
            subject=id,
            seat=NARRATOR,
            scene=request.scene,
            prompt=f"{table.name(request.character)} asks to {sentence(_asked_for(table, request))}",
            rule=_rule(request),
            default=default,
            default_text=text,
        )


def drop_lapsed(turn: AnyTurn) -> None:
    for id, request in list(state_of(turn.table).requests.items()):
        try:
            _check(turn, request)
        except Refusal as refusal:
            turn.move_to(request.scene)
            turn.emit(RequestClosed(id, agreed=False, note=refusal.message))


class Agree(Answer, tag="agree_request"):
    title = "Agree"
    answers = ("request",)
    roll: bool = False

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls())
        with suppress(Refusal):
            conflict = cls._conflict(chair)
            words = f"Make it a Pilot Conflict against d{conflict.entrants[1].die}"
            yield Offer(cls(roll=True), words, odds=chances(chair, conflict, conflict.players[0]))

    @staticmethod
    def _conflict(chair: AnyChair) -> Conflict:
        table, request = chair.table, state_of(chair.table).requests[chair.decision.subject]
        if request.job != "repair":
            raise Refusal("Only a repair is made a Conflict in this way.", "ME7")
        check_room(chair)
        owner, ladder = table.characters[request.owner], style_of(table).ladder
        against = obstacle(step(ladder, ladder[0], hits_taken(owner) - 1), "the damage")
        entrants = [enter(chair, chair.character(request.character), "Pilot"), against]
        conflict = Conflict(table.new_id("k"), chair.scene.id, "Pilot", f"Repair {owner.name}’s Mecha", entrants)
        conflict.consequence, conflict.purpose = "failure", REPAIR + owner.id
        return conflict

    def play(self, turn: AnyTurn) -> None:
        table, request = turn.table, state_of(turn.table).requests[turn.decision.subject]
        owner = table.characters[request.owner]
        if self.roll:
            conflict = self._conflict(turn)
            turn.emit(ConflictCalled(conflict.id, conflict))
        turn.emit(RequestClosed(turn.decision.subject, agreed=True))
        if request.job == "favour":
            if price := options_of(table).favour_price:
                change_resource(turn, owner, -price, "on a favour", "ME2")
            if request.mecha:
                turn.emit(MechaIssued(owner.id, *new_mecha(table, request.mecha)))
        elif request.job == "modify":
            shift_for_good(turn, owner, SPEED, _steps(request), "as modified", "ME7", whole=True)
        elif not self.roll:
            repair(turn, owner)


class Decline(Answer, tag="decline_request"):
    title = "Decline"
    answers = ("request",)
    note: Annotated[OptionalLine, label("Why not?")] = ""

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        yield Offer(cls(), ask={"note": None})

    def play(self, turn: AnyTurn) -> None:
        turn.emit(RequestClosed(turn.decision.subject, agreed=False, note=self.note))
