"""Announcements to a campaign's Discord or Slack channel."""

import html
import re
from typing import Any

import httpx
from django.conf import settings
from django.utils import timezone

from posts.models import Announcement, Webhook
from posts.notices.outbox import claim

DISCORD = re.compile(r"https://(?:ptb\.|canary\.)?discord(?:app)?\.com/api/(?:v[0-9]+/)?webhooks/")
SLACK = re.compile(r"https://hooks\.slack\.com/services/")
PATH = re.compile(r"[A-Za-z0-9_/-]*(?:\?thread_id=[0-9]+)?")
LONGEST = 1500  # Discord refuses a message of over 2,000 characters.
MOST_ATTEMPTS = 30


def service_of(url: str) -> str:
    """Which service an address belongs to, or nothing if Longbox may not call it."""
    for service, start in ((Webhook.Service.DISCORD, DISCORD), (Webhook.Service.SLACK, SLACK)):
        if (match := start.match(url)) and PATH.fullmatch(url, match.end()):
            return service
    for origin in settings.WEBHOOK_ORIGINS:
        if url.startswith(prefix := origin.rstrip("/") + "/") and PATH.fullmatch(url, len(prefix)):
            return Webhook.Service.SLACK if "/services/" in url else Webhook.Service.DISCORD
    return ""


def payload(announcement: Announcement) -> dict[str, Any]:
    link = settings.SITE_URL + announcement.path
    # A zero-width space after each @ keeps it from reading as a mention, whatever the service makes of the rest.
    text = announcement.text.replace("@", "@\u200b")
    if announcement.webhook.service == Webhook.Service.SLACK:
        return {"text": f"{html.escape(text[:LONGEST], quote=False)}\n{link}", "mrkdwn": False, "unfurl_links": False}
    plain = re.sub(r"[\\*_~`|<>\[\]#]", r"\\\g<0>", text)[:LONGEST]
    mentions = announcement.mentions[:10]
    content = " ".join([f"{plain}\n<{link}>", *(f"<@{id}>" for id in mentions)])
    return {"content": content, "allowed_mentions": {"parse": [], "users": mentions}}


def send_announcements_due() -> None:
    failing = set()
    for announcement in Announcement.objects.filter(due__lte=timezone.now()).select_related("webhook").order_by("id"):
        if not claim(Announcement.objects.all(), announcement) or announcement.webhook_id in failing:
            continue
        trouble = _send(announcement)
        Webhook.objects.filter(pk=announcement.webhook_id).update(trouble=trouble)
        if trouble:
            failing.add(announcement.webhook_id)
        if not trouble or announcement.attempts >= MOST_ATTEMPTS:
            announcement.delete()


def _send(announcement: Announcement) -> str:
    """What went wrong, if anything. Redirects are not followed, so the address that was checked is the one called."""
    if not service_of(announcement.webhook.url):
        return "This site no longer allows that address."
    try:
        response = httpx.post(announcement.webhook.url, json=payload(announcement), timeout=5, follow_redirects=False)
    except httpx.HTTPError:
        return "It could not be reached."
    return "" if response.is_success else f"It answered with status {response.status_code}."
