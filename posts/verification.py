"""Checking that each post still says what the log says it did."""

from campaigns import log
from campaigns.models import Campaign
from campaigns.verification import Fault
from posts.models import Part
from rules.common.prose import PostWritten


def verify_prose(campaign: Campaign) -> None:
    latest = {}
    for seq, body in enumerate(log.read(campaign, campaign.seq), 1):
        if isinstance(written := body.event(), PostWritten):
            latest[written.post, written.part] = seq, written.digest
    for part in Part.objects.filter(thread__campaign=campaign).only("post", "number", "salt", "text").iterator():
        seq, digest = latest.pop((part.post_id, part.number), (0, ""))
        if seq and digest != part.digest:
            raise Fault(f"the post of event {seq} does not match its hash")
        if part.text and not seq:
            raise Fault(f"post {part.post_id} has words that no event records")
    if latest:
        raise Fault(f"the post of event {min(latest.values())[0]} is missing")
