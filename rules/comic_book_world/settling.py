"""Whom a bidding waits for, what follows in it by itself, and how it closes (CB3, CB9, CB13)."""

from collections.abc import Iterator

from rules.comic_book_world import pools, standing
from rules.comic_book_world.relenting import LetPass, Relent
from rules.comic_book_world.state import Bidding, Table, points
from rules.comic_book_world.terms import asked_terms
from rules.comic_book_world.track import AskedAgain, BiddingAbandoned, BidWithdrawn, BidWon, Passed, Relented
from rules.core.events import Event
from rules.core.moves import Decision
from rules.core.state import NARRATOR
from rules.core.words import listed, sentence


def _state_of_play(bidding: Bidding) -> str:
    top = bidding.leader or max(bidding.sides, key=lambda side: side.total)
    if bidding.price:
        return f"{top.shares[0].name} would pay {points(bidding.price)} for a change: {sentence(top.intent)}"
    verb = "bid" if top.shares[1:] else "bids"
    return f"{listed(share.name for share in top.shares)} {verb} {top.total}: {sentence(top.intent)}"


def _prompt(bidding: Bidding, bidder: str) -> str:
    side, share = bidding.place(bidder)
    if not share.amount:
        return f"{share.name}’s bid for “{side.intent}” was withdrawn. Bid again, or give it up?"
    if side is bidding.leader:
        return f"{share.name} leads at {side.total}."
    if not bidding.leader:
        return f"“{side.intent}” takes {bidding.needed(side)}, and stands at {side.total}. Raise, or give it up?"
    return f"{_state_of_play(bidding)} {share.name}’s side is at {side.total}. Raise, or relent?"


def decisions(table: Table, bidding: Bidding) -> Iterator[Decision]:
    """Everyone who may act has a decision, so that they or their ceiling can; only some are waited for."""
    awaited, outsiders = standing.awaited(table, bidding), standing.outsiders(table, bidding)
    for bidder in standing.bidders(table, bidding.scene):
        share, hero = bidding.share_of(bidder), table.characters.get(bidder)
        if share:
            prompt, otherwise = _prompt(bidding, bidder), "relenting, at no cost"
        elif bidder in outsiders:
            who = hero.name if hero else "the Narrator"
            question = f"Does {who} let it pass?" if bidder in awaited else f"There is still time for {who} to join."
            prompt = f"{_state_of_play(bidding)} {question}"
            otherwise = "it passes, at its full price" if not hero and any(asked_terms(bidding)) else "letting it pass"
        else:
            continue
        yield Decision(
            kind="bid" if share else "join",
            subject=bidding.id,
            seat=hero.seat if hero else NARRATOR,
            character=hero.id if hero else None,
            scene=bidding.scene,
            step=f"{share.asked if share else 0}-{bidding.turns}",
            prompt=prompt,
            default=Relent() if share else LetPass(),
            default_text=otherwise,
            rule="CB3" if share else "CB13" if bidding.price else "CB9",
            optional=bidder not in awaited,
        )


def consequences(table: Table, bidding: Bidding) -> Iterator[Event]:
    """What follows with nobody choosing. Only the first is to be emitted: it changes what the rest would be."""
    present = standing.bidders(table, bidding.scene)
    for side, share in bidding.shares():
        if share.bidder not in present:
            yield Relented(bidding.id, share.bidder, "gone")
        if side.cost(share) > pools.free(table, share.bidder, bidding):
            yield BidWithdrawn(bidding.id, share.bidder)
        if not standing.utmost(table, bidding, side, share):
            yield Relented(bidding.id, share.bidder, "outbid")
    trailing = [side for side in bidding.sides if side is not bidding.leader]
    for side in trailing:
        if not standing.within_reach(table, bidding, side):
            yield Relented(bidding.id, side.shares[-1].bidder, "outbid")
        if not standing.backed(table, bidding, side, ""):
            able = (s for s in side.shares if standing.utmost(table, bidding, side, s) > s.amount)
            yield from (AskedAgain(bidding.id, share.bidder) for share in able)
    undecided = standing.undecided(table, bidding)
    # The Narrator is asked however little is in the pool, having a Specialty to judge or a price to ask.
    for hero in (bidder for bidder in undecided if bidder != NARRATOR):
        useful = (side for side in [None, *trailing] if hero in standing.helpers(table, bidding, side))
        if not any(standing.within_reach(table, bidding, side) for side in useful):
            yield Passed(bidding.id, hero, forced=True)
    if len(bidding.sides) < 2 and not standing.awaited(table, bidding):
        yield _close(bidding)


def leant_on_theme(bidding: Bidding) -> list[str]:
    """The heroes who have used a Theme or a Gestalt in this bidding (CB16)."""
    leant = (bidder for bidder, specialty in bidding.claims if specialty.kind in ("Theme", "Gestalt"))
    return [bidder for bidder in dict.fromkeys(leant) if bidder != NARRATOR]


def _close(bidding: Bidding) -> Event:
    if (side := bidding.leader) is None:
        return BiddingAbandoned(bidding.id, leant_on_theme(bidding))
    paid = {share.bidder: side.cost(share) for share in side.shares}
    changed = side.changes if side.changes in paid else ""
    return BidWon(bidding.id, leant_on_theme(bidding), side.intent, side.total, paid, changed)
