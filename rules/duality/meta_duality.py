"""The MetaDuality that each person at the table holds, and how it grows (DU21)."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, OptionalName, label, plain
from rules.core.moves import Move, Offer
from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Grid, Rated, RatedList, Value
from rules.core.words import listed
from rules.duality.special import special
from rules.duality.state import Chair, Holder, MetaExtra, Table, Trait, Turn, style_of
from rules.duality.style import MetaDuality, on_ladder, step

RULE = "DU21"
USUAL = MetaDuality("Rules", "Story")
RESOURCE = "Clout"
EXTRAS = [
    Choice("team_up", "Teaming Up"),
    Choice("traits", "Knacks and Flaws"),
    Choice("resource", f"A Resource, {RESOURCE}"),
    Choice("experience", "Experience"),
]
MOST_TRAITS = 8


def in_use(table: Table) -> bool:
    return bool(table.options.meta_duality or table.options.meta_extras or style_of(table).meta)


def has(table: Table, extra: MetaExtra) -> bool:
    return extra in table.options.meta_extras


def dice_of(chair: Chair, seat: str) -> dict[str, int]:
    return special(chair).meta_dice(chair.table, seat) or chair.table.state.meta.holders[seat].dice


def aspects(chair: Chair) -> list[str]:
    """The high Aspect, then the low."""
    return list(dice_of(chair, next(iter(chair.table.state.meta.holders))))


def check_voice(chair: Chair, seat: str) -> Holder:
    if not in_use(chair.table):
        raise Refusal("This campaign has no MetaDuality. Call a vote, or ask the Narrator.", RULE)
    if seat not in chair.table.voices() or seat not in chair.table.state.meta.holders:
        raise Refusal("MetaDuality is for the Narrator, and for players with a character in play.", RULE)
    return chair.table.state.meta.holders[seat]


@event("duality.meta_seated")
class MetaSeated(Event):
    seat: str
    holder: Holder

    def apply(self, table: Table) -> None:
        table.state.meta.holders[self.seat] = self.holder

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.seat)} has a MetaDuality.", RULE, quiet=True)


@event("duality.meta_rested")
class MetaRested(Event):
    earned: dict[str, int]
    refilled: dict[str, int]

    def apply(self, table: Table) -> None:
        for seat, holder in table.state.meta.holders.items():
            holder.experience += self.earned.get(seat, 0)
            holder.resource, holder.knacks_used = self.refilled.get(seat, holder.resource), []

    def tell(self, table: Table) -> Card:
        earned = f", with more Experience for {listed(map(table.name, self.earned))}" * bool(self.earned)
        return Card(f"The MetaDuality is ready for a new game{earned}.", RULE, quiet=not earned)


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


def seat_holders(turn: Turn) -> None:
    table, style = turn.table, style_of(turn.table)
    names, start = style.meta or USUAL, table.options.meta_resource * has(table, "resource")
    for seat in table.seats if in_use(table) else ():
        if seat not in table.state.meta.holders:
            dice = dict.fromkeys((names.high, names.low), table.options.meta_die or style.median)
            turn.emit(MetaSeated(seat, Holder({} if special(turn).meta_dice(table, seat) else dice, start, start)))


def rest(turn: Turn, experience: int) -> None:
    table = turn.table
    if table.options.meta_extras:
        earned = dict.fromkeys(table.voices() if has(table, "experience") else (), experience)
        holders = table.state.meta.holders.items()
        turn.emit(MetaRested(earned, {seat: h.most_resource for seat, h in holders if h.resource < h.most_resource}))


class ImproveMeta(Move, tag="meta_improve"):
    """Nobody approves it, since the Narrator is one of the parties."""

    title = "Improve your MetaDuality"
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
        holder, (high, low), n = check_voice(chair, chair.seat), aspects(chair), chair.table.seq
        knack: dict[str, list[Choice] | None] = {"name": None, "aspect": plain([high, low])}
        pair = knack | {"flaw": None, "flaw_aspect": plain([high, low])}
        paired = chair.table.options.knack_needs_flaw
        wares = [
            Offer(
                cls("first_knack", "Has read the book", high, "Hates surprises", low), "choose a Knack and a Flaw", pair
            ),
            Offer(
                cls("knack", f"Edge no. {n}", high, f"Snag no. {n}" * paired, low),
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
            yield offer

    def outcome(self, chair: Chair) -> MetaImproved:
        table, holder = chair.table, check_voice(chair, chair.seat)
        prices = {"first_knack": 0, "knack": 10, "drop_flaw": table.options.flaw_price, "aspect": 10, "resource": 5}
        made = MetaImproved(chair.seat, prices[self.item])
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
        if not self.name or len({trait.name.casefold() for trait in traits}) < len(traits):
            raise Refusal("Give each Knack and Flaw a name of its own.", RULE)
        if not {trait.aspect for trait in traits} <= set(aspects(chair)):
            raise Refusal(f"The Aspect is {listed(aspects(chair), 'or')}.", RULE)
        return knack, flaw

    def play(self, turn: Turn) -> None:
        turn.emit(self.outcome(turn))


def boards(chair: Chair) -> list[Board]:
    table, holders = chair.table, chair.table.state.meta.holders
    if chair.scene_id or not holders:
        return []
    columns = ["Who", *aspects(chair), *[RESOURCE] * has(table, "resource"), *["Experience"] * has(table, "experience")]
    rows, traits = [], []
    for seat, holder in holders.items():
        pools = [holder.resource] * has(table, "resource") + [holder.experience] * has(table, "experience")
        rows.append([table.name(seat), *(f"d{die}" for die in dice_of(chair, seat).values()), *map(str, pools)])
        for word, held in (("Knack", holder.knacks), ("Flaw", holder.flaws)):
            traits += [
                Rated(t.name, t.aspect, f"{table.name(seat)}’s {word}", t.name in holder.knacks_used) for t in held
            ]
    parts: list[AnyPart] = [Grid("For disagreements at the table", columns, rows)]
    return [Board("MetaDuality", [*parts, RatedList("Knacks and Flaws", traits)] if traits else parts)]


def values(table: Table) -> Iterator[Value]:
    for seat, holder in table.state.meta.holders.items():
        at, whose = ("state", "meta", "holders", seat), f"of {table.name(seat)}"
        for aspect in holder.dice:
            yield Value(f"{aspect} die {whose}", (*at, "dice", aspect), "die", dice=style_of(table).ladder)
        if has(table, "resource"):
            yield Value(f"{RESOURCE} {whose}", (*at, "resource"))
            yield Value(f"Maximum {RESOURCE} {whose}", (*at, "most_resource"))
        if has(table, "experience"):
            yield Value(f"MetaDuality Experience {whose}", (*at, "experience"))
        for field, word, traits in (("knacks", "Knack", holder.knacks), ("flaws", "Flaw", holder.flaws)):
            for i in range(len(traits)):
                yield Value(f"MetaDuality {word} {i + 1} {whose}", (*at, field, i, "name"), "text", 1, 80)
