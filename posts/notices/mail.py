"""Notices by e-mail: everything that is due for one person goes in one message."""

import logging

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from campaigns.models import User
from posts.models import Notice
from posts.notices.outbox import claim

logger = logging.getLogger(__name__)
signer = signing.Signer(salt="unsubscribe")


def send_mail_due() -> None:
    due = Notice.objects.filter(due__lte=timezone.now())
    for user in User.objects.filter(pk__in=due.values("member__user")):
        waiting = due.filter(member__user=user).select_related("member__campaign").order_by("created", "id")
        if not (notices := [notice for notice in waiting if claim(Notice.objects.all(), notice)]):
            continue
        # Only to an address that its owner has confirmed, or anyone could aim a campaign's mail at a stranger.
        address = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary").first()
        try:
            if address and user.mail != User.Mail.NEVER:
                _message(user, address.email, notices).send()
        except (OSError, ValueError) as error:
            logger.warning("Mail to account %s failed, and will be tried again: %s", user.pk, error)
        else:
            Notice.objects.filter(pk__in=[notice.pk for notice in notices]).update(due=None)


def _message(user: User, address: str, notices: list[Notice]) -> EmailMessage:
    unsubscribe = settings.SITE_URL + reverse("unsubscribe", args=[signer.sign(str(user.pk))])
    first, campaigns = notices[0], dict.fromkeys(notice.member.campaign for notice in notices)
    # The last public event, since the very last might give away that something secret has happened.
    receipts = [(campaign, campaign.events.filter(public=True).latest("seq")) for campaign in campaigns]
    subject = (
        f"{first.member.campaign.name}: {first.text}" if len(notices) == 1 else f"{len(notices)} things wait for you"
    )
    with timezone.override(user.time_zone or "UTC"):
        body = render_to_string(
            "posts/notices.txt",
            {"notices": notices, "site": settings.SITE_URL, "unsubscribe": unsubscribe, "receipts": receipts},
        )
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    # "=?" would open an encoded word, in which a mail reader finds whatever its writer hid there.
    subject = " ".join(subject.split()).replace("=?", "= ?")[:150]
    return EmailMessage(f"[Longbox] {subject}", body, to=[address], headers=headers)
