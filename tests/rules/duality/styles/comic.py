"""A table for Issue #2, with shorthands for changing the comic."""

from tests.rules.duality.club import Club, events

# The proposer's face, then the fans'.
LOVED = {"Ace": (1, 2), "": (2, 1)}
HATED = {"Ace": (2, 1), "": (1, 2)}
SHRUG = (1, 1)


class Comic(Club):
    """A target is a hero's name, or "" for the comic."""

    def __init__(self, heroes=2, **fields):
        super().__init__(*[10] * heroes, key="justice-club-2", **fields)

    def propose(self, target="Ace", seat="ann", summary="A cape", **fields):
        fields["target"] = f"@{target}" if target else "comic"
        return events(self.do(seat, "propose_change", summary=summary, **fields), "change_proposed")[0].id

    def answer(self, seat, answer="agree", *dice, **fields):
        return self.do(seat, "answer_change", answer=answer, dice=dice, **fields)

    def agree(self, target="Ace", seat="ann", **fields):
        change = self.propose(target, seat, **fields)
        for other in self.table.voices():
            if other != seat:
                self.answer(other, about=change)
        return change

    def checked(self, target, faces, **fields):
        """An Issue with one agreed change."""
        self.agree(target, **fields)
        return self.end_issue(*faces)

    def status(self, change):
        held = self.table.state.changes.get(change)
        return held and held.status

    def support(self, target="Ace"):
        return self.table.state.support[self.id(target) if target else "comic"]

    def author(self, seat="ann"):
        author = self.table.state.authors[seat]
        return author.editor, author.writer
