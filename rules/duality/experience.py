"""Spending Experience, with the Narrator's approval (DU18, DU19)."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.pace import Postpone
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalLine, OptionalName, label, plain
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import listed, quoted, unused
from rules.duality.aspects import shift_for_good
from rules.duality.special import special
from rules.duality.state import Chair, Character, Purchase, Table, Trait, Turn, style_of
from rules.duality.style import ITEMS, Item, on_ladder

PRICES: dict[Item, list[int]] = {
    "ability": [2, 3],
    "knack": [10],
    "aspect": [10],
    "resource": [5],
    "track": [5],
}
MOST_ENTRIES = 40


def describe(table: Table, wanted: Purchase) -> str:
    resource = style_of(table).resource
    return {
        "ability": f"the Ability {wanted.name}",
        "knack": f"the Knack {wanted.name} in {wanted.aspect}" + (f", with the Flaw {wanted.flaw}" * bool(wanted.flaw)),
        "drop_flaw": f"an end to the Flaw {wanted.name}",
        "aspect": f"{wanted.aspect} a level {'worse' if wanted.worse else 'better'}",
        "resource": f"a point of {'' if resource.most else 'maximum '}{resource.name}",
        "track": "a point of damage track",
    }[wanted.item]


def list_prices(table: Table, item: Item) -> list[int]:
    return [table.options.flaw_price] if item == "drop_flaw" else PRICES[item]


def least_price(table: Table) -> int:
    """0 where Experience buys nothing."""
    sold = [item for item in ITEMS if style_of(table).sells(item) and (item != "track" or table.options.damage_track)]
    return min((min(list_prices(table, item)) for item in sold), default=0)


def prices(chair: Chair, wanted: Purchase) -> list[int]:
    hero = chair.table.characters[wanted.character]
    off = special(chair).ability_discount(chair.table, hero, wanted.name) if wanted.item == "ability" else 0
    return [price - off for price in list_prices(chair.table, wanted.item)]


def free_experience(chair: Chair, hero: Character) -> int:
    """What is not promised to purchases that await approval."""
    asked = [wanted for wanted in chair.table.state.purchases.values() if wanted.character == hero.id]
    return hero.sheet.experience - sum(min(prices(chair, wanted)) for wanted in asked)


def check_possible(table: Table, wanted: Purchase) -> None:
    """What no ruling gets past. It is asked again on approval, since the sheet may have changed meanwhile."""
    style, sheet = style_of(table), table.characters[wanted.character].sheet
    if not style.sells(wanted.item):
        raise Refusal("That cannot be had in this style.", "DU18")
    if wanted.item == "resource" and 0 < style.resource.most <= sheet.resource:
        raise Refusal(f"Nobody holds more than {style.resource.most} {style.resource.name}.", "DU18")
    traits = [trait.name.casefold() for trait in sheet.knacks + sheet.flaws]
    if wanted.item in ("ability", "knack"):
        held = [ability.casefold() for ability in sheet.abilities] if wanted.item == "ability" else traits
        new = [name.casefold() for name in (wanted.name, wanted.flaw) if name]
        if not wanted.name or len({*held, *new}) < len(set(held)) + len(new) or len(held) >= MOST_ENTRIES:
            raise Refusal(f"Give it a name that is not on the sheet yet. A list holds {MOST_ENTRIES}.", "DU18")
    if wanted.item in ("knack", "aspect"):
        steps = style.bigger(wanted.aspect, -1 if wanted.worse else 1)
        if wanted.item == "aspect" and not on_ladder(style.lasting_ladder, sheet.dice[wanted.aspect], steps):
            raise Refusal(f"{wanted.aspect} is at the end of the ladder.", "DU1")
    if wanted.item == "drop_flaw" and wanted.name not in [flaw.name for flaw in sheet.flaws]:
        raise Refusal("Choose one of the character's Flaws.", "DU18")
    if wanted.item == "track" and not sheet.most_track:
        raise Refusal("This campaign has no damage track.", "DU14")


@event("duality.purchase_asked")
class PurchaseAsked(Event):
    id: str
    purchase: Purchase

    def apply(self, table: Table) -> None:
        table.state.purchases[self.id] = self.purchase

    def tell(self, table: Table) -> Card:
        wanted = self.purchase
        return Card(f"{table.name(wanted.character)} asks to spend Experience on {describe(table, wanted)}.", "DU18")


@event("duality.purchase_declined")
class PurchaseDeclined(Event):
    request: str
    note: str

    def apply(self, table: Table) -> None:
        del table.state.purchases[self.request]

    def tell(self, table: Table) -> Card:
        wanted = table.state.purchases[self.request]
        return Card(
            f"{table.name(wanted.character)} does not get {describe(table, wanted)}.{quoted(self.note)}", "DU18"
        )


@event("duality.experience_spent")
class ExperienceSpent(Event):
    """A price of 0 is a grant. An Aspect's move is the event that follows."""

    request: str
    purchase: Purchase
    price: int
    # What a point of Resource adds: to the pool, and to its maximum.
    gain: int = 1
    room: int = 1

    def apply(self, table: Table) -> None:
        table.state.purchases.pop(self.request, None)
        bought = self.purchase
        sheet = table.characters[bought.character].sheet
        sheet.experience -= self.price
        match bought.item:
            case "ability":
                sheet.abilities.append(bought.name)
            case "knack":
                sheet.knacks.append(Trait(bought.name, bought.aspect))
                sheet.flaws += [Trait(bought.flaw, bought.aspect)] if bought.flaw else []
            case "drop_flaw":
                sheet.flaws = [flaw for flaw in sheet.flaws if flaw.name != bought.name]
            case "aspect":
                sheet.gap += 1
            case "resource":
                sheet.resource, sheet.most_resource = sheet.resource + self.gain, sheet.most_resource + self.room
            case "track":
                sheet.track, sheet.most_track = sheet.track + 1, sheet.most_track + 1

    def tell(self, table: Table) -> Card:
        how = f"spends {self.price} Experience on" if self.price else "is granted"
        return Card(f"{table.name(self.purchase.character)} {how} {describe(table, self.purchase)}.", "DU18")


def deliver(turn: Turn, bought: Purchase, price: int = 0, request: str = "") -> None:
    gain, room = special(turn).bought_points_come_full, not style_of(turn.table).resource.most
    turn.emit(ExperienceSpent(request, bought, price, int(gain), int(room)))
    if bought.item == "aspect":
        steps = style_of(turn.table).bigger(bought.aspect, -1 if bought.worse else 1)
        shift_for_good(turn, turn.table.characters[bought.character], bought.aspect, steps, "for good", "DU19")


class _Acquire(Move):
    rule = "DU18"
    character: Id
    item: Item
    name: Annotated[OptionalName, label("Name")] = ""
    aspect: Annotated[Id, label("Aspect")] = ""
    worse: Annotated[bool, label("A level worse, not better")] = False
    flaw: Annotated[OptionalName, label("The Flaw that comes with it")] = ""

    @property
    def wanted(self) -> Purchase:
        flaw = self.flaw if self.item == "knack" else ""
        return Purchase(self.character, self.item, self.name, self.aspect, self.worse, flaw)

    def check(self, chair: Chair) -> None:
        raise NotImplementedError

    @classmethod
    def catalogue(cls, chair: Chair, hero: Character) -> Iterator[Offer]:
        """An offer for each kind of thing that `check` lets this hero have."""
        style, sheet, needs_flaw = style_of(chair.table), hero.sheet, chair.table.options.knack_needs_flaw
        high, flaws = style.aspects[0], [flaw.name for flaw in sheet.flaws]
        taken = [*sheet.abilities, *flaws, *(knack.name for knack in sheet.knacks)]
        taken += [name for wanted in chair.table.state.purchases.values() for name in (wanted.name, wanted.flaw)]
        flaw = unused("Reckless", taken) * needs_flaw
        aspects = plain(style.aspects)
        knack: dict[str, list[Choice] | None] = {"name": None, "aspect": aspects} | (
            {"flaw": None} if needs_flaw else {}
        )
        wares = [
            Offer(cls(hero.id, "ability", unused("Climbs anything", taken)), "an Ability", {"name": None}),
            Offer(cls(hero.id, "knack", unused("Never Gives Up", taken), high, flaw=flaw), "a Knack", knack),
            Offer(cls(hero.id, "drop_flaw", "".join(flaws[:1])), "an end to a Flaw", {"name": plain(flaws)}),
            Offer(
                cls(hero.id, "aspect", aspect=high, worse=sheet.dice[high] == style.lasting_ladder[-1]),
                "a level of an Aspect",
                {"aspect": aspects, "worse": None},
            ),
            Offer(cls(hero.id, "resource"), describe(chair.table, Purchase(hero.id, "resource"))),
            Offer(cls(hero.id, "track"), "a point of damage track"),
        ]
        for offer in wares:
            assert isinstance(offer.move, cls)
            try:
                offer.move.check(chair)
            except Refusal:
                continue
            yield offer


class SpendExperience(_Acquire, tag="spend_experience"):
    title = "Spend Experience"
    heading = "Spend Experience"
    table_wide = True

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.mine():
            offers = list(cls.catalogue(chair, hero))
            if not offers and hero.sheet.experience < (least := least_price(chair.table)):
                what = (
                    "an Ability costs 2 or 3"
                    if style_of(chair.table).sells("ability")
                    else f"it takes {least} to buy anything"
                )
                raise Refusal(f"{hero.name} has {hero.sheet.experience} Experience, and {what}.", cls.rule)
            for offer in offers:
                assert isinstance(offer.move, cls)
                offer.label = f"Spend {hero.name}’s Experience on {offer.label}"
                offer.cost = f"costs {listed(map(str, list_prices(chair.table, offer.move.item)), 'or')}"
                offer.note = "Nothing is paid until the Narrator approves."
                yield offer

    def check(self, chair: Chair) -> None:
        table, hero, style = chair.table, chair.own(self.character), style_of(chair.table)
        check_possible(table, self.wanted)
        special(chair).check_purchase(chair, self.wanted)
        if self.item == "aspect" and not style.is_high(self.aspect) and style.duality(self.aspect).splits:
            chair.require(table.options.low_aspect_alone, self.rule, f"{self.aspect} cannot be bought alone.")
        if self.item == "knack" and table.options.knack_needs_flaw:
            chair.require(self.flaw, self.rule, "In this campaign a new Knack needs a new Flaw.")
        if (price := min(prices(chair, self.wanted))) > (free := free_experience(chair, hero)):
            raise Refusal(
                f"That costs at least {price} Experience, and {hero.name} has {max(0, free)} to spend.", self.rule
            )

    def play(self, turn: Turn) -> None:
        self.check(turn)
        turn.emit(PurchaseAsked(turn.table.new_id("x"), self.wanted))


class Grant(_Acquire, tag="grant"):
    title = "Grant something for free"
    by = "narrator"
    shelf = "sheet"
    heading = "Grant something for free"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for hero in chair.table.heroes():
            for offer in cls.catalogue(chair, hero):
                offer.label, offer.note = f"Grant {hero.name} {offer.label}", "It costs them no Experience."
                yield offer

    def check(self, chair: Chair) -> None:
        chair.character(self.character)
        check_possible(chair.table, self.wanted)

    def play(self, turn: Turn) -> None:
        self.check(turn)
        deliver(turn, self.wanted)


def decisions(table: Table) -> Iterator[Decision]:
    for id, wanted in table.state.purchases.items():
        yield Decision(
            kind="purchase",
            subject=id,
            seat=NARRATOR,
            character=wanted.character,
            prompt=f"{table.name(wanted.character)} wants to spend Experience on {describe(table, wanted)}.",
            rule="DU18",
            default=Postpone(),
            default_text="it stays on the desk",
        )


class ApprovePurchase(Answer, tag="approve_purchase"):
    title = "Approve"
    rule = "DU18"
    answers = ("purchase",)
    price: int = 0  # By default the lowest.

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for price in prices(chair, chair.table.state.purchases[chair.decision.subject]):
            cls(price).check(chair)
            yield Offer(cls(price), f"Approve for {price} Experience")

    def check(self, chair: Chair) -> int:
        wanted = chair.table.state.purchases[chair.decision.subject]
        hero, allowed = chair.table.characters[wanted.character], prices(chair, wanted)
        check_possible(chair.table, wanted)
        if (price := self.price or allowed[0]) not in allowed:
            raise Refusal(f"The price is {listed(map(str, allowed), 'or')}.", self.rule)
        if price > hero.sheet.experience:
            raise Refusal(f"{hero.name} has only {hero.sheet.experience} Experience, not {price}.", self.rule)
        return price

    def play(self, turn: Turn) -> None:
        request = turn.decision.subject
        deliver(turn, turn.table.state.purchases[request], self.check(turn), request)


class DeclinePurchase(Answer, tag="decline_purchase"):
    title = "Decline"
    rule = "DU18"
    answers = ("purchase",)
    note: Annotated[OptionalLine, label("Why not?")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls(), ask={"note": None})

    def play(self, turn: Turn) -> None:
        turn.emit(PurchaseDeclined(turn.decision.subject, self.note))
