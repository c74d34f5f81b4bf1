"""What waits for one person, across their campaigns."""

from django.db.models import F, QuerySet
from django.urls import reverse

from campaigns import projections
from campaigns.models import GALLERY, Campaign, Member, User, Wait
from posts.models import Application, Notice
from rules.core.state import NARRATOR


def waiting_on(user: User) -> QuerySet[Wait]:
    mine = Wait.objects.filter(
        campaign__members__user=user, campaign__members__seat=F("seat"), campaign__archived=False
    )
    return mine.select_related("campaign").order_by(F("due").asc(nulls_last=True), "id")


def errands(members: list[Member]) -> list[tuple[Campaign, str, str]]:
    """What needs doing though it is no decision: each with its campaign, its words and its address."""
    playing = [member for member in members if not member.campaign.archived]
    applied = Application.objects.filter(campaign__in=[m.campaign_id for m in playing if m.host], status="open")
    found = [
        (each.campaign, f"{each.user.username} has applied to join", reverse("people", args=[each.campaign_id]))
        for each in applied.select_related("campaign", "user")
    ]
    for member in (member for member in playing if member.seat not in (NARRATOR, GALLERY)):
        own = [c.status for c in projections.load(member.campaign).characters.values() if c.seat == member.seat]
        if not own or "returned" in own:
            words = "Revise your character" if own else "Choose a character"
            found.append((member.campaign, words, reverse("builder", args=[member.campaign_id])))
    return found


def notices_of(user: User) -> QuerySet[Notice]:
    return (
        Notice.objects.filter(member__user=user)
        .exclude(member__seat="")
        .select_related("member__campaign")
        .order_by("-id")
    )
