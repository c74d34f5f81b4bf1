"""The standing cast of these tests.

Bellwether (ann): Foundry Hand 3, Boxing 2, Shop Steward 3, Six Nieces 2; Bronze Skin 3 (armour), Mighty Arms 3.
Swift Current (bob): Courier 3, Knows Every Alley 3, Quick Tongue 2, Night School 2; Live Wire 3, Lightning Pace 3.
The Understudy (cy): Stage Fighting 6, Tumbling 2, Disguise 5, Reads a Room 3, and two more at 3; no Powers.
"""

from rules.offers import menus, weigh
from rules.playtest.recorded import Playthrough

BELL, SWIFT, STUDY = "Bellwether", "Swift Current", "The Understudy"
LORD, MOTHER, BAILIFF, HANDS = "Lord Escapement", "Mother Verdigris", "The Bailiff", "The Minute Hands"
SEATS = {BELL: "ann", SWIFT: "bob", STUDY: "cy"}


class City(Playthrough):
    def __init__(self, **options):
        super().__init__("truth-and-justice", **options)
        for hero, seat in SEATS.items():
            self.do(seat, "build_hero", ready_made=hero)
            self.do("narrator", "approve_character")
        for villain in (LORD, MOTHER, BAILIFF):
            self.do("narrator", "build_villain", ready_made=villain)
        self.do("narrator", "build_goons", ready_made=HANDS)
        self.open("The station")

    def open(self, title, *cast):
        cast = cast or (*SEATS, LORD, MOTHER, BAILIFF, HANDS)
        self.do("narrator", "open_scene", name=title, cast=[f"@{name}" for name in cast])

    def fight(self, first, *others):
        """A conflict in which they act in the order given, by a roll-off."""
        names = [f"@{name}" for name in (first, *others)]
        dice = [6 - i for i in range(len(names))]
        self.do("narrator", "start_conflict", stakes="The bullion", between=names, fitting=[], dice=dice)

    def by(self, name, type, /, **fields):
        """A move by whoever holds this character. Gives the text of its cards."""
        return " ".join(r.card.text for r in self.do(SEATS.get(name, "narrator"), type, **fields) if not r.card.quiet)

    def attack(self, name, *targets, **fields):
        return self.by(name, "attack", targets=[f"@{target}" for target in targets], **fields)

    def attempt(self, name, difficulty, *using, **fields):
        fields |= {"character": f"@{name}", "task": "It", "difficulty": difficulty, "using": list(using)}
        return self.by(name, "try_something", **fields)

    def call(self, name, difficulty, **fields):
        return self.by(LORD, "call_roll", task="Hold on", heroes=[f"@{name}"], difficulty=difficulty, **fields)

    def correct(self, name, value, to):
        self.do("narrator", "correct", character=f"@{name}", value=value, to=str(to), reason="For the test")

    def seated(self, seat):
        return self.chair(seat, next(reversed(self.table.scenes), None))

    def offers(self, seat, type=""):
        found = [offer for menu in menus(self.seated(seat)) for offer in menu.offers]
        return [offer for offer in found if type in ("", offer.move.type_name())]

    def weighed(self, seat, type, /, **fields):
        (move,) = self.prompter.moves(self.table, seat, [{"type": type, **fields}])
        return " ".join(weigh(self.seated(seat), move))

    def now(self, name, ability):
        return self.sheet(name).abilities[ability].now
