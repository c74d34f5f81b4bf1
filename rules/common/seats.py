"""The campaign's first event, who sits at the table, and who is away."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import field
from msgspec.structs import replace

from rules.common.orders import OrderStopped
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, label
from rules.core.moves import Move, Offer
from rules.core.refusal import NotYours, Refusal
from rules.core.state import NARRATOR, SYSTEM, AnyTable, Pace, Seat
from rules.core.turn import AnyChair, AnyTurn
from rules.core.words import capitalised


@event("campaign.started")
class CampaignStarted(Event):
    game: str
    options: dict[str, Any]
    narrated: bool
    pace: Pace = field(default_factory=Pace)  # Stored, so that a new usual pace changes no old campaign.

    def apply(self, table: AnyTable) -> None:
        table.pace = replace(self.pace)
        if self.narrated:
            table.seats[NARRATOR] = Seat(NARRATOR)

    def tell(self, table: AnyTable) -> Card:
        return Card("The campaign begins.")


@event("seat.taken")
class SeatTaken(Event):
    id: str

    def apply(self, table: AnyTable) -> None:
        table.seats[self.id] = Seat(self.id)

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.id)} joins the table.")


@event("seat.left")
class SeatLeft(Event):
    seat: str

    def apply(self, table: AnyTable) -> None:
        table.seats[self.seat] = Seat(self.seat, away=True, left=True)
        for character in table.characters.values():
            character.benched |= character.seat == self.seat

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.seat)} leaves the table, and their characters are benched.")


NarratorChange = Literal["co_narrator", "handover", "succession", "admin"]


@event("seat.narrator_changed")
class NarratorChanged(Event):
    """`actor` is the opaque id of the account that now sits in the Narrator's seat."""

    how: NarratorChange
    actor: str
    former_seat: str

    def apply(self, table: AnyTable) -> None:
        table.seats[NARRATOR] = Seat(NARRATOR)

    def tell(self, table: AnyTable) -> Card:
        wording = {
            "co_narrator": "becomes a co-Narrator",
            "handover": "takes over as Narrator",
            "succession": "takes over as Narrator, as the named successor",
            "admin": "is made Narrator by an admin",
        }
        return Card(f"{table.name(self.former_seat)} {wording[self.how]}.")


@event("seat.away")
class WentAway(Event):
    seat: str
    why: Literal["said", "marked", "missed"]

    def apply(self, table: AnyTable) -> None:
        table.seats[self.seat].away = True

    def tell(self, table: AnyTable) -> Card:
        why = {"said": "is away", "marked": "is marked as away", "missed": "has missed two deadlines, and is away"}
        return Card(f"{table.name(self.seat)} {why[self.why]}. Their defaults are played at once until they post.")


@event("seat.back")
class CameBack(Event):
    seat: str

    def apply(self, table: AnyTable) -> None:
        table.seats[self.seat] = Seat(self.seat)

    def tell(self, table: AnyTable) -> Card:
        return Card(f"{table.name(self.seat)} is back.", quiet=not table.seats[self.seat].away)


def seat_choices(table: AnyTable, seats: list[str]) -> list[Choice]:
    return [Choice(seat, capitalised(table.name(seat))) for seat in seats]


def known_seat(table: AnyTable, seat: str) -> Seat:
    if seat not in table.seats or table.seats[seat].left:
        raise Refusal("Choose someone who is at this table.")
    return table.seats[seat]


class TakeSeat(Move, tag="take_seat"):
    title = "Join the table"
    by = "system"
    seat: Id

    def play(self, turn: AnyTurn) -> None:
        turn.emit(SeatTaken(self.seat))


class LeaveSeat(Move, tag="leave_seat"):
    title = "Leave the table"
    by = "system"
    seat: Id

    def play(self, turn: AnyTurn) -> None:
        turn.emit(SeatLeft(self.seat))


class ChangeNarrator(Move, tag="change_narrator"):
    title = "Change the Narrator"
    by = "system"
    how: NarratorChange
    actor: Id
    former_seat: Id

    def play(self, turn: AnyTurn) -> None:
        turn.emit(NarratorChanged(self.how, self.actor, self.former_seat))
        vacated = [self.former_seat] + [NARRATOR] * (self.how != "co_narrator")
        for order in [order for order in turn.table.orders.values() if order.seat in vacated]:
            # A new Narrator has no business with the last one's orders.
            only = [order.seat if order.seat != NARRATOR else SYSTEM]
            turn.emit(OrderStopped(order.id, order.seat, "The seat has changed hands", "expired"), only=only)
        # Nobody is left in that seat to answer for its characters, until they are handed on.
        if not turn.table.seats[self.former_seat].away:
            turn.emit(WentAway(self.former_seat, "marked"))


class GoAway(Move, tag="go_away"):
    title = "Say that you are away"
    by = "anyone"
    heading = "Absence"
    seat: Annotated[Id, label("Who")] = ""

    @classmethod
    def offers(cls, chair: AnyChair) -> Iterator[Offer]:
        table = chair.table
        if not table.seats[chair.seat].away:
            yield Offer(cls(), note="Your defaults are played at once, until you post again.")
        if chair.narrates and (here := [seat for seat in table.players() if not table.seats[seat].away]):
            yield Offer(cls(here[0]), "Mark a player as away", {"seat": seat_choices(table, here)})

    def play(self, turn: AnyTurn) -> None:
        seat = known_seat(turn.table, self.seat or turn.seat)
        if seat.id != turn.seat and not turn.narrates:
            raise NotYours("Only the Narrator can mark someone else as away.")
        if seat.away:
            raise Refusal("They are away already.")
        turn.emit(WentAway(seat.id, "said" if seat.id == turn.seat else "marked"))


def note_return(turn: AnyTurn) -> None:
    seat = turn.table.seats[turn.seat]
    if seat.away or seat.missed:
        turn.emit(CameBack(seat.id))
