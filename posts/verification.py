"""Checking that each post still says what the log says it did."""

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns import log
from campaigns.locking import locked
from campaigns.models import Campaign, User
from campaigns.verification import Fault, verify_chain, verify_projections
from posts.models import Part
from rules.common.prose import PostWritten


def verify_prose(campaign: Campaign) -> None:
    latest = {}
    for seq, body in enumerate(log.read(campaign, campaign.seq), 1):
        if isinstance(written := body.event(), PostWritten):
            latest[written.post, written.part, written.piece] = seq, written.digest
    parts = Part.objects.only("post", "number", "salt", "text", "readers", "erased")
    for part in (part for thread in campaign.threads.all() for part in parts.filter(thread=thread)):
        for number, piece in enumerate(part.pieces()):
            seq, digest = latest.pop((part.post_id, part.number, number), (0, ""))
            if seq and digest != piece.digest and not (part.erased and not part.text):
                raise Fault(f"the post of event {seq} does not match its hash")
            if piece.text and not seq:
                raise Fault(f"post {part.post_id} has words that no event records")
    if missing := [seq for (_, _, piece), (seq, _) in latest.items() if piece == 0]:
        raise Fault(f"the post of event {min(missing)} is missing")


def verify_campaign(campaign: Campaign) -> None:
    verify_chain(campaign)
    verify_projections(campaign)
    verify_prose(campaign)


def verify_in_play(campaign: Campaign) -> None:
    """Without the lock, which on SQLite would stop every writer for as long as the log takes to read.

    A turn that lands meanwhile can look like a fault, so only a second check, under the lock, reports one.
    """
    try:
        verify_campaign(campaign)
    except Fault:
        with locked(campaign.id) as still:
            verify_campaign(still)


def watch_over(campaign_id: str) -> None:
    """The scheduled check. The admins hear of a fault when it first appears."""
    campaign = Campaign.objects.get(id=campaign_id)
    try:
        verify_in_play(campaign)
        fault = ""
    except Fault as found:
        fault = str(found)
    Campaign.objects.filter(id=campaign.id).update(fault=fault, verified=timezone.now())
    if fault and fault != campaign.fault:
        admins = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True), is_active=True).exclude(email="")
        text = f"Campaign {campaign.id} does not verify: {fault}.\n{settings.SITE_URL}{reverse('audit-index')}"
        send_mail("[Longbox] A campaign does not verify", text, None, list(admins.values_list("email", flat=True)))
