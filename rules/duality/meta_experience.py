"""How a MetaDuality grows: its first Knack, and what its own Experience buys (DU21)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalName, label, plain
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.words import listed, repeats, unused
from rules.duality.experience import list_prices
from rules.duality.meta_duality import RESOURCE, RULE, aspects, check_voice, has
from rules.duality.state import Chair, Holder, MetaExtra, Table, Trait, Turn, style_of
from rules.duality.style import on_ladder, step

MOST_TRAITS = 8


@event("duality.meta_improved")
class MetaImproved(Event):
    seat: str
    price: int
    dice: dict[str, int] = {}
    knack: Trait | None = None
    flaw: Trait | None = None
    dropped: str = ""
    resource: int = 0

    def apply(self, table: Table) -> None:
        holder = table.state.meta.holders[self.seat]
        holder.experience -= self.price
        holder.dice |= self.dice
        holder.knacks += [self.knack] if self.knack else []
        holder.flaws = [flaw for flaw in holder.flaws if flaw.name != self.dropped] + ([self.flaw] if self.flaw else [])
        holder.resource, holder.most_resource = holder.resource + self.resource, holder.most_resource + self.resource

    def tell(self, table: Table) -> Card:
        gains = [f"{aspect} d{die}" for aspect, die in self.dice.items()]
        gains += [f"the {word} {t.name} in {t.aspect}" for word, t in (("Knack", self.knack), ("Flaw", self.flaw)) if t]
        gains += [f"an end to the Flaw {self.dropped}"] * bool(self.dropped) + [
            f"a point of {RESOURCE}"
        ] * self.resource
        price = f", for {self.price} of its Experience" * bool(self.price)
        return Card(f"For their MetaDuality, {table.name(self.seat)} takes {listed(gains)}{price}.", RULE)


class ImproveMeta(Move, tag="meta_improve"):
    """Nobody approves it, since the Narrator is one of the parties."""

    title = "Improve your MetaDuality"
    heading = "Improve your MetaDuality"
    rule = RULE
    by = "anyone"
    item: Literal["first_knack", "knack", "drop_flaw", "aspect", "resource"]
    name: Annotated[OptionalName, label("Name")] = ""
    aspect: Annotated[Id, label("Aspect")] = ""
    flaw: Annotated[OptionalName, label("The Flaw that comes with it")] = ""
    flaw_aspect: Annotated[Id, label("The Flaw's Aspect")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table = chair.table
        if not (table.options.meta_extras and chair.seat in table.voices() and table.state.meta.holders):
            return
        holder, (high, low) = check_voice(chair, chair.seat), aspects(chair)
        taken = [trait.name for trait in holder.knacks + holder.flaws]
        knack: dict[str, list[Choice] | None] = {"name": None, "aspect": plain([high, low])}
        pair = knack | {"flaw": None, "flaw_aspect": plain([high, low])}
        paired = chair.table.options.knack_needs_flaw
        wares = [
            Offer(
                cls("first_knack", "Has read the book", high, "Hates surprises", low), "choose a Knack and a Flaw", pair
            ),
            Offer(
                cls("knack", unused("Takes notes", taken), high, unused("Goes on a bit", taken) * paired, low),
                "buy a Knack",
                pair if paired else knack,
            ),
            *(Offer(cls("drop_flaw", flaw.name), f"drop the Flaw {flaw.name}") for flaw in holder.flaws),
            *(Offer(cls("aspect", aspect=aspect), f"make {aspect} a level better") for aspect in (high, low)),
            Offer(cls("resource"), f"buy a point of {RESOURCE}"),
        ]
        for offer in wares:
            assert isinstance(offer.move, cls)
            try:
                price = offer.move.outcome(chair).price
            except Refusal:
                continue
            offer.label, offer.cost = f"Your MetaDuality: {offer.label}", f"{price} Experience" * bool(price)
            offer.note = "This is yours, for disagreements at the table, and not your character's."
            yield offer

    def outcome(self, chair: Chair) -> MetaImproved:
        table, holder = chair.table, check_voice(chair, chair.seat)
        made = MetaImproved(chair.seat, 0 if self.item == "first_knack" else list_prices(table, self.item)[0])
        needs: list[MetaExtra] = ["experience"] if made.price else []
        needs += [] if self.item == "aspect" else ["resource"] if self.item == "resource" else ["traits"]
        if not all(has(table, extra) for extra in needs):
            raise Refusal("This campaign's MetaDuality does not have that.", RULE)
        if made.price > holder.experience:
            raise Refusal(f"That costs {made.price}, and your MetaDuality has {holder.experience} Experience.", RULE)
        if self.item == "resource":
            made.resource = 1
        elif self.item == "aspect":
            made.dice = self._better(chair, holder)
        elif self.item != "drop_flaw":
            made.knack, made.flaw = self._traits(chair, holder)
        elif self.name in [flaw.name for flaw in holder.flaws]:
            made.dropped = self.name
        else:
            raise Refusal("Choose one of your MetaDuality's Flaws.", RULE)
        return made

    def _better(self, chair: Chair, holder: Holder) -> dict[str, int]:
        ladder, steps = style_of(chair.table).ladder, 1 if self.aspect == aspects(chair)[0] else -1
        if self.aspect not in holder.dice or not on_ladder(ladder, holder.dice[self.aspect], steps):
            raise Refusal("Experience cannot make that Aspect any better.", RULE)
        if steps < 0 and not chair.table.options.low_aspect_alone:
            raise Refusal(f"{self.aspect} cannot be bought alone.", "DU18")
        return {self.aspect: step(ladder, holder.dice[self.aspect], steps)}

    def _traits(self, chair: Chair, holder: Holder) -> tuple[Trait, Trait | None]:
        first = self.item == "first_knack"
        if len(holder.knacks) >= (1 if first else MOST_TRAITS):
            raise Refusal(f"Only the first Knack is free, and a MetaDuality holds {MOST_TRAITS} at most.", RULE)
        if not self.flaw and (first or chair.table.options.knack_needs_flaw):
            raise Refusal("That Knack needs a Flaw.", RULE)
        knack, flaw = Trait(self.name, self.aspect), Trait(self.flaw, self.flaw_aspect) if self.flaw else None
        traits = [*holder.knacks, *holder.flaws, knack, *([flaw] if flaw else [])]
        if not self.name or repeats(trait.name for trait in traits):
            raise Refusal("Give each Knack and Flaw a name of its own.", RULE)
        if not {trait.aspect for trait in traits} <= set(aspects(chair)):
            raise Refusal(f"The Aspect is {listed(aspects(chair), 'or')}.", RULE)
        return knack, flaw

    def play(self, turn: Turn) -> None:
        turn.emit(self.outcome(turn))
