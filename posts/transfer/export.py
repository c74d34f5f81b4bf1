"""A campaign's chain as JSON Lines, as one viewer may see it. See docs/the-record.md."""

from collections.abc import Iterator
from typing import Any

import msgspec

from campaigns import log
from campaigns.audiences import Viewer
from posts.models import Part
from rules.common.prose import PostEdited, PostWritten

FORMAT, VERSION = "longbox-export", 1
PROSE_TYPES = (PostWritten.type, PostEdited.type)


def _prose(written: dict[str, Any], part: Part | None) -> dict[str, str] | str:
    """The words that this event is the hash of, or why they are not given."""
    if part is None or part.erased or part.post.hidden:
        return "erased"
    piece = next(iter(part.pieces()[written["piece"] :]), None)
    return piece._asdict() if piece and piece.digest == written["digest"] else "replaced"


def lines(viewer: Viewer) -> Iterator[bytes]:
    campaign = viewer.campaign
    header = {
        "format": FORMAT,
        "version": VERSION,
        "campaign": campaign.id,
        "name": campaign.name,
        "game": campaign.game_key,
    }
    yield msgspec.json.encode(header | {"events": campaign.seq, "head": campaign.head}) + b"\n"
    for after in range(0, campaign.seq, log.BATCH):
        batch = campaign.events.filter(seq__gt=after, seq__lte=min(after + log.BATCH, campaign.seq)).order_by("seq")
        events = [viewer.event(event) for event in batch]
        written = [event for event in events if event.get("type") in PROSE_TYPES]
        found = Part.objects.filter(post__in={event["data"]["post"] for event in written}).select_related("post")
        parts = {(part.post_id, part.number): part for part in found}
        for event in written:
            event["prose"] = _prose(event["data"], parts.get((event["data"]["post"], event["data"]["part"])))
        yield from (msgspec.json.encode(event) + b"\n" for event in events)
