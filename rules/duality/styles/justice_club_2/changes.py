"""What becomes of a change: it is dropped, or takes effect with the next Issue (FS3)."""

from rules.core.events import Card, Event, event
from rules.duality.aspects import shift_for_good
from rules.duality.experience import deliver
from rules.duality.state import Purchase
from rules.duality.styles.justice_club_2.state import Change, Table, Turn

# Only a change whose check failed is worth remembering, since undoing it is easier (FS7).
REMEMBERED_FAILURES = 10
EFFECTS = {
    "none": "Nothing",
    "ability": "A new Ability",
    "duality_up": "The whole Duality a die bigger",
    "duality_down": "The whole Duality a die smaller",
    "power_up": "Power a die bigger",
    "power_down": "Power a die smaller",
    "karma_up": "Karma a die bigger",
    "karma_down": "Karma a die smaller",
}


def on_the_sheet(change: Change) -> str:
    return "" if change.effect == "none" else f" On the sheet: {change.ability or EFFECTS[change.effect]}."


@event("justice_club.change_dropped")
class ChangeDropped(Event):
    change: str
    why: str
    rule: str
    quiet: bool = False

    def apply(self, table: Table) -> None:
        del table.state.changes[self.change]

    def tell(self, table: Table) -> Card:
        return Card(f"“{table.state.changes[self.change].summary}” {self.why}.", self.rule, quiet=self.quiet)


@event("justice_club.change_took_effect")
class ChangeTookEffect(Event):
    change: str

    def apply(self, table: Table) -> None:
        change = table.state.changes[self.change]
        change.status, change.since = "in_effect", table.issue
        table.state.changes.pop(change.undoes, None)

    def tell(self, table: Table) -> Card:
        return Card(f"From this Issue on: “{table.state.changes[self.change].summary}”", "FS3")


def bring_into_effect(turn: Turn) -> None:
    changes = turn.table.state.changes
    old = [change for change in changes.values() if change.status == "in_effect"]
    remembered = [change for change in old if change.failed][-REMEMBERED_FAILURES:]
    for change in old:
        if change not in remembered and not any(other.undoes == change.id for other in changes.values()):
            turn.emit(ChangeDropped(change.id, "passes into continuity", "FS3", quiet=True))
    for change in [change for change in changes.values() if change.status == "checked"]:
        turn.emit(ChangeTookEffect(change.id))
        if change.effect != "none":
            _alter_sheet(turn, change)


def _alter_sheet(turn: Turn, change: Change) -> None:
    hero = turn.table.characters[change.target]
    what, _, way = change.effect.partition("_")
    if what != "ability":
        aspect, steps = "Karma" if what == "karma" else "Power", 1 if way == "up" else -1
        shift_for_good(turn, hero, aspect, steps, "as agreed", "FS3", whole=what == "duality")
    elif change.ability.casefold() not in map(str.casefold, hero.sheet.abilities):
        deliver(turn, Purchase(hero.id, "ability", change.ability))
