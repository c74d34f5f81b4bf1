"""How far each member has read, and what has happened since."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import DateTimeField, Exists, OuterRef, Subquery, Value
from django.db.models.functions import Coalesce

from campaigns.audiences import Viewer, viewer_in
from campaigns.models import Entry, Member
from posts.models import NEVER, Bookmark, Part, Thread
from posts.reading import PAGE, ShownPost, read_card, visible_parts


def bookmark(viewer: Viewer, thread: Thread) -> Bookmark | None:
    """None for someone who is not a member."""
    if viewer.member is None:
        return None
    return next(iter(Bookmark.objects.filter(member=viewer.member, thread=thread)), Bookmark())


def first_unread(viewer: Viewer, thread: Thread, until: datetime) -> Part | None:
    parts = visible_parts(viewer).filter(thread=thread, created__gt=until).exclude(post__author=viewer.member)
    return parts.select_related("post").order_by("created").first()


def mark_read(viewer: Viewer, thread: Thread, posts: Iterable[ShownPost], until: datetime) -> None:
    """Reading a later page skips nothing: the mark moves only if the first unread part was among those shown."""
    parts = [shown.part for post in posts for shown in post.parts if shown.part.created > until]
    if not parts or viewer.member is None:
        return
    unread = first_unread(viewer, thread, until)
    if unread is None or unread.created >= min(part.created for part in parts):
        mark = Bookmark(member=viewer.member, thread=thread, until=max(part.created for part in parts))
        Bookmark.objects.bulk_create(
            [mark], update_conflicts=True, unique_fields=["member", "thread"], update_fields=["until"]
        )


def changes_since(viewer: Viewer, thread: Thread, until: datetime) -> tuple[int, list[Entry]]:
    """How many posts are unread, and the latest of what has changed in them: their cards, less the bare rolls."""
    unread = visible_parts(viewer).filter(thread=thread, created__gt=until).exclude(post__author=viewer.member)
    latest = list(unread.order_by("-created").values_list("post", "seqs")[: 4 * PAGE])
    entries = viewer.entries().filter(seq__in=[seq for _, seqs in latest for seq in seqs]).order_by("seq")
    changes = [entry for entry in entries if not (card := read_card(entry.card)).quiet and not card.throws]
    return len({post for post, _ in latest}), changes[-12:]


def unread_threads(members: Iterable[Member]) -> list[Thread]:
    """Newest first, across the campaigns of these seats."""
    found: list[Thread] = []
    for member in members:
        heard = viewer_in(member).audible
        mark = Bookmark.objects.filter(member=member, thread=OuterRef("pk")).values("until")
        news = Part.objects.filter(heard, thread=OuterRef("pk"), created__gt=OuterRef("until"))
        threads = Thread.objects.filter(heard, campaign=member.campaign_id).select_related("campaign")
        marked = threads.annotate(until=Coalesce(Subquery(mark), Value(NEVER), output_field=DateTimeField()))
        found += marked.filter(Exists(news.exclude(post__author=member)))
    return sorted(found, key=lambda thread: thread.created, reverse=True)
