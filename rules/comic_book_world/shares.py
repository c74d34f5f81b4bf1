"""Making one bid: who speaks, what it leans on, and whether it can be paid for (CB3 to CB6, CB11)."""

from typing import Annotated, NamedTuple

from msgspec.structs import replace

from rules.comic_book_world import pools, standing
from rules.comic_book_world.state import Bidding, Share, Side, Specialty, Table, Turn, points
from rules.common.prose import PostWritten
from rules.core.fields import Ask, Choice, Id, OptionalLine, OptionalName, between, label
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import capitalised

Amount = Annotated[int, between(1, 9999), label("Your bid", "In Story Points.")]
Leaning = Annotated[
    OptionalName, label("Lean on a Specialty", "If it fits what you try, its rating comes off what you pay.")
]
Villain = Annotated[Id, label("Bid as", "A villain’s Specialty takes its rating off what you pay.")]
Stranger = Annotated[
    OptionalName, label("Bid under a new name", "For someone with no sheet, such as a mob or a storm.", folded=True)
]
Narration = Annotated[OptionalLine, label("What do you try?", "Leave this empty if your post tells it.")]


class Claim(NamedTuple):
    """A bid's say on who makes it. The Narrator's `villain` is an id, or an id, a colon and a Specialty."""

    specialty: str = ""
    villain: str = ""
    name: str = ""


class Stake(NamedTuple):
    """One bidder's place: in a bidding or about to open one, and on a side or about to found one."""

    table: Table
    bidder: str
    bidding: Bidding | None = None
    side: Side | None = None

    @property
    def old(self) -> Share | None:
        return self.bidding.share_of(self.bidder) if self.bidding else None

    @property
    def funds(self) -> int:
        return pools.free(self.table, self.bidder, self.bidding)

    @property
    def allied(self) -> int:
        """What the rest of the side has bid."""
        return sum(s.amount for s in self.side.shares if s.bidder != self.bidder) if self.side else 0

    def cost(self, share: Share) -> int:
        return (self.side or Side("", "")).cost(share)

    def claims(self) -> dict[Claim, str]:
        """Each that may be made, with its label."""
        allowed = standing.claimable_on(self.table, self.bidding, self.side, self.bidder)
        if self.bidder != NARRATOR:
            return {Claim(): "Not this time"} | {Claim(s.name): f"{s.name} ({s.kind} {s.rating})" for s in allowed}
        found = {Claim(): self._unnamed()}
        for villain in self.table.antagonists():
            found[Claim(villain=villain.id)] = villain.name
            for s in villain.sheet.specialties:
                if s in allowed:
                    found[Claim(villain=f"{villain.id}:{s.name}")] = f"{villain.name}: {s.name} {s.rating}"
        return found

    def ask(self) -> Ask:
        choices = [Choice(claim.villain or claim.specialty, text) for claim, text in self.claims().items()]
        choices = choices if choices[1:] else []
        return {"villain": choices, "name": None} if self.bidder == NARRATOR else {"specialty": choices}

    def usual(self) -> Claim:
        """The claim of this bidder's last bid, if it can be made again."""
        old, claims = self.old, self.claims()
        if old is None:
            return Claim()
        leant = old.specialty.name if old.specialty else ""
        again = [Claim(villain=f"{old.villain}:{leant}"), Claim(villain=old.villain), Claim(leant)]
        return next((claim for claim in again if claim in claims), Claim())

    def highest(self, claim: Claim) -> int:
        share = self.share(claim, 9999)
        return self.funds and self.funds + share.amount - self.cost(share)

    def affording(self, amount: int) -> Claim:
        """The usual claim, unless only a Specialty brings this amount within reach."""
        usual = self.usual()
        return usual if self.highest(usual) >= amount else max([usual, *self.claims()], key=self.highest)

    def share(self, claim: Claim, amount: int) -> Share:
        name, villain, leant = self._speaker(claim)
        specialty = self._specialty(villain or self.bidder, leant) if leant else None
        old = self.old
        return Share(
            self.bidder, name, amount, specialty, villain, bool(old and old.allowed and old.specialty == specialty)
        )

    def _unnamed(self) -> str:
        """A name typed on the spot is kept from raise to raise."""
        return self.old.name if self.old and not self.old.villain else "The Narrator"

    def _speaker(self, claim: Claim) -> tuple[str, str, str]:
        if self.bidder != NARRATOR:
            if claim.villain or claim.name:
                raise Refusal("Only the Narrator bids as someone else.", "CB2")
            return self.table.name(self.bidder), "", claim.specialty
        if claim.name or not claim.villain:
            return claim.name or self._unnamed(), "", claim.specialty
        id, _, leant = claim.villain.partition(":")
        if id not in [villain.id for villain in self.table.antagonists()]:
            raise Refusal("Choose one of your villains, or type a name.", "CB2")
        return self.table.name(id), id, leant or claim.specialty

    def _specialty(self, owner: str, name: str) -> Specialty:
        own = [] if owner == NARRATOR else self.table.characters[owner].sheet.specialties
        if (found := next((specialty for specialty in own if specialty.name == name), None)) is None:
            raise Refusal(f"“{name}” is not one of {self.table.name(owner)}’s Specialties.", "CB5")
        if found not in standing.claimable_on(self.table, self.bidding, self.side, self.bidder):
            raise Refusal(f"The Narrator has not allowed {name} here.", "CB7")
        return replace(found)

    def check_funds(self, cost: int = 1) -> None:
        if cost <= self.funds:
            return
        who = capitalised(self.table.name(self.bidder))
        hint = " You can trade Fanboy Support for more." if pools.buyable(self.table, self.bidder) else ""
        if not pools.current(self.table, self.bidder):
            raise Refusal(f"{who} has no Story Points left, and cannot bid.{hint}", "CB11")
        elsewhere = pools.held(self.table, self.bidder, but=self.bidding)
        held = f", with {elsewhere} held by other bids" if elsewhere else ""
        raise Refusal(f"That would cost {points(cost)}, and {who} has {self.funds}{held}.{hint}", "CB4")

    def weigh(self, share: Share) -> list[str]:
        lines = [f"If it wins, you pay {self.cost(share)} of your {points(self.funds)}. If it loses, you pay nothing."]
        if share.specialty and self.side and not self.side.discounts(share):
            lines.append(f"{share.specialty.name} comes off an ally’s share only if the Narrator allows it.")
        return lines


def require_narration(turn: Turn, narration: str) -> None:
    posted = any(isinstance(record.event, PostWritten) for record in turn.records)
    turn.require(narration or posted, "CB3", "Tell what you try: in your post, or in the line “What do you try?”.")
