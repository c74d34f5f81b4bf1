"""Campaigns that seek players, and applications to them."""

from django.db.models import QuerySet
from django.urls import reverse

from campaigns import membership
from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.models import GALLERY, Campaign, User
from posts.models import Application
from posts.notices.outbox import tell
from rules.core.refusal import Malformed, Refusal


def seeking() -> QuerySet[Campaign]:
    return Campaign.objects.exclude(pitch="").filter(archived=False).order_by("-created")


def apply(campaign_id: str, user: User, message: str) -> None:
    with locked(campaign_id) as campaign:
        if campaign.members.filter(user=user).exclude(seat=GALLERY).exists() or campaign.applications.filter(user=user):
            raise Refusal("You have a seat there, or have applied already.")
        campaign.applications.create(user=user, message=message)
        tell(
            campaign.members.filter(host=True),
            f"{user.username} has applied to join.",
            reverse("people", args=[campaign.id]),
        )


def answer(viewer: Viewer, name: str, *, accept: bool) -> None:
    with locked(viewer.campaign.id) as campaign:
        waiting = campaign.applications.filter(status=Application.Status.OPEN).select_related("user")
        if (application := next((each for each in waiting if each.user.username == name), None)) is None:
            raise Malformed("Nobody of that name is waiting for an answer.")
        application.status = Application.Status.ACCEPTED if accept else Application.Status.DECLINED
        application.save()
        if accept:
            tell(
                [membership.join(campaign.id, application.user)],
                "You have a seat! Make a character.",
                campaign.get_absolute_url(),
            )
