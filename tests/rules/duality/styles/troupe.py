"""A table of plain characters in any style that uses the core's builder."""

from rules.playtest.recorded import Playthrough
from tests.rules.duality.club import SEATS, Club


class Troupe(Club):
    """One character for each set of builder's fields, all in the Scene "Docks"."""

    def __init__(self, key, *builds, **options):
        self.heroes = list(SEATS)[: len(builds)]
        Playthrough.__init__(self, key, [SEATS[name] for name in self.heroes], **options)
        for name, fields in zip(self.heroes, builds, strict=True):
            self.do(SEATS[name], "build_hero", name=name, **fields)
            self.narrate("approve_character")
        self.open("Docks")

    def base(self, name="Ace"):
        return tuple(self.sheet(name).dice.values())

    def status(self, name="Ace"):
        return self.table.characters[self.id(name)].status

    def shown(self, label, name="Ace"):
        parts = self.game.sheet(self.seated(SEATS[name]), self.table.characters[self.id(name)])
        return next((part for part in parts if part.label == label), None)

    def buy(self, item, name="Ace", **fields):
        self.act(name, "spend_experience", item=item, **fields)
        return self.narrate("approve_purchase")

    def next_scene(self, title):
        self.narrate("close_scene")
        self.open(title)
