"""One Scene with three heroes of 35 SP, and Baron Ballast."""

from rules.playtest.recorded import Playthrough

HEROES = {"ann": "Ironwren", "bob": "Afterimage", "cy": "Madam Monsoon"}


class Quay(Playthrough):
    def __init__(self, **options):
        super().__init__("comic-book-world", **options)
        for seat, name in HEROES.items():
            self.do(seat, "build_hero", ready_made=name)
            self.do("narrator", "approve_character")
        self.do("narrator", "build_villain", ready_made="Baron Ballast")
        self.do("narrator", "open_scene", name="The quay", cast=[f"@{name}" for name in HEROES.values()])

    def own(self, seat, type, **fields):
        return self.do(seat, type, character=f"@{HEROES[seat]}" if seat in HEROES else "", **fields)

    def open(self, seat, amount, **fields):
        return self.own(seat, "open_bid", amount=amount, **{"intent": "It holds", "narration": "Heave!"} | fields)

    def bid(self, seat, type, amount, **fields):
        return self.do(seat, type, amount=amount, narration="Heave!", **fields)

    def let_pass(self, *seats):
        """Each in turn, unless they have been passed already for want of points."""
        for seat in seats:
            if f"{seat}:join" in self.awaited():
                self.do(seat, "let_pass")

    def correct(self, name, value, to):
        self.do("narrator", "correct", character=f"@{name}", value=value, to=str(to), reason="To test")

    def pools(self):
        return [self.sheet(name).sp for name in HEROES.values()]

    def narrator_pool(self):
        return self.game.boards(self.chair("ann"))[-1].parts[0].value

    def lead(self):
        (bidding,) = self.table.state.biddings.values()
        return bidding.leader.shares[0].name, bidding.leader.total

    def end_issue(self):
        return self.do("narrator", "end_issue")
