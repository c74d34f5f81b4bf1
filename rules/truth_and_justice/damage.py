"""Spreading a hit over a sheet, and zeroing out (TJ8, TJ9)."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from rules.core.events import Card, Event, event
from rules.core.fields import Choice, Id, at_most, between, label
from rules.core.moves import Answer, Decision, Offer
from rules.core.refusal import Refusal
from rules.core.words import counted, listed, signed
from rules.truth_and_justice.conflict import in_hand
from rules.truth_and_justice.ranks import Harm, ranks_of
from rules.truth_and_justice.state import Chair, Character, Conflict, Hook, Loss, Sheet, Table, Turn
from rules.truth_and_justice.story_hooks import HookMade, makes_hook

Shares = Annotated[dict[Id, Annotated[int, between(0, 99)]], at_most(100)]


def usual_places(sheet: Sheet) -> dict[str, int]:
    """Qualities that do not fight go first, then those that do, and Powers last."""
    return {key: 3 if ability.power else 2 if ability.uses else 1 for key, ability in sheet.abilities.items()}


def spread_by(sheet: Sheet, ranks: int, places: Mapping[str, int]) -> dict[str, int]:
    """One Rank at a time, from the earliest place and the highest there. Those with no place go last."""
    left, spread = {key: sheet.abilities[key].now for key in sheet.standing()}, dict[str, int]()
    for _ in range(ranks):
        key = min((k for k in left if left[k]), key=lambda k: (k not in places, places.get(k, 0), -left[k]))
        left[key], spread[key] = left[key] - 1, spread.get(key, 0) + 1
    return spread


def owed(conflict: Conflict, character: Character) -> int:
    return min(conflict.strikes[character.id].owed, character.sheet.fight)


@event("truth_and_justice.ranks_lost")
class RanksLost(Event):
    conflict: str
    character: str
    harm: Harm
    spread: dict[str, int]

    def apply(self, table: Table) -> None:
        conflict = table.state.conflicts[self.conflict]
        del conflict.strikes[self.character]
        for key, ranks in self.spread.items():
            ability = table.characters[self.character].sheet.abilities[key]
            setattr(ability, self.harm, getattr(ability, self.harm) + ranks)
            table.state.losses.setdefault(conflict.scene, []).append(Loss(self.character, key, self.harm, ranks))

    def tell(self, table: Table) -> Card:
        who, total = table.characters[self.character], sum(self.spread.values())
        if total == who.sheet.fight:
            text = f"{who.name} takes {ranks_of(self.harm, total)} and zeroes out: that was all the Fight they had."
            return Card(text, "TJ9")
        abilities = who.sheet.abilities
        drops = listed(f"{abilities[k].name} to {signed(abilities[k].now - n)}" for k, n in self.spread.items())
        text = f"{who.name} takes {ranks_of(self.harm, total)}, dropping {drops}"
        return Card(f"{text}: Fight {who.sheet.fight - total} of {who.sheet.full_fight}.", "TJ8")


def _take(turn: Turn, conflict: Conflict, character: Character, spread: dict[str, int], first: str = "") -> None:
    turn.emit(RanksLost(conflict.id, character.id, conflict.strikes[character.id].harm, spread))
    if makes_hook(conflict, character):
        ability = character.sheet.abilities[first or next(iter(spread))]
        hook = Hook(character.id, ability.name, conflict.stakes, conflict.scene)
        turn.emit(HookMade(turn.table.new_id("h"), conflict.id, hook))


def take_if_no_choice(turn: Turn, conflict: Conflict, character: Character) -> None:
    sheet, ranks = character.sheet, owed(conflict, character)
    if len(sheet.standing()) == 1 or (ranks == sheet.fight and not makes_hook(conflict, character)):
        _take(turn, conflict, character, spread_by(sheet, ranks, {}))


def _words(sheet: Sheet, spread: dict[str, int]) -> str:
    return listed(f"{ranks} from {sheet.abilities[key].name}" for key, ranks in spread.items())


def decisions(table: Table, conflict: Conflict) -> Iterator[Decision]:
    for id, strike in conflict.strikes.items():
        character = table.characters[id]
        if ranks := owed(conflict, character):
            spread = spread_by(character.sheet, ranks, usual_places(character.sheet))
            yield Decision(
                kind="damage",
                subject=conflict.id,
                step=conflict.actions,
                seat=character.seat,
                character=id,
                scene=conflict.scene,
                prompt=f"Where does {character.name} take {ranks_of(strike.harm, ranks)}?",
                rule="TJ8",
                default=TakeDamage(spread),
                default_text=_words(character.sheet, spread),
            )


class TakeDamage(Answer, tag="take_damage"):
    title = "Spread it yourself"
    rule = "TJ8"
    answers = ("damage",)
    spread: Annotated[Shares, label("Ranks to take from each")]
    first: Annotated[
        Id, label("Which is hit first?", "It becomes a Story Hook: trouble for the Narrator to bring in later.")
    ] = ""

    @classmethod
    def offers(cls, chair: Chair) -> Iterator[Offer]:
        character, conflict = chair.asked, in_hand(chair)
        sheet, ranks = character.sheet, owed(conflict, character)
        spread = spread_by(sheet, ranks, usual_places(sheet))
        note = "Each Rank lost is 1 less on rolls with that ability, until the Scene closes safely."
        yield Offer(cls(spread), f"Take {_words(sheet, spread)}", note=note)
        standing = [Choice(k, f"{sheet.abilities[k].name} {signed(sheet.abilities[k].now)}") for k in sheet.standing()]
        first = [Choice("", "The topmost with a number"), *standing] if makes_hook(conflict, character) else []
        yield Offer(cls(spread), ask={"spread": standing, "first": first}, note=f"The numbers must add up to {ranks}.")

    def play(self, turn: Turn) -> None:
        character, conflict = turn.asked, in_hand(turn)
        spread, due = {key: ranks for key, ranks in self.spread.items() if ranks}, owed(conflict, character)
        for key, ranks in spread.items():
            if ranks > (ability := character.sheet.ability(key)).now:
                message = f"Nothing goes below Average: {ability.name} has {counted(ability.now, 'Rank')} to lose."
                raise Refusal(message, "TJ9")
        if sum(spread.values()) != due:
            raise Refusal(f"That is {counted(sum(spread.values()), 'Rank')}, and the hit is for {due}.", self.rule)
        if self.first and self.first not in spread:
            raise Refusal("What is hit first must lose at least one Rank.", self.rule)
        _take(turn, conflict, character, spread, self.first)
