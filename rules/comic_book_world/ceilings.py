"""Secret ceilings, up to which raises are made for a bidder who is not there (CB10)."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from rules.comic_book_world import pools
from rules.comic_book_world.relenting import Relent, asked, behind
from rules.comic_book_world.state import Bidding, Chair, Share, Side, Table, Turn
from rules.comic_book_world.track import BidMade
from rules.common.orders import Order, orders
from rules.core.fields import Choice, Line, at_most, between, label
from rules.core.moves import Answer, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, StandingOrder

IfPassed = Literal["ask", "relent"]
Lines = Annotated[list[Line], at_most(10)]
IF_PASSED = [Choice("ask", "Ask me"), Choice("relent", "Relent for me")]
LINES_HELP = "One to a line. They are used in turn."


def payable(table: Table, bidding: Bidding, side: Side, share: Share) -> int:
    """The highest that a share could go as it is: a ceiling never changes Specialty or trades Support."""
    funds = pools.free(table, share.bidder, bidding)
    return funds + (share.specialty.rating if funds and share.specialty and side.discounts(share) else 0)


class Ceiling(Order, tag="ceiling", kw_only=True):
    title = "Leave a secret ceiling"
    rule = "CB10"
    shelf = "common"
    answers = ("bid",)
    amount: Annotated[int, between(1, 9999), label("Raise for me up to")]
    lines: Annotated[Lines, label("What you say with each raise (optional)", LINES_HELP)] = []
    if_passed: Annotated[IfPassed, label("If I am outbid beyond that")] = "ask"

    @property
    def bidder(self) -> str:
        return self.character or NARRATOR

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table = chair.table
        own = [NARRATOR] if chair.narrates else [hero.id for hero in chair.mine()]
        for bidding in table.state.biddings.values():
            for side, share in bidding.shares() if bidding.scene == chair.scene_id else ():
                if share.bidder in own and 0 < share.amount < (most := payable(table, bidding, side, share)):
                    amount = min(most, max(share.amount + 5, bidding.needed(side) - side.total + share.amount))
                    yield Offer(
                        cls(character="" if chair.narrates else share.bidder, contest=bidding.id, amount=amount),
                        f"Leave a secret ceiling{'' if chair.narrates else f' for {share.name}'} on “{bidding.title}”",
                        {"amount": None, "lines": None, "if_passed": IF_PASSED},
                        note=f"If you are outbid, you raise by just enough. Only you see this. You can afford {most}.",
                    )

    def wording(self, table: Table) -> str:
        bidding = table.state.biddings[self.contest]
        then = "relent" if self.if_passed == "relent" else "ask"
        return f"{bidding.place(self.bidder)[1].name} will raise up to {self.amount} on “{bidding.title}”, then {then}"

    def check(self, chair: Chair) -> None:
        if chair.narrates == bool(self.character):
            raise Refusal("A ceiling is left on your own share of a bid.", self.rule)
        if (bidding := chair.table.state.biddings.get(self.contest)) is None:
            raise Refusal("That bidding is over.", self.rule)
        if (share := bidding.share_of(self.bidder)) is None or not share.amount:
            raise Refusal("You have no bid standing in that bidding.", self.rule)

    def play(self, turn: Turn) -> None:
        self.verify(turn)
        bidding = turn.table.state.biddings[self.contest]
        side, share = bidding.place(self.bidder)
        if self.amount < share.amount:
            raise Refusal(f"A ceiling cannot be below your bid of {share.amount}.", self.rule)
        if self.amount > (most := payable(turn.table, bidding, side, share)):
            raise Refusal(f"{share.name} could pay for a ceiling of {most} at most.", "CB4")
        turn.move_to(bidding.scene)
        super().play(turn)

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer | None:
        bidding, bidder = asked(chair)
        if due := _next_raise(chair, bidding):
            line = self.lines[standing.fired % len(self.lines)] if self.lines else ""
            return _RaiseByCeiling(amount=due[1], narration=line) if due[0] == bidder else None
        if not behind(bidding, bidder) or bidding.place(bidder)[1].stays_in:
            return None
        if self.if_passed == "relent":
            return Relent()
        raise Refusal("The bidding has gone beyond what it can bid, so the next move is yours", self.rule)


class _RaiseByCeiling(Answer, tag="raise_by_ceiling", kw_only=True):
    """Not among the game's moves: only a ceiling makes it."""

    title = "Raise"
    answers = ("bid",)
    amount: int
    narration: str

    def play(self, turn: Turn) -> None:
        bidding, bidder = asked(turn)
        side, share = bidding.place(bidder)
        turn.emit(bid_made(bidding, side, replace(share, amount=self.amount), self.narration))


def bid_made(bidding: Bidding, side: Side, share: Share, narration: str) -> BidMade:
    total = share.amount + sum(ally.amount for ally in side.shares if ally.bidder != share.bidder)
    who = share.bidder, share.name, share.villain
    return BidMade(bidding.id, side.id, *who, share.amount, total, share.specialty, narration, share.stays_in)


class _Reach(NamedTuple):
    """How high a side's ceilings would take it, and the room left under each, earliest first."""

    side: Side
    total: int
    rank: int
    room: list[tuple[Share, int]]

    def towards(self, total: int) -> tuple[str, int]:
        share, room = self.room[0]
        return share.bidder, share.amount + min(room, total - self.side.total)


def _reaches(chair: Chair, bidding: Bidding) -> Iterator[_Reach]:
    table = chair.table
    left = [(s.seat, o) for s, o in orders(chair.game, table) if isinstance(o, Ceiling) and o.contest == bidding.id]
    for side in bidding.sides:
        room, ranks = [], []
        for rank, (seat, ceiling) in enumerate(left):
            owner = table.characters[ceiling.character].seat if ceiling.character else NARRATOR
            for share in side.shares:
                spare = min(ceiling.amount, payable(table, bidding, side, share)) - share.amount
                if share.bidder == ceiling.bidder and seat == owner and share.amount and spare > 0:
                    room.append((share, spare))
                    ranks.append(rank)
        yield _Reach(side, side.total + sum(spare for _, spare in room), min(ranks, default=-1), room)


def _next_raise(chair: Chair, bidding: Bidding) -> tuple[str, int] | None:
    """Whose ceiling bids next, and their new share. Two ceilings take three raises at most to settle."""
    leader = bidding.leader
    able = [r for r in _reaches(chair, bidding) if r.side is leader or r.total >= bidding.needed(r.side)]
    if all(reach.side is leader for reach in able):
        return None
    best, *others = sorted(able, key=lambda reach: (-reach.total, reach.rank))
    needed = bidding.needed(best.side)
    if not others:
        return best.towards(needed)
    rival = others[0]
    if rival.total == best.total:
        return best.towards(best.total)
    if rival.side is not leader:
        return rival.towards(rival.total)
    # The least that leads comes first, so that the lower ceiling gets its say before it is passed.
    return best.towards(needed if needed < rival.total else max(needed, rival.total + 1))
