"""What a campaign's host, or an admin, may change that is no move in the game."""

from typing import Any

from django.utils import timezone

from campaigns import membership
from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.models import Campaign, Member, new_invite
from campaigns.turns import system_turn
from posts.forms.settings import CampaignForm
from posts.models import Thread
from posts.prose.rendering import tidy
from rules.common.pace import Archive
from rules.common.seats import NarratorChange
from rules.core.refusal import Malformed, NotYours

MOST_PAGES = 50


def check_host(viewer: Viewer) -> None:
    if not (viewer.hosts or viewer.is_admin):
        raise NotYours("Only the Narrator, or an admin, can change this.")


def settings_of(campaign: Campaign) -> dict[str, Any]:
    return {name: getattr(campaign, name) for name in CampaignForm.Meta.fields}


def rename(viewer: Viewer, form: CampaignForm) -> None:
    # Not `save`: this copy of the campaign was read without the lock, and its head may be out of date.
    Campaign.objects.filter(id=viewer.campaign.id).update(**form.cleaned_data)


def renew_invite(viewer: Viewer) -> None:
    Campaign.objects.filter(id=viewer.campaign.id).update(invite=new_invite())


def _member(campaign: Campaign, name: str) -> Member:
    if (member := next((member for member in campaign.members.all() if member.name == name), None)) is None:
        raise Malformed("Choose someone who has joined this campaign.")
    return member


def appoint(viewer: Viewer, name: str, *, alongside: bool) -> None:
    with locked(viewer.campaign.id) as campaign:
        how: NarratorChange = "co_narrator" if alongside else "handover" if viewer.narrates else "admin"
        membership.make_narrator(campaign, _member(campaign, name), how)


def remove(viewer: Viewer, name: str) -> None:
    """Anyone can leave. Removing someone else also replaces the invite link, or they could walk back in."""
    with locked(viewer.campaign.id) as campaign:
        if (member := _member(campaign, name)) != viewer.member:
            check_host(viewer)
            campaign.invite = new_invite()
        member.notices.update(due=None, read=True)
        membership.remove(campaign, member)


def archive(viewer: Viewer, archived: bool) -> None:
    with locked(viewer.campaign.id) as campaign:
        system_turn(campaign, Archive(archived))


def pin_page(viewer: Viewer, title: str) -> Thread:
    """A page for the setting or house rules: a thread in which only the Narrator writes."""
    if not viewer.hosts or viewer.campaign.archived:
        raise NotYours("Only the Narrator pins a page, and not in an archived campaign.")
    if not 0 < len(title := " ".join(tidy(title).split())) <= 80:
        raise Malformed("A page needs a title, of at most 80 characters.")
    if viewer.campaign.threads.filter(kind=Thread.Kind.PAGE).count() >= MOST_PAGES:
        raise Malformed(f"A campaign has at most {MOST_PAGES} pinned pages.")
    return viewer.campaign.threads.create(kind=Thread.Kind.PAGE, title=title, issue=1, created=timezone.now())
