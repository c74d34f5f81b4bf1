"""Opening a bid, opposing it, raising, and adding to an ally's (CB3, CB8, CB9, CB10)."""

from collections.abc import Iterator
from typing import Annotated, Any

from rules.comic_book_world import standing
from rules.comic_book_world.ceilings import IF_PASSED, LINES_HELP, Ceiling, IfPassed, Lines, bid_made
from rules.comic_book_world.relenting import asked, behind, in_turn, take_turn
from rules.comic_book_world.shares import (
    Amount,
    Claim,
    Leaning,
    Narration,
    Stake,
    Stranger,
    Villain,
    require_narration,
)
from rules.comic_book_world.state import Bidding, Chair, Share, Side, Turn
from rules.comic_book_world.track import BiddingOpened, SideTaken
from rules.core.fields import Ask, Choice, Id, Line, OptionalLine, between, label
from rules.core.moves import Answer, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import listed

MOST_OPEN = 5
UpTo = Annotated[
    Annotated[int, between(1, 9999)] | None,
    label("Secret ceiling", "If you are outbid, raises are made for you up to this. Nobody else sees it.", folded=True),
]
CeilingLines = Annotated[Lines, label("What you say with each of those raises", LINES_HELP, folded=True)]
CeilingPassed = Annotated[IfPassed, label("If the ceiling is passed", folded=True)]
THE_REST: Ask = {"narration": None, "ceiling": None, "lines": None, "if_passed": IF_PASSED}


class Opening(Move, kw_only=True):
    """What starts a bidding: for a hero in the Scene or, with no `character`, for the Narrator."""

    by = "anyone"
    in_scene = True
    shelf = "common"
    character: Id = ""
    specialty: Leaning = ""
    villain: Villain = ""
    name: Stranger = ""

    @staticmethod
    def _check_room(chair: Chair) -> None:
        if sum(bidding.scene == chair.scene.id for bidding in chair.table.state.biddings.values()) >= MOST_OPEN:
            raise Refusal(f"At most {MOST_OPEN} biddings can be open in one Scene. Settle one first.")

    @classmethod
    def openers(cls, chair: Chair) -> Iterator[tuple[Stake, str, str]]:
        """Each of this seat's bidders who has anything to bid, their `character`, and words to tell them apart."""
        cls._check_room(chair)
        own = [
            Stake(chair.table, id) for id in ([NARRATOR] if chair.narrates else [c.id for c in chair.mine_present()])
        ]
        if own and not any(stake.funds for stake in own):
            own[0].check_funds()
        for stake in own:
            if stake.funds:
                whose = f" as {chair.table.name(stake.bidder)}" if own[1:] else ""
                yield stake, "" if chair.narrates else stake.bidder, whose

    def staked(self, chair: Chair, amount: int) -> tuple[Stake, Share]:
        self._check_room(chair)
        if chair.table.winding_down(chair.scene.id):
            raise Refusal("This Scene is closing.")
        if chair.narrates and self.character:
            raise Refusal("The Narrator bids as a villain, or as a name typed on the spot.", "CB2")
        stake = Stake(chair.table, NARRATOR if chair.narrates else chair.own_present(self.character).id)
        share = stake.share(Claim(self.specialty, self.villain, self.name), amount)
        stake.check_funds(stake.cost(share))
        return stake, share

    @staticmethod
    def open(turn: Turn, share: Share, intent: str, narration: str, **terms: Any) -> Bidding:
        turn.emit(BiddingOpened(id := turn.table.new_id("b"), turn.scene.id, share.bidder, intent, **terms))
        bidding = turn.table.state.biddings[id]
        turn.emit(bid_made(bidding, bidding.sides[0], share, narration))
        return bidding


class OpenBid(Opening, tag="open_bid", kw_only=True):
    title = "Open a bid"
    rule = "CB3"
    intent: Annotated[Line, label("What happens if you win?")]
    amount: Amount
    narration: Narration = ""
    ceiling: UpTo = None
    lines: CeilingLines = []
    if_passed: CeilingPassed = "ask"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        intent = "The getaway van escapes" if chair.narrates else "The hostages get out unhurt"
        for stake, character, whose in cls.openers(chair):
            move = cls(character=character, intent=intent, amount=min(5, stake.funds), narration="No time to think!")
            yield Offer(move, cls.title + whose, {"intent": None, "amount": None, **stake.ask(), **THE_REST})

    def weigh(self, chair: Chair) -> list[str]:
        stake, share = self.staked(chair, self.amount)
        return [*stake.weigh(share), f"It takes a bid of {self.amount + 1} to beat it."]

    def play(self, turn: Turn) -> None:
        _, share = self.staked(turn, self.amount)
        require_narration(turn, self.narration)
        _leave_ceiling(turn, self.open(turn, share, self.intent, self.narration), share.bidder, self)


class _Bid(Answer, kw_only=True):
    amount: Amount
    specialty: Leaning = ""
    villain: Villain = ""
    name: Stranger = ""
    narration: Narration = ""
    ceiling: UpTo = None
    lines: CeilingLines = []
    if_passed: CeilingPassed = "ask"

    def chosen_side(self, bidding: Bidding, bidder: str) -> Side | None:
        return bidding.side_of(bidder)

    @classmethod
    def least_bid(cls, stake: Stake, bidding: Bidding) -> dict[str, Any]:
        """The fields of the least bid that leads or, failing that, of the most that can be put up."""
        stake.check_funds()
        floor = (stake.old.amount if stake.old else 0) + 1
        wanted = max(floor, bidding.needed(stake.side) - stake.allied)
        claim = stake.affording(wanted)
        amount = min(wanted, stake.highest(claim))
        if amount < wanted and (amount < floor or not _may_fall_short(stake, bidding, wanted)):
            stake.check_funds(stake.cost(stake.share(claim, wanted)))
        return {"amount": amount, "narration": "Not while I can still stand!", **claim._asdict()}

    def staked(self, chair: Chair) -> tuple[Stake, Share]:
        bidding, bidder = asked(chair)
        stake = Stake(chair.table, bidder, bidding, side := self.chosen_side(bidding, bidder))
        share = stake.share(Claim(self.specialty, self.villain, self.name), self.amount)
        wanted = bidding.needed(side) - stake.allied
        if stake.old and self.amount <= stake.old.amount:
            raise Refusal(f"Raise to at least {max(wanted, stake.old.amount + 1)}.", "CB3")
        if side and bidding.price and self.amount > wanted:
            raise Refusal(f"Only {wanted} of the price is yours to meet.", "CB12")
        share.stays_in = self.amount < wanted
        if share.stays_in and not _may_fall_short(stake, bidding, wanted):
            raise Refusal(f"That does not take the lead: bid at least {wanted}.", "CB3")
        stake.check_funds(stake.cost(share))
        return stake, share

    def weigh(self, chair: Chair) -> list[str]:
        stake, share = self.staked(chair)
        bidding, total = asked(chair)[0], stake.allied + self.amount
        enough = "which meets the price" if bidding.price and stake.side else "in the lead"
        where = f"and needs {bidding.needed(stake.side) - total} more from allies" if share.stays_in else enough
        return [f"Your side would stand at {total}, {where}.", *stake.weigh(share)]

    def found_side(self, turn: Turn, bidding: Bidding, bidder: str) -> Side:
        raise NotImplementedError

    def play(self, turn: Turn) -> None:
        stake, share = self.staked(turn)
        bidding, bidder = asked(turn)
        if not (bidding.price and stake.side):
            require_narration(turn, self.narration)
        take_turn(turn)
        turn.emit(bid_made(bidding, stake.side or self.found_side(turn, bidding, bidder), share, self.narration))
        _leave_ceiling(turn, bidding, bidder, self)


def _may_fall_short(stake: Stake, bidding: Bidding, wanted: int) -> bool:
    """An ally adds what they like. Anyone else must take the lead, unless they cannot and help may yet come."""
    if stake.side and not stake.old:
        return True
    if stake.bidder == NARRATOR and not stake.side:
        return False
    alone = not stake.allied and stake.highest(stake.usual()) >= wanted and not (bidding.price and stake.side)
    return not alone and standing.backed(stake.table, bidding, stake.side, stake.bidder)


def _mid_sentence(name: str) -> str:
    return name.replace("The Narrator", "the Narrator")


def _leave_ceiling(turn: Turn, bidding: Bidding, bidder: str, bid: OpenBid | _Bid) -> None:
    if bid.ceiling:
        character = "" if bidder == NARRATOR else bidder
        Ceiling(
            character=character, contest=bidding.id, amount=bid.ceiling, lines=bid.lines, if_passed=bid.if_passed
        ).play(turn)


class Raise(_Bid, tag="raise"):
    title = "Raise"
    rule = "CB3"
    answers = ("bid",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        bidding, bidder = asked(chair)
        if not (behind(bidding, bidder) and in_turn(chair)):
            return
        stake = Stake(chair.table, bidder, bidding, bidding.side_of(bidder))
        move = cls(**cls.least_bid(stake, bidding))
        if bidding.price:
            yield Offer(move, "Meet the price", {"amount": None, **stake.ask()})
            return
        note = f"Your bid is your own share. Your allies have put in {stake.allied}." if stake.allied else ""
        yield Offer(move, ask={"amount": None, **stake.ask(), **THE_REST}, note=note)


class Oppose(_Bid, tag="oppose", kw_only=True):
    title = "Bid against it"
    rule = "CB3"
    answers = ("join",)
    intent: Annotated[OptionalLine, label("What happens if you win?", "Leave this empty if you only stop them.")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        bidding, bidder = asked(chair)
        if in_turn(chair):
            stake = Stake(chair.table, bidder, bidding)
            ask = {"amount": None, **stake.ask(), "intent": None, **THE_REST}
            words = (
                "Object, and bid against it" if bidding.price else "Bid for something else" * bool(bidding.sides[1:])
            )
            yield Offer(cls(**cls.least_bid(stake, bidding)), words, ask)

    def found_side(self, turn: Turn, bidding: Bidding, bidder: str) -> Side:
        rivals = listed(_mid_sentence(side.shares[0].name) for side in bidding.sides)
        turn.emit(SideTaken(bidding.id, bidder, self.intent or f"Stop {rivals}"))
        return bidding.sides[-1]


class AddToBid(_Bid, tag="add_to_bid", kw_only=True):
    title = "Add to a bid"
    rule = "CB8"
    answers = ("join",)
    side: Annotated[Id, label("Whose side")]

    @staticmethod
    def _open_to(bidding: Bidding, bidder: str) -> list[Side]:
        if not bidding.price:
            return sorted(bidding.sides, key=lambda side: (side.id == NARRATOR, side is bidding.leader))
        return bidding.sides if bidding.sharing and bidder != NARRATOR and not bidding.leader else []

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        bidding, bidder = asked(chair)
        if not (sides := cls._open_to(bidding, bidder)) or not in_turn(chair):
            return
        stake = Stake(chair.table, bidder, bidding, sides[0])
        move = cls(side=sides[0].id, **cls.least_bid(stake, bidding))
        if bidding.price:
            move.narration = ""
            yield Offer(move, "Share the cost", {"amount": None})
            return
        choices = [Choice(side.id, f"{side.shares[0].name}, at {side.total}: {side.intent}") for side in sides]
        ask = {"side": choices if sides[1:] else [], "amount": None, **stake.ask(), **THE_REST}
        words = "" if sides[1:] else f"Add to {_mid_sentence(sides[0].shares[0].name)}’s bid"
        note = "Your bid is added to theirs, and you pay only your share. The Narrator must allow any Specialty."
        yield Offer(move, words, ask, note=note)

    def chosen_side(self, bidding: Bidding, bidder: str) -> Side:
        for side in self._open_to(bidding, bidder):
            if side.id == self.side:
                return side
        if bidding.price:
            raise Refusal("No part of that price is open to share.", "CB12")
        raise Refusal("Choose a side that is still bidding.", self.rule)
