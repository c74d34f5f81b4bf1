"""What a campaign's host, or an admin, may change that is no move in the game."""

from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.membership import make_narrator
from campaigns.models import Campaign, new_invite
from posts.forms.settings import CampaignForm
from rules.core.refusal import Malformed, NotYours


def check_host(viewer: Viewer) -> None:
    if not (viewer.hosts or viewer.is_admin):
        raise NotYours("Only the Narrator, or an admin, can change this.")


def rename(viewer: Viewer, form: CampaignForm) -> None:
    # Not `save`: this copy of the campaign was read without the lock, and its head may be out of date.
    Campaign.objects.filter(id=viewer.campaign.id).update(**form.cleaned_data)


def renew_invite(viewer: Viewer) -> None:
    Campaign.objects.filter(id=viewer.campaign.id).update(invite=new_invite())


def appoint(viewer: Viewer, name: str, *, alongside: bool) -> None:
    with locked(viewer.campaign.id) as campaign:
        if (member := next((m for m in campaign.members.all() if m.name == name), None)) is None:
            raise Malformed("Choose someone who has joined this campaign.")
        make_narrator(campaign, member, "co_narrator" if alongside else "handover" if viewer.narrates else "admin")
