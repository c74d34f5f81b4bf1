"""Posts as one viewer may see them."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Q, QuerySet

from campaigns.audiences import Viewer
from posts.models import Part, Post, Thread
from posts.prose.rendering import render
from posts.prose.wording import marked_up
from rules.core.events import Card
from rules.core.state import NARRATOR

PAGE = 25
ERASED = "<p><em>Its author has erased these words.</em></p>"
HIDDEN = "<p><em>An admin has hidden this post.</em></p>"
# What a page needs: not the text as typed.
SHOWN = ["number", "html", "secret_html", "seqs", "created", "edited", "changed_after_roll", "secret_edits", "erased"]
SHOWN += ["post__author__name", *(f"post__{field.name}" for field in Post._meta.fields)]
read_card = msgspec.json.Decoder(Card).decode


@dataclass
class ShownPart:
    part: Part
    html: str
    entries: list[Any]  # The columns of each `Entry` that a card is drawn from.
    new: bool
    seat: str | None

    @property
    def edited(self) -> bool:
        return bool(self.part.edited) or self.seat in self.part.secret_edits

    @property
    def changed_after_roll(self) -> bool:
        return self.part.changed_after_roll or bool(self.part.secret_edits.get(self.seat))


@dataclass
class ShownPost:
    post: Post
    parts: list[ShownPart] = field(default_factory=list)

    @property
    def html(self) -> str:
        return "".join(shown.html for shown in self.parts)


def page_of(position: int) -> int:
    return (max(1, position) - 1) // PAGE + 1


def visible_parts(viewer: Viewer) -> QuerySet[Part]:
    return Part.objects.filter(viewer.audible)


def show(viewer: Viewer, chosen: Q, read_until: datetime | None = None, *, source: bool = False) -> list[ShownPost]:
    """The posts that hold the `chosen` parts, with only the parts and cards that are the viewer's to see."""
    query = visible_parts(viewer).filter(chosen).select_related("post__author")
    query = query if source else query.only(*SHOWN)
    parts = sorted(query, key=lambda part: (part.post.position, part.post.created, part.number))
    wanted = viewer.entries().filter(seq__in={seq for part in parts for seq in part.seqs})
    entries = {
        row.seq: row
        for row in wanted.values_list("campaign_id", "seq", "card", "via", "audience", "struck", named=True)
    }
    posts: dict[str, ShownPost] = {}
    for part in parts:
        mine = viewer.member and part.post.author_id == viewer.member.pk
        seen = [entries[seq] for seq in part.seqs if seq in entries]
        loud = [entry for entry in seen if not read_card(entry.card).quiet]
        new = read_until is not None and part.created > read_until and not mine
        shown = ShownPart(
            part,
            html := html_of(part, viewer.seat),
            loud if loud or html or part.post.public else seen,
            new,
            viewer.seat,
        )
        posts.setdefault(part.post_id, ShownPost(part.post)).parts.append(shown)
    return list(posts.values())


def html_of(part: Part, seat: str | None) -> str:
    if part.erased:
        return ERASED
    return HIDDEN if part.post.hidden and part.html else "" if part.post.hidden else part.html_for(seat)


def story_only(viewer: Viewer, thread: Thread, posts: list[ShownPost], *, cards: bool = False) -> list[ShownPost]:
    """Without out-of-character words and, unless `cards`, without dice. Posts that this empties are left out."""
    told = []
    for shown in posts:
        post = shown.post
        chatter = post.hidden or (thread.kind == Thread.Kind.SCENE and post.seat != NARRATOR and not post.speaker)
        for each in shown.parts:
            if 'class="ooc"' in each.html:
                each.html = render(marked_up(each.part.text, each.part.readers, viewer.seat), without_ooc=True)
            each.html, each.entries = "" if chatter else each.html, each.entries if cards else []
        if any(each.html or each.entries for each in shown.parts):
            told.append(shown)
    return told


def on_page(thread: Thread, page: int) -> Q:
    return Q(post__thread=thread, post__position__range=((page - 1) * PAGE + 1, page * PAGE))
