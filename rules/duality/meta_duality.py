"""The MetaDuality that each person at the table holds (DU21)."""

from collections.abc import Iterator

from rules.core.events import Card, Event, event
from rules.core.fields import Choice
from rules.core.refusal import Refusal
from rules.core.sheet import AnyPart, Board, Grid, Rated, RatedList, Value
from rules.core.words import listed
from rules.duality.special import special
from rules.duality.state import Chair, Holder, MetaExtra, Table, Turn, style_of
from rules.duality.style import MetaDuality

RULE = "DU21"
USUAL = MetaDuality("Rules", "Story")
RESOURCE = "Clout"
EXTRAS = [
    Choice("team_up", "Teaming Up"),
    Choice("traits", "Knacks and Flaws"),
    Choice("resource", f"{RESOURCE}, which buys levels and re-rolls"),
    Choice("experience", "Experience"),
]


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
        return Card(f"The MetaDuality is ready for a new adventure{earned}.", RULE, quiet=not earned)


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
    high, low = aspects(chair)
    parts: list[AnyPart] = [Grid(f"For disagreements: roll high in {high}, low in {low}", columns, rows)]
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
