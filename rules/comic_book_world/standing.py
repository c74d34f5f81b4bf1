"""Where each bidder stands: how high they could go, and whether the bidding waits for them (CB4, CB9)."""

from rules.comic_book_world import pools
from rules.comic_book_world.state import Bidding, Character, Share, Side, Specialty, Table
from rules.core.state import NARRATOR


def bidders(table: Table, scene: str) -> list[str]:
    """In their order round the table. The Narrator is one bidder, whichever villain speaks."""
    return [*(c.id for c in table.cast(scene) if not c.is_antagonist), NARRATOR]


def outsiders(table: Table, bidding: Bidding) -> list[str]:
    """Those who may still join."""
    return [b for b in bidders(table, bidding.scene) if b not in bidding.relented and not bidding.share_of(b)]


def undecided(table: Table, bidding: Bidding) -> list[str]:
    """Outsiders who are still waited for."""
    return [] if bidding.contested else [b for b in outsiders(table, bidding) if b not in bidding.passed]


def claimable(table: Table, bidding: Bidding | None, bidder: str) -> list[tuple[Character, Specialty]]:
    owners = table.antagonists() if bidder == NARRATOR else [table.characters[bidder]]
    barred = bidding.barred if bidding else []
    return [(owner, s) for owner in owners for s in owner.sheet.specialties if (bidder, s.name) not in barred]


def claimable_on(table: Table, bidding: Bidding | None, side: Side | None, bidder: str) -> list[Specialty]:
    """Towards a price, only the Specialty that was named with the proposal can be claimed."""
    found = [specialty for _, specialty in claimable(table, bidding, bidder)]
    if bidding and bidding.price and side:
        share = bidding.share_of(bidder)
        return [s for s in found if share and share.specialty and s.name == share.specialty.name]
    return found


def _funds(table: Table, bidding: Bidding, bidder: str) -> int:
    return pools.free(table, bidder, bidding) + pools.buyable(table, bidder)


def _best_rating(table: Table, bidding: Bidding, side: Side | None, bidder: str) -> int:
    return max((specialty.rating for specialty in claimable_on(table, bidding, side, bidder)), default=0)


def utmost(table: Table, bidding: Bidding, side: Side, share: Share) -> int:
    """The highest that this share could go, with its best Specialty and all its Fanboy Support."""
    funds = _funds(table, bidding, share.bidder)
    if side.shares[0] is share:
        rating = _best_rating(table, bidding, side, share.bidder)
    else:
        rating = share.specialty.rating if share.specialty and share.allowed else 0
    return max(share.amount, funds + rating if funds else 0)


def helpers(table: Table, bidding: Bidding, side: Side | None) -> list[str]:
    """Heroes who have yet to answer, and could come in on this side or on a new one."""
    if side and (side.id == NARRATOR or (bidding.price and not bidding.sharing)):
        return []
    return [b for b in undecided(table, bidding) if b != NARRATOR and _funds(table, bidding, b)]


def within_reach(table: Table, bidding: Bidding, side: Side | None) -> bool:
    """Whether this side, or a new one of heroes, could take the lead with all the help that may yet come."""
    heroes = helpers(table, bidding, side)
    reach = sum(_funds(table, bidding, hero) for hero in heroes)
    if side:
        reach += sum(utmost(table, bidding, side, share) for share in side.shares)
    else:
        reach += max((_best_rating(table, bidding, None, hero) for hero in heroes), default=0)
    return reach >= bidding.needed(side)


def must_answer(table: Table, bidding: Bidding, side: Side, share: Share) -> bool:
    if not share.amount:
        return True
    return side is not bidding.leader and not share.stays_in and utmost(table, bidding, side, share) > share.amount


def backed(table: Table, bidding: Bidding, side: Side | None, bidder: str) -> bool:
    """Whether anyone else is still to say if they will raise for this side."""
    allies = [s.bidder for s in side.shares if must_answer(table, bidding, side, s)] if side else []
    return bool({*allies, *helpers(table, bidding, side)} - {bidder})


def awaited(table: Table, bidding: Bidding) -> list[str]:
    due = {share.bidder for side, share in bidding.shares() if must_answer(table, bidding, side, share)}
    due.update(undecided(table, bidding))
    ring = bidders(table, bidding.scene)
    start = ring.index(bidding.last) + 1 if bidding.last in ring else 0
    queue = [bidder for bidder in ring[start:] + ring[:start] if bidder in due]
    return queue[:1] if table.options.strict_order else queue
