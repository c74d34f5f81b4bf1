"""Unsent words, kept on the server."""

from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.models import RequestKey
from posts.models import Bookmark, Thread
from posts.prose.rendering import LONGEST
from rules.core.refusal import Malformed


def keep_draft(viewer: Viewer, thread: Thread, text: str, key: str = "") -> None:
    """`key` is the form's: a save that arrives after that form was posted must not bring its words back."""
    member = viewer.seated()
    if len(text) > 4 * LONGEST:
        raise Malformed(f"A draft holds at most {4 * LONGEST:,} characters.")
    with locked(viewer.campaign.id):
        if not (key.isprintable() and RequestKey.objects.filter(member=member, key=key).exists()):
            Bookmark.objects.update_or_create(
                member=member, thread=thread, defaults={"draft": text.replace("\x00", "")}
            )
