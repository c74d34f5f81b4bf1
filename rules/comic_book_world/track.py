"""The events of a bidding, from its opening to its close."""

from typing import Literal

from rules.comic_book_world.state import Bidding, Share, Side, Specialty, Table, points
from rules.core.events import Card, Event, event
from rules.core.state import NARRATOR
from rules.core.words import capitalised, listed, quoted, sentence


def _note_lead(bidding: Bidding, before: Side | None) -> None:
    """When the lead changes hands, both sides start afresh."""
    after = bidding.leader
    for side, share in bidding.shares() if after is not before else ():
        if side is before or side is after:
            share.ask_again()


@event("comic_book_world.bidding_opened")
class BiddingOpened(Event):
    id: str
    scene: str
    bidder: str
    intent: str
    price: int = 0
    size: str = ""  # Of the change that the price is for, as in "minor".
    sharing: bool = False
    lasting: bool = False

    def apply(self, table: Table) -> None:
        side = Side(self.bidder, self.intent, least=self.price or 1, changes=self.bidder if self.lasting else "")
        table.state.biddings[self.id] = Bidding(
            self.id, self.scene, self.intent, self.bidder, self.price, self.size, self.sharing, [side]
        )

    def tell(self, table: Table) -> Card:
        return Card(f"Bidding opens on “{self.intent}”.", "CB3", quiet=True)


class InBidding(Event):
    bidding: str

    def of(self, table: Table) -> Bidding:
        return table.state.biddings[self.bidding]


@event("comic_book_world.side_taken")
class SideTaken(InBidding):
    bidder: str
    intent: str

    def apply(self, table: Table) -> None:
        bidding = self.of(table)
        bidding.sides.append(Side(self.bidder, self.intent))
        bidding.price = 0

    def tell(self, table: Table) -> Card:
        if self.of(table).price:
            return Card(f"{table.name(self.bidder)} objects, so the price becomes an opening bid.", "CB13")
        return Card(f"{table.name(self.bidder)} takes a new side: “{self.intent}”.", "CB9", quiet=True)


@event("comic_book_world.bid_made")
class BidMade(InBidding):
    side: str
    bidder: str
    voice: str  # The hero, or whoever the Narrator bids as.
    villain: str
    amount: int
    total: int
    specialty: Specialty | None
    narration: str
    stays_in: bool = False

    def _side(self, table: Table) -> Side:
        return next(side for side in self.of(table).sides if side.id == self.side)

    def apply(self, table: Table) -> None:
        bidding, side = self.of(table), self._side(table)
        before = bidding.leader
        if (share := bidding.share_of(self.bidder)) is None:
            side.shares.append(share := Share(self.bidder, self.voice))
        share.allowed &= share.specialty == self.specialty
        share.name, share.villain, share.amount, share.specialty = self.voice, self.villain, self.amount, self.specialty
        share.stays_in, share.asked, side.since = self.stays_in, share.asked + 1, table.seq
        bidding.track.append((" + ".join(s.name for s in side.shares), self.total))
        if self.specialty and (self.bidder, self.specialty) not in bidding.claims:
            bidding.claims.append((self.bidder, self.specialty))
        _note_lead(bidding, before)

    def tell(self, table: Table) -> Card:
        bidding, side = self.of(table), self._side(table)
        allies = listed(share.name for share in side.shares if share.bidder != self.bidder)
        leaning = f", leaning on {self.specialty.name} ({self.specialty.rating})" if self.specialty else ""
        if bidding.price and not side.shares:
            part = f" and offers {self.amount} of it" if self.amount < bidding.price else ""
            what = f"proposes a change for {points(bidding.price)} ({bidding.size}){part}{leaning}: {side.intent}"
            rule = "CB12"
        elif not side.shares:
            verb = "opens the bidding at" if len(bidding.sides) == 1 else "answers with"
            what, rule = f"{verb} {self.amount}{leaning}: {side.intent}", "CB3"
        elif bidding.share_of(self.bidder) is None:
            what, rule = f"backs {allies} with {self.amount}{leaning}, which makes {self.total}", "CB8"
        elif len(side.shares) > 1:
            what, rule = f"raises their share to {self.amount}{leaning}, which with {allies} makes {self.total}", "CB8"
        else:
            what, rule = f"raises to {self.amount}{leaning}", "CB3"
        return Card(f"{self.voice} {sentence(what)}{quoted(self.narration)}", rule)


@event("comic_book_world.bid_withdrawn")
class BidWithdrawn(InBidding):
    bidder: str
    barred: str = ""  # The Specialty that was disallowed; without one, the bid can no longer be paid for.

    def apply(self, table: Table) -> None:
        bidding = self.of(table)
        before, (side, share) = bidding.leader, bidding.place(self.bidder)
        share.amount, share.allowed = 0, False
        share.ask_again()
        bidding.track.append((f"{share.name} (withdrawn)", side.total))
        if self.barred:
            share.specialty = None
            bidding.barred.append((self.bidder, self.barred))
            bidding.claims = [(who, s) for who, s in bidding.claims if (who, s.name) != (self.bidder, self.barred)]
        _note_lead(bidding, before)

    def tell(self, table: Table) -> Card:
        _, share = self.of(table).place(self.bidder)
        if self.barred:
            return Card(f"{self.barred} does not apply here, so {share.name}’s {share.amount} is withdrawn.", "CB7")
        return Card(f"{share.name} can no longer pay for a bid of {share.amount}, so it is withdrawn.", "CB4")


@event("comic_book_world.relented")
class Relented(InBidding):
    bidder: str
    why: Literal["chose", "outbid", "gone", "unshared"] = "chose"

    def apply(self, table: Table) -> None:
        bidding = self.of(table)
        before, (side, share) = bidding.leader, bidding.place(self.bidder)
        side.shares.remove(share)
        bidding.relented.append(self.bidder)
        for ally in side.shares:
            if ally.stays_in:
                ally.ask_again()
        if not side.shares:
            bidding.sides.remove(side)
            bidding.contested = True
        _note_lead(bidding, before)

    def tell(self, table: Table) -> Card:
        side, share = self.of(table).place(self.bidder)
        what, rule = {
            "chose": ("relents" if len(self.of(table).sides) > 1 else "withdraws", "CB3"),
            "outbid": (f"cannot reach {self.of(table).needed(side)}, and relents", "CB9"),
            "gone": ("has left the Scene, and so the bidding", "CB3"),
            "unshared": ("may not share the cost", "CB12"),
        }[self.why]
        heir = f", and {side.shares[1].name} now leads that side" if side.shares[1:] and side.shares[0] is share else ""
        return Card(f"{share.name} {what}{heir}.", "CB8" if heir else rule)


@event("comic_book_world.let_pass")
class Passed(InBidding):
    bidder: str
    forced: bool = False

    def apply(self, table: Table) -> None:
        self.of(table).passed.append(self.bidder)

    def tell(self, table: Table) -> Card:
        what = "could not outbid that, and is passed" if self.forced else "lets it pass"
        return Card(f"{table.name(self.bidder)} {what}.", "CB9")


@event("comic_book_world.stayed_in")
class StayedIn(InBidding):
    bidder: str

    def apply(self, table: Table) -> None:
        self.of(table).place(self.bidder)[1].stays_in = True

    def tell(self, table: Table) -> Card:
        _, share = self.of(table).place(self.bidder)
        return Card(f"{share.name} stays in at {share.amount}, and leaves the raise to allies.", "CB8")


@event("comic_book_world.asked_again")
class AskedAgain(InBidding):
    bidder: str

    def apply(self, table: Table) -> None:
        self.of(table).place(self.bidder)[1].ask_again()

    def tell(self, table: Table) -> Card:
        return Card(f"No more help is coming for {self.of(table).place(self.bidder)[1].name}.", "CB8")


@event("comic_book_world.turn_taken")
class TurnTaken(InBidding):
    bidder: str

    def apply(self, table: Table) -> None:
        bidding = self.of(table)
        bidding.last, bidding.turns = self.bidder, bidding.turns + 1

    def tell(self, table: Table) -> Card:
        return Card(f"The turn to bid moves on from {table.name(self.bidder)}.", "CB9", quiet=True)


class _Closed(InBidding):
    used_theme: list[str]  # The heroes who leant on a Theme or Gestalt in it (CB16).

    def apply(self, table: Table) -> None:
        del table.state.biddings[self.bidding]
        for hero in self.used_theme:
            table.characters[hero].sheet.marks.used = True


@event("comic_book_world.bidding_abandoned")
class BiddingAbandoned(_Closed):
    def tell(self, table: Table) -> Card:
        return Card(f"Nothing comes of “{self.of(table).title}”, and nobody pays.", "CB3")


@event("comic_book_world.bid_won")
class BidWon(_Closed):
    intent: str
    total: int
    paid: dict[str, int]
    changed_hero: str = ""  # To whom it is a lasting change.

    def apply(self, table: Table) -> None:
        super().apply(table)
        for bidder, cost in self.paid.items():
            if bidder == NARRATOR:
                table.state.narrator_spent += cost
            else:
                table.characters[bidder].sheet.sp -= cost
        if self.changed_hero:
            table.characters[self.changed_hero].sheet.marks.changed = True

    def tell(self, table: Table) -> Card:
        bidding = self.of(table)
        names = [share.name for share in bidding.sides[0].shares]
        paid = listed(f"{table.name(bidder)} pays {points(cost)}" for bidder, cost in self.paid.items())
        paid = capitalised(paid)
        if bidding.price:
            return Card(f"Nobody objects, and the change is made: {sentence(self.intent)} {paid}.", "CB12")
        wins, rule = ("win", "CB8") if names[1:] else ("wins", "CB5" if bidding.sides[0].shares[0].specialty else "CB3")
        return Card(f"{listed(names)} {wins} at {self.total}: {sentence(self.intent)} {paid}.", rule)
