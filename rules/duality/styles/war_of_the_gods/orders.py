"""Standing orders for acts and Contests."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.common.orders import Order
from rules.core.fields import Choice, between, label
from rules.core.moves import Answer, Offer
from rules.core.state import StandingOrder
from rules.core.words import upper_first
from rules.duality.state import Chair, Table
from rules.duality.styles.war_of_the_gods.acts import HolyWar, Proselytize, Spread, rivals
from rules.duality.styles.war_of_the_gods.contests import JoinContest, StayOut
from rules.duality.styles.war_of_the_gods.state import BENEVOLENCE, WRATH

Policy = Literal["proselytize", "holy_war", "spread_by_benevolence", "spread_by_wrath"]
POLICIES: dict[Policy, str] = {
    "proselytize": "preach to the faithful of the strongest rival",
    "holy_war": "wage Holy War on the strongest rival",
    "spread_by_benevolence": "spread the Faith by Benevolence",
    "spread_by_wrath": "spread the Faith by Wrath",
}


class ActOrder(Order, tag="act_order"):
    title = "Leave orders for your acts"
    rule = "WG11"
    answers = ("act",)
    policy: Annotated[Policy, label("Each round")] = "proselytize"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        policies = [Choice(policy, upper_first(text)) for policy, text in POLICIES.items()]
        note = "Only you see them. They stop when the act can no longer be made."
        for god in () if chair.narrates else chair.mine():
            yield Offer(cls(character=god.id), f"Leave orders for {god.name}’s acts", {"policy": policies}, note=note)

    def check(self, chair: Chair) -> None:
        chair.own(self.character)

    def wording(self, table: Table) -> str:
        return f"{table.name(self.character)} will {POLICIES[self.policy]}, each round"

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer:
        if self.policy in ("spread_by_benevolence", "spread_by_wrath"):
            return Spread(WRATH if self.policy == "spread_by_wrath" else BENEVOLENCE)
        strongest = max(rivals(chair), key=lambda god: god.sheet.resource)
        return HolyWar(strongest.id) if self.policy == "holy_war" else Proselytize(strongest.id)


class ContestOrder(Order, tag="contest_order"):
    title = "Leave orders for Contests"
    rule = "WG10"
    answers = ("contest",)
    wager: Annotated[int, between(0, 99), label("Wager this much", "0 stays out. It never risks your last Faith.")] = 1

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for god in () if chair.narrates else chair.mine():
            caption = f"Leave orders for {god.name}’s Contests"
            yield Offer(cls(character=god.id), caption, {"wager": None}, note="Only you see them.")

    def check(self, chair: Chair) -> None:
        chair.own(self.character)

    def wording(self, table: Table) -> str:
        answer = f"wager up to {self.wager} Faith on" if self.wager else "stay out of"
        return f"{table.name(self.character)} will {answer} every Contest"

    def answer(self, chair: Chair, standing: StandingOrder) -> Answer:
        wager = min(self.wager, chair.asked.sheet.resource - 1)
        return JoinContest(wager) if wager else StayOut()
