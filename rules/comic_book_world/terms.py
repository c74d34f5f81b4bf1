"""What the Narrator lets come off the price of a change: a Specialty, and other people's shares (CB12)."""

from rules.comic_book_world.state import Bidding, Table, Turn
from rules.comic_book_world.track import BidWithdrawn, InBidding, Relented
from rules.core.events import Card, event
from rules.core.words import listed


@event("comic_book_world.terms_ruled")
class TermsRuled(InBidding):
    specialty: str
    sharing: bool

    def apply(self, table: Table) -> None:
        self.of(table).sharing = self.sharing

    def tell(self, table: Table) -> Card:
        granted = [f"{self.specialty} off the price"] * bool(self.specialty) + ["the cost to be shared"] * self.sharing
        return Card(f"The Narrator {f'allows {listed(granted)}' if granted else 'asks the full price'}.", "CB12")


def asked_terms(bidding: Bidding) -> tuple[str, bool]:
    """The Specialty that the proposer would take off, and whether they ask to share the cost."""
    if not bidding.price:
        return "", False
    claimed = bidding.sides[0].shares[0].specialty
    return claimed.name if claimed else "", bidding.sharing


def rule_on_terms(turn: Turn, bidding: Bidding, *, specialty: bool, sharing: bool) -> None:
    claimed, shared = asked_terms(bidding)
    if not (claimed or shared):
        return
    proposer, *allies = bidding.sides[0].shares
    turn.emit(TermsRuled(bidding.id, claimed if specialty else "", shared and sharing))
    if claimed and not specialty:
        turn.emit(BidWithdrawn(bidding.id, proposer.bidder, claimed))
    for ally in () if sharing else allies:
        turn.emit(Relented(bidding.id, ally.bidder, "unshared"))
