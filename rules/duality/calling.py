"""Calling a Conflict, by the Narrator or by a player (DU5, DU6, DU10)."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, Ids, Line, OptionalLine, OptionalName, characters, dice, label, plain
from rules.core.moves import Answer, Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
from rules.core.words import counted, listed, quoted, sentence
from rules.duality.aspects import check_lasting
from rules.duality.chances import chances, entrant_die, free_rerolls, open_flaws
from rules.duality.consequences import consequences
from rules.duality.primer import aspects_explained
from rules.duality.resource import sources
from rules.duality.rolling import Readied
from rules.duality.special import special
from rules.duality.state import Chair, Character, Conflict, Consequence, Entrant, Mode, Table, Turn, style_of

MOST_OPEN = 10
FLAWS_HELP = "Each Flaw means rolling again and keeping the worse."
Hold = Annotated[bool, label("Don't roll yet", "To team up, spend or swap a die first.", folded=True)]
MODES = [
    Choice("each", "Each hero, against the opposition"),
    Choice("sides", "One side, by its best roll"),
    Choice("all", "Only the best roll of all"),
]


@event("duality.conflict_called")
class ConflictCalled(Event):
    id: str
    conflict: Conflict

    def apply(self, table: Table) -> None:
        table.state.conflicts[self.id] = self.conflict

    def tell(self, table: Table) -> Card:
        conflict = self.conflict
        sides: dict[int, list[str]] = {}
        for entrant in conflict.entrants:
            die = f" (d{entrant.die})" if entrant.die and not entrant.player else ""
            sides.setdefault(entrant.side, []).append(entrant.name + die)
        who = " against ".join(map(listed, sides.values()))
        text = f"A Conflict in {conflict.aspect}, {who}: {sentence(conflict.stakes)}"
        for lead, stated in (("Win", conflict.if_won), ("Lose", conflict.if_lost)):
            text += f" {lead}: {sentence(stated)}" if stated else ""
        return Card(text, "DU5")


@event("duality.conflict_approved")
class ConflictApproved(Event):
    conflict: str

    def apply(self, table: Table) -> None:
        table.state.conflicts[self.conflict].approved = True

    def tell(self, table: Table) -> Card:
        return Card("The Narrator allows the Conflict.", "DU5")


@event("duality.conflict_declined")
class ConflictDeclined(Event):
    conflict: str
    note: str

    def apply(self, table: Table) -> None:
        del table.state.conflicts[self.conflict]

    def tell(self, table: Table) -> Card:
        return Card(f"The Conflict is not rolled.{quoted(self.note)}", "DU5")


def enter(chair: Chair, hero: Character, aspect: str, side: int = 0) -> Entrant:
    """A hero as they go into any Conflict: with every Knack of this Aspect that is theirs to use."""
    if hero.is_antagonist:
        raise Refusal(f"{hero.name} is an antagonist, and belongs with the opposition.", "DU5")
    out = hero.sheet.most_track and not hero.sheet.track
    chair.require(not out, "DU14", f"{hero.name} is out until the Narrator says otherwise.")
    special(chair).check_fit(chair, hero)
    knacks = [knack.name for knack in hero.sheet.knacks if knack.aspect == aspect and not knack.narrator_only]
    return Entrant(hero.id, hero.name, side, player=True, knacks=knacks)


def fit(chair: Chair) -> list[Character]:
    """The heroes of this Scene who could enter a Conflict."""
    able = []
    for hero in chair.cast():
        if not hero.is_antagonist and chair.allows(hero.sheet.track or not hero.sheet.most_track, "DU14"):
            with suppress(Refusal):
                special(chair).check_fit(chair, hero)
                able.append(hero)
    return able


def _foe_choices(chair: Chair, characters_met: list[Character]) -> list[Choice]:
    standing = special(chair).standing_foes(chair.table, style_of(chair.table).aspects[0])
    return [*plain(standing), *characters(c for c in characters_met if c.is_antagonist)]


def _standing_foe(chair: Chair, name: str, aspect: str) -> Entrant | None:
    die = special(chair).standing_foes(chair.table, aspect).get(name)
    return Entrant(name, name, 1, die=die) if die else None


def obstacle(die: int, name: str = "") -> Entrant:
    return Entrant("obstacle", name or "the opposition", 1, die=die)


def check_room(chair: Chair) -> None:
    if sum(conflict.scene == chair.scene.id for conflict in chair.table.state.conflicts.values()) >= MOST_OPEN:
        raise Refusal(f"A Scene holds at most {MOST_OPEN} open Conflicts. Settle some first.")


def own_conflict(chair: Chair, hero: Character, aspect: str, stakes: str, against: Entrant) -> Conflict:
    style_of(chair.table).duality(aspect)
    check_room(chair)
    entrants, approved = [enter(chair, hero, aspect), against], not chair.table.options.approve_conflicts
    conflict = Conflict(
        chair.table.new_id("k"), chair.scene.id, aspect, stakes, entrants, by_player=True, approved=approved
    )
    special(chair).frame(chair, conflict)
    return conflict


def begin_own(turn: Turn, conflict: Conflict, hold: bool = False) -> None:
    """Start a player's Conflict, and roll at once unless there is a Flaw that they might cancel first."""
    entrant = conflict.players[0]
    hold |= bool(open_flaws(turn, conflict, entrant) and sources(turn, conflict, entrant))
    turn.emit(ConflictCalled(conflict.id, conflict))
    if not hold:
        turn.emit(Readied(conflict.id, entrant.key, 0))


class StartConflict(Move, tag="start_conflict"):
    title = "Start a Conflict"
    rule = "DU5"
    in_scene = True
    shelf = "common"
    character: Id
    stakes: Annotated[Line, label("What are you trying to do?")]
    aspect: Annotated[Id, label("Aspect")]
    against: Annotated[Id, label("Against")] = ""
    flaws: Annotated[Ids, label("Flaws that come into it", FLAWS_HELP, folded=True)] = []
    hold: Hold = False

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        style, mine = style_of(chair.table), chair.mine_present()
        against = [Choice("", f"Ordinary opposition (d{style.median})"), *_foe_choices(chair, chair.cast())]
        for hero in mine:
            move = cls(hero.id, "Get everyone out in time", style.aspects[0])
            move.conflict(chair)
            flaws = [Choice(f.name, f"{f.name} ({f.aspect})") for f in hero.sheet.flaws if not f.narrator_only]
            ask = {"stakes": None, "aspect": plain(style.aspects), "against": against, "flaws": flaws, "hold": None}
            words = f"Start a Conflict as {hero.name}" if len(mine) > 1 else "Start a Conflict and roll"
            yield Offer(move, words, ask, note=aspects_explained(chair))

    def conflict(self, chair: Chair) -> Conflict:
        hero, against = chair.own_present(self.character), obstacle(style_of(chair.table).median)
        if standing := _standing_foe(chair, self.against, self.aspect):
            against = standing
        elif self.against:
            foe = chair.present(self.against)
            if not foe.is_antagonist:
                raise Refusal("Only the Narrator calls a Conflict between players.", self.rule)
            against = Entrant(foe.id, foe.name, 1)
        conflict = own_conflict(chair, hero, self.aspect, self.stakes, against)
        flaws = {flaw.name: flaw for flaw in hero.sheet.flaws}
        for name in dict.fromkeys(self.flaws):
            if name not in flaws or flaws[name].aspect != self.aspect:
                raise Refusal(f"{name} is not one of {hero.name}’s Flaws in {self.aspect}.", "DU9")
            if flaws[name].narrator_only:
                raise Refusal(f"Only the Narrator brings {name} into play.", "JC5")
            conflict.entrants[0].flaws.append(name)
        return conflict

    def weigh(self, chair: Chair) -> list[str]:
        return odds_lines(chair, self.conflict(chair))

    def play(self, turn: Turn) -> None:
        begin_own(turn, self.conflict(turn), self.hold)


def odds_lines(chair: Chair, conflict: Conflict) -> list[str]:
    table = chair.table
    lines = []
    for entrant in conflict.players:
        free = 0 if open_flaws(chair, conflict, entrant) else free_rerolls(chair, conflict, entrant)
        dice = f"d{entrant_die(table, conflict, entrant)}" + f", with {counted(free, 'free re-roll')}" * bool(free)
        lines.append(f"{entrant.name} rolls {dice}: {chances(chair, conflict, entrant)}.")
    return [*lines, warning] if (warning := special(chair).warning(table, conflict)) else lines


class CallConflict(Move, tag="call_conflict", kw_only=True):
    title = "Call a Conflict"
    rule = "DU5"
    by = "narrator"
    in_scene = True
    shelf = "common"
    stakes: Annotated[Line, label("What is at stake?")]
    aspect: Annotated[Id, label("Aspect")]
    heroes: Annotated[Ids, label("Who rolls")]
    antagonists: Annotated[Ids, label("Against")] = []
    die: Annotated[int, label("The opposition's die", "A big die is hard to roll over, but easy to roll under.")] = 0
    name: Annotated[OptionalName, label("The opposition's name", "Such as “the burning stairs”.", folded=True)] = ""
    involved: Annotated[Ids, label("Flaws and luck that come into it", FLAWS_HELP, folded=True)] = []
    if_won: Annotated[OptionalLine, label("If they win", folded=True)] = ""
    if_lost: Annotated[OptionalLine, label("If they lose", "State it now, and it needs no ruling.", folded=True)] = ""
    consequence: Annotated[Consequence | None, label("Losing also means", folded=True)] = None
    mode: Annotated[Mode, label("Who can win", folded=True)] = "each"
    rivals: Annotated[Ids, label("Heroes on the opposing side", folded=True)] = []
    themselves: Annotated[bool, label("Each is against themselves", "They face their own die.", folded=True)] = False
    barred: Annotated[Ids, label("Knacks that do not fit", "These give no re-roll.", folded=True)] = []
    unskilled: Annotated[Ids, label("A level worse, for want of an Ability", folded=True)] = []
    hopeless: Annotated[Ids, label("Cannot succeed", folded=True)] = []

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        style, heroes = style_of(chair.table), fit(chair)
        if not heroes:
            raise Refusal("This Scene has no hero who can roll.", cls.rule)
        check_room(chair)
        involved: list[Choice] = []
        barred: list[Choice] = []
        for hero in heroes:
            for trait in (*hero.sheet.knacks, *hero.sheet.flaws):
                choice = Choice(f"{hero.id}:{trait.name}", f"{hero.name}: {trait.name} ({trait.aspect})")
                (involved if trait in hero.sheet.flaws or trait.narrator_only else barred).append(choice)
        ask: dict[str, list[Choice] | None] = dict.fromkeys(cls.__struct_fields__)
        ask |= dict.fromkeys(["heroes", "rivals", "unskilled", "hopeless"], characters(heroes))
        foes = _foe_choices(chair, chair.table.antagonists())
        usual = f"d{style.median} if nobody is ticked" if foes else f"Ordinary (d{style.median})"
        ask |= {
            "aspect": plain(style.aspects),
            "antagonists": foes,
            "die": [Choice(0, usual), *dice(style.ladder)],
            "involved": involved,
            "barred": barred,
            "mode": MODES,
            "consequence": [Choice("", "I will rule on it afterwards"), *consequences(chair.table)],
        }
        if not style.abilities:
            del ask["unskilled"], ask["hopeless"]
        if len(heroes) == 1:
            del ask["rivals"]
        move = cls(stakes="Hold the bridge", aspect=style.aspects[0], heroes=[hero.id for hero in heroes])
        yield Offer(move, ask=ask, note=aspects_explained(chair))

    def conflict(self, chair: Chair) -> Conflict:
        style_of(chair.table).duality(self.aspect)
        check_room(chair)
        heroes = [chair.present(id) for id in dict.fromkeys(self.heroes + self.rivals)]
        if not set(self.heroes) - set(self.rivals):
            raise Refusal("Choose at least one hero who is not on the opposing side.", self.rule)
        entrants = [self._entrant(chair, hero) for hero in heroes] + self._opposition(chair, heroes)
        mode: Mode = "sides" if self.rivals and self.mode == "each" else self.mode
        if mode == "all":
            for side, entrant in enumerate(entrants):
                entrant.side = side
        if self.consequence == "lasting":
            check_lasting(chair.table)
        conflict = Conflict(
            chair.table.new_id("k"),
            chair.scene.id,
            self.aspect,
            self.stakes,
            entrants,
            mode,
            if_won=self.if_won,
            if_lost=self.if_lost,
            consequence=self.consequence or ("failure" if self.if_lost else None),
        )
        special(chair).frame(chair, conflict)
        return conflict

    def _entrant(self, chair: Chair, hero: Character) -> Entrant:
        entrant = enter(chair, hero, self.aspect, side=int(hero.id in self.rivals))
        entrant.levels, entrant.hopeless = -(hero.id in self.unskilled), hero.id in self.hopeless
        entrant.knacks = [name for name in entrant.knacks if f"{hero.id}:{name}" not in self.barred]
        for trait in (*hero.sheet.knacks, *hero.sheet.flaws):
            if f"{hero.id}:{trait.name}" in self.involved and trait.name not in entrant.knacks:
                if trait.aspect != self.aspect:
                    raise Refusal(f"{hero.name}’s {trait.name} belongs to {trait.aspect}, not {self.aspect}.", "DU4")
                (entrant.flaws if trait in hero.sheet.flaws else entrant.knacks).append(trait.name)
        return entrant

    def _opposition(self, chair: Chair, heroes: list[Character]) -> list[Entrant]:
        style = style_of(chair.table)
        if self.themselves:
            if self.mode != "each" or self.rivals or self.antagonists or self.name or self.die:
                raise Refusal("Against themselves, heroes face nothing else and each rolls alone.", self.rule)
            return [
                Entrant(f"self-{c.id}", f"{c.name}’s other nature", 1, die=c.sheet.dice[self.aspect], faces_only=c.id)
                for c in heroes
            ]
        standing = {id: _standing_foe(chair, id, self.aspect) for id in self.antagonists}
        foes = [chair.character(id) for id, foe in standing.items() if not foe]
        if not all(foe.is_antagonist for foe in foes):
            raise Refusal("Put opposing heroes under “Heroes on the opposing side”.", self.rule)
        opposition = [Entrant(foe.id, foe.name, 1) for foe in foes] + [foe for foe in standing.values() if foe]
        opposed = opposition or self.rivals or (self.mode == "all" and len(heroes) > 1)
        if self.name or self.die or not opposed:
            opposition.append(obstacle(style.check_die(self.die or style.median), self.name))
        return opposition

    def weigh(self, chair: Chair) -> list[str]:
        return odds_lines(chair, self.conflict(chair))

    def play(self, turn: Turn) -> None:
        conflict = self.conflict(turn)
        turn.emit(ConflictCalled(conflict.id, conflict))


def approval(conflict: Conflict) -> Decision:
    return Decision(
        kind="allow",
        subject=conflict.id,
        seat=NARRATOR,
        scene=conflict.scene,
        prompt=f"Allow {conflict.players[0].name}’s Conflict in {conflict.aspect}? {sentence(conflict.stakes)}",
        rule="DU5",
        default=RuleOnConflict(allow=False),
        default_text="it is not rolled",
    )


class RuleOnConflict(Answer, tag="allow_conflict"):
    title = "Allow the Conflict"
    rule = "DU5"
    answers = ("allow",)
    allow: bool = True
    note: Annotated[OptionalLine, label("Why not?")] = ""

    @classmethod
    def offers(cls, chair: Chair) -> list[Offer]:
        return [Offer(cls()), Offer(cls(allow=False), "Decline it", {"note": None})]

    def play(self, turn: Turn) -> None:
        id = turn.decision.subject
        turn.emit(ConflictApproved(id) if self.allow else ConflictDeclined(id, self.note))
