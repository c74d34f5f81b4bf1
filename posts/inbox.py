"""What waits for one person, across their campaigns."""

from django.db.models import F, QuerySet

from campaigns.models import User, Wait
from posts.models import Notice


def waiting_on(user: User) -> QuerySet[Wait]:
    mine = Wait.objects.filter(
        campaign__members__user=user, campaign__members__seat=F("seat"), campaign__archived=False
    )
    return mine.select_related("campaign").order_by(F("due").asc(nulls_last=True), "id")


def notices_of(user: User) -> QuerySet[Notice]:
    return (
        Notice.objects.filter(member__user=user)
        .exclude(member__seat="")
        .select_related("member__campaign")
        .order_by("-id")
    )
