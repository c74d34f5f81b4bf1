"""A post's text with its secrets resolved against the people at the table, and rendered for each of them."""

import re
import unicodedata
from dataclasses import dataclass, field

from posts.prose import bbcode, secret_tags
from posts.prose.rendering import check_length, render
from posts.prose.secret_tags import Secret
from rules.core.refusal import Malformed
from rules.core.state import NARRATOR
from rules.core.words import listed


def folded(name: str) -> str:
    bare = unicodedata.normalize("NFKC", name).casefold().replace("’", "'").strip("\"'“”‘«»@ ")
    return " ".join(bare.split())


@dataclass
class Company:
    """Who can be named in a post: by account or by character, each with their seat."""

    author: str
    names: list[tuple[str, str]]
    accounts: list[str]
    absent: set[str] = field(default_factory=set)  # Seats that are not in this private Scene.
    known: dict[str, list[str]] = field(default_factory=dict)  # In an edit: whom each tag meant when it was written.

    def seat_of(self, name: str) -> str | None:
        known = [*self.names, *((word, NARRATOR) for word in ("narrator", "the narrator", "gm", "dm"))]
        seats = {seat for each, seat in self.names if folded(each) == folded(name)} or {
            s for n, s in known if n == folded(name)
        }
        if len(seats) > 1:
            raise Malformed(
                f"“{name.strip()}” could be more than one person at this table. Use another of their names."
            )
        return next(iter(seats), None)

    def readers(self, secret: Secret) -> list[str]:
        """The Narrator and the author always see it, and a tag with no names is for them alone."""
        if secret.names in self.known:
            return self.known[secret.names]
        seats = {NARRATOR, self.author}
        whole = bool(self.seat_of(secret.names))
        for name in [secret.names] if whole else filter(folded, re.split(r"[,;，、]", secret.names)):
            if (seat := self.seat_of(name)) is None:
                known = listed(sorted({each for each, _ in self.names}), "or")
                raise Malformed(f"Nobody at this table is called “{name.strip()}”. A secret can be for {known}.")
            if seat in self.absent:
                raise Malformed(f"“{name.strip()}” is not in this private Scene.")
            seats.add(seat)
        return sorted(seats)


@dataclass
class Wording:
    text: str
    readers: list[list[str]]
    html: str
    secret_html: dict[str, str]

    @property
    def whisper(self) -> list[str] | None:
        """If nothing of it is left for the table: the seats that see any of it."""
        return sorted(self.secret_html) if self.secret_html and not self.html else None

    def html_for(self, seat: str | None) -> str:
        return self.secret_html.get(str(seat), self.html)

    def rolls(self) -> list[tuple[str, list[str] | None]]:
        """Each formula to roll, with the seats that may see it."""
        mark = bbcode.SECRET
        text = secret_tags.replaced(
            self.text, self.readers, lambda s, seats: f"[{mark}={' '.join(seats)}]{s.inside}[/{mark}]"
        )
        return [(formula, secret.split() or None) for formula, secret in bbcode.formulas(bbcode.parse(text))]


def marked_up(text: str, readers: list[list[str]], seat: str | None) -> str:
    """The text for one reader, with the secrets that they see, and the notes that they do not, as Longbox's own tag."""

    def how(secret: Secret, seats: list[str]) -> str:
        names = " ".join(secret.names.split()).strip("\"'“”‘’") or "the Narrator"
        if seat in seats:
            label, inside = f"{'Note for' if secret.kind == 'note' else 'Private to'} {names}", secret.inside
        elif secret.kind == "note":
            label, inside = f"A note is passed to {names}", ""
        else:
            return ""
        return f"[{bbcode.SECRET}={label}]{inside}[/{bbcode.SECRET}]"

    return secret_tags.replaced(text, readers, how)


def rendered(text: str, readers: list[list[str]], accounts: list[str]) -> tuple[str, dict[str, str]]:
    """The HTML for everyone, and by seat for those who see more."""
    views = {seat: marked_up(text, readers, seat) for seat in {seat for seats in readers for seat in seats}}
    html = {view: render(view, accounts) for view in set(views.values())}
    return render(marked_up(text, readers, None), accounts), {seat: html[view] for seat, view in views.items()}


def word(text: str, company: Company) -> Wording:
    check_length(text)
    readers = [company.readers(secret) for secret in secret_tags.find(text)]
    return Wording(text, readers, *rendered(text, readers, company.accounts))
