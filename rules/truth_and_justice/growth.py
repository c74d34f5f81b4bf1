"""Growing: by spending MAX, with the Narrator's approval (TJ23), or by the Narrator's gift."""

from collections.abc import Iterator
from typing import Annotated

from rules.common.pace import Postpone
from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Name, OptionalLine, Reason, label
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import listed, quoted, unused
from rules.truth_and_justice.characters import Rank, Use, marks, use_choices
from rules.truth_and_justice.ranks import GOOD, MONSTROUS, named, rank_choices
from rules.truth_and_justice.state import Ability, Chair, Growth, GrowthKind, Sheet, Signature, Table, Turn

MOST_ABILITIES = 50  # As many as one roll can tick.
EXAMPLES = {"quality": "First Aid", "power": "Flight", "signature": "Ricochet"}


def price_of(table: Table, kind: GrowthKind) -> int:
    options = table.options
    return {"quality": options.quality_price, "power": options.power_price, "signature": options.stunt_price}[kind]


def _words(table: Table, growth: Growth) -> str:
    if not growth.ability:
        uses = f", for {listed(growth.uses)}" if growth.uses else ""
        return f"the new {growth.kind.capitalize()} {growth.name}, at {named(GOOD)}{uses}"
    ability = table.characters[growth.character].sheet.abilities[growth.ability]
    if growth.kind == "signature":
        return f"the Signature Stunt {growth.name}, with {ability.name}"
    return f"another Rank of {ability.name}"


def _ability_names(sheet: Sheet) -> list[str]:
    return [*sheet.abilities, *(ability.name for ability in sheet.abilities.values())]


def _check_name(name: str, taken: list[str]) -> None:
    if not name or name.casefold() in map(str.casefold, taken):
        raise Refusal("Give it a name that is not on the sheet already.", "TJ23")


def _check_new_ability(sheet: Sheet, name: str) -> None:
    if len(sheet.abilities) >= MOST_ABILITIES:
        raise Refusal(f"A sheet holds at most {MOST_ABILITIES} Qualities and Powers.", "TJ23")
    _check_name(name, _ability_names(sheet))


def _check(table: Table, growth: Growth) -> None:
    sheet, price, least = (
        table.characters[growth.character].sheet,
        price_of(table, growth.kind),
        table.options.least_max,
    )
    if sheet.max - price < least:
        raise Refusal(f"That takes {price} from a MAX of {sheet.max}, and MAX never goes below {least}.", "TJ23")
    if growth.kind == "signature":
        if not sheet.ability(growth.ability).power:
            raise Refusal("A Signature Stunt belongs to a Power.", "TJ18")
        _check_name(growth.name, [signature.name for signature in sheet.signatures])
    elif growth.ability:
        ability = sheet.ability(growth.ability)
        if ability.power != (growth.kind == "power"):
            raise Refusal(f"{ability.name} is not a {growth.kind.capitalize()}.", "TJ23")
        if ability.rank == MONSTROUS:
            raise Refusal(f"{ability.name} is Monstrous already.", "TJ23")
    else:
        _check_new_ability(sheet, growth.name)


@event("truth_and_justice.growth_asked")
class GrowthAsked(Event):
    id: str
    growth: Growth

    def apply(self, table: Table) -> None:
        table.state.growth[self.id] = self.growth

    def tell(self, table: Table) -> Card:
        return Card(f"{table.name(self.growth.character)} asks for {_words(table, self.growth)}.", "TJ23")


class Grow(Move, tag="grow", kw_only=True):
    title = "Spend MAX to grow"
    table_wide = True
    rule = "TJ23"
    shelf = "sheet"
    character: Id
    kind: GrowthKind
    ability: Annotated[Id, label("Which ability?")] = ""
    name: Annotated[Name | None, label("Name")] = None
    use: Use = "other"

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        table, refusals, offered = chair.table, [], False
        for hero in chair.mine():
            for offer in cls._ways(table, hero.id):
                try:
                    offer.move.weigh(chair)
                except Refusal as refusal:
                    refusals.append(refusal)
                else:
                    offered = True
                    yield offer
        if refusals and not offered:
            raise refusals[0]

    @classmethod
    def _ways(cls, table: Table, hero: str) -> Iterator[Offer]:
        sheet = table.characters[hero].sheet
        abilities = sheet.abilities
        if powers := [Choice(key, ability.name) for key, ability in abilities.items() if ability.power]:
            name = unused(EXAMPLES["signature"], [signature.name for signature in sheet.signatures])
            stunt = cls(character=hero, kind="signature", ability=str(powers[0].value), name=name)
            cost = f"{price_of(table, 'signature')} MAX"
            note = "A practised trick with one of their Powers. Each use costs 1 Hero Point."
            yield Offer(stunt, "Add a Signature Stunt", {"name": None, "ability": powers}, cost, note=note)
        kinds: tuple[GrowthKind, ...] = ("quality", "power")
        for kind in kinds:
            word, cost = kind.capitalize(), f"{price_of(table, kind)} MAX"
            if rising := [
                Choice(key, f"{ability.name}, to {named(ability.rank + 1)}")
                for key, ability in abilities.items()
                if ability.power == (kind == "power") and ability.rank < MONSTROUS
            ]:
                move = cls(character=hero, kind=kind, ability=str(rising[0].value))
                yield Offer(move, f"Raise a {word}", {"ability": rising}, cost)
            new = cls(character=hero, kind=kind, name=unused(EXAMPLES[kind], _ability_names(sheet)))
            yield Offer(new, f"Add a {word} at Good", {"name": None, "use": use_choices(power=kind == "power")}, cost)

    def growth(self, chair: Chair) -> Growth:
        hero = chair.own(self.character)
        if any(growth.character == hero.id for growth in chair.table.state.growth.values()):
            raise Refusal(f"The Narrator has yet to answer {hero.name}’s last request.", self.rule)
        uses = marks(self.use, power=self.kind == "power")
        _check(chair.table, growth := Growth(hero.id, self.kind, self.ability, self.name or "", uses))
        return growth

    def weigh(self, chair: Chair) -> list[str]:
        most = chair.table.characters[self.growth(chair).character].sheet.max
        return [
            f"If the Narrator approves, MAX falls from {most} to {most - price_of(chair.table, self.kind)}.",
            "MAX is the most Hero Points that they can hold. Earning points raises it again.",
        ]

    def play(self, turn: Turn) -> None:
        turn.emit(GrowthAsked(turn.table.new_id("g"), self.growth(turn)))


def decisions(table: Table) -> Iterator[Decision]:
    for id, growth in table.state.growth.items():
        price = price_of(table, growth.kind)
        yield Decision(
            kind="growth",
            subject=id,
            seat=NARRATOR,
            prompt=f"May {table.name(growth.character)} spend {price} MAX on {_words(table, growth)}?",
            rule="TJ23",
            default=Postpone(),
            default_text="it stays on the desk",
        )


@event("truth_and_justice.grown")
class Grown(Event):
    request: str
    price: int
    points: int  # Hero Points afterwards, since they never pass MAX.
    rank: int | None  # The ability's afterwards; None for a Signature Stunt.

    def apply(self, table: Table) -> None:
        growth = table.state.growth.pop(self.request)
        sheet = table.characters[growth.character].sheet
        sheet.max, sheet.points = sheet.max - self.price, self.points
        if self.rank is None:
            sheet.signatures.append(Signature(growth.name, growth.ability))
        elif growth.ability:
            sheet.abilities[growth.ability].rank = self.rank
        else:
            sheet.abilities[growth.name] = Ability(growth.name, self.rank, growth.kind == "power", growth.uses)

    def tell(self, table: Table) -> Card:
        growth = table.state.growth[self.request]
        return Card(f"{table.name(growth.character)} spends {self.price} MAX on {_words(table, growth)}.", "TJ23")


class ApproveGrowth(Answer, tag="approve_growth"):
    title = "Approve"
    rule = "TJ23"
    answers = ("growth",)

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        _check(chair.table, chair.table.state.growth[chair.decision.subject])
        yield Offer(cls())

    def play(self, turn: Turn) -> None:
        _check(turn.table, growth := turn.table.state.growth[turn.decision.subject])
        sheet, price = turn.table.characters[growth.character].sheet, price_of(turn.table, growth.kind)
        rank = sheet.abilities[growth.ability].rank + 1 if growth.ability else GOOD
        points = min(sheet.points, sheet.max - price)
        turn.emit(Grown(turn.decision.subject, price, points, None if growth.kind == "signature" else rank))


@event("truth_and_justice.growth_declined")
class GrowthDeclined(Event):
    request: str
    note: str

    def apply(self, table: Table) -> None:
        del table.state.growth[self.request]

    def tell(self, table: Table) -> Card:
        growth = table.state.growth[self.request]
        return Card(f"{table.name(growth.character)} does not get {_words(table, growth)}.{quoted(self.note)}", "TJ23")


class DeclineGrowth(Answer, tag="decline_growth"):
    title = "Decline"
    rule = "TJ23"
    answers = ("growth",)
    note: Annotated[OptionalLine, label("Why not?")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        yield Offer(cls(), ask={"note": None})

    def play(self, turn: Turn) -> None:
        turn.emit(GrowthDeclined(turn.decision.subject, self.note))


def drop_for_the_retired(turn: Turn) -> None:
    for id, growth in list(turn.table.state.growth.items()):
        if turn.table.characters[growth.character].status == "retired":
            turn.emit(GrowthDeclined(id, ""))


@event("truth_and_justice.ability_added")
class AbilityAdded(Event):
    character: str
    ability: Ability
    reason: str

    def apply(self, table: Table) -> None:
        table.characters[self.character].sheet.abilities[self.ability.name] = self.ability

    def tell(self, table: Table) -> Card:
        new = f"the {'Power' if self.ability.power else 'Quality'} {self.ability.name}, at {named(self.ability.rank)}"
        return Card(f"The Narrator gives {table.name(self.character)} {new}.{quoted(self.reason)}", "TJ23")


class AddAbility(Move, tag="add_ability", kw_only=True):
    title = "Add an ability to a sheet"
    rule = "TJ23"
    by = "narrator"
    shelf = "sheet"
    character: Id
    power: bool = False
    name: Annotated[Name, label("Name")]
    rank: Rank = GOOD
    use: Use = "other"
    reason: Reason

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        for who in chair.table.heroes() + chair.table.antagonists():
            if who.sheet.goons or len(who.sheet.abilities) >= MOST_ABILITIES:
                continue
            for kind, power in (("quality", False), ("power", True)):
                name = unused(EXAMPLES[kind], _ability_names(who.sheet))
                move = cls(character=who.id, power=power, name=name, reason="It was left off the sheet")
                ask = {"name": None, "rank": rank_choices(), "use": use_choices(power=power), "reason": None}
                note = "It costs them nothing. It can be corrected afterwards, but not taken away."
                yield Offer(move, f"Give {who.name} a new {kind.capitalize()}", ask, note=note)

    def play(self, turn: Turn) -> None:
        who = turn.character(self.character)
        if who.sheet.goons:
            raise Refusal("Goons have only their one Quality.", "TJ21")
        _check_new_ability(who.sheet, self.name)
        ability = Ability(self.name, self.rank, self.power, marks(self.use, power=self.power))
        turn.emit(AbilityAdded(who.id, ability, self.reason))
