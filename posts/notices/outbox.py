"""Who is told what. Rows are written in the turn's transaction, so a turn that rolls back tells nobody."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member, User, Wait
from campaigns.turns import Taken
from campaigns.waits import worth_listing
from campaigns.waking import wake
from posts.models import Announcement, Notice, Outgoing, Part, Thread, Webhook
from rules.common.characters import CharacterApproved, CharacterReturned
from rules.common.deadlines import Nudged
from rules.common.issues import IssueStarted
from rules.common.orders import OrderStopped
from rules.common.safety import XCard
from rules.common.seats import NarratorChanged, WentAway
from rules.core.state import NARRATOR, STAND_IN
from rules.core.words import listed

DIGEST_HOUR = 8
LONGEST_RETRY = timedelta(hours=1)


def mail_time(user: User, now: datetime) -> datetime | None:
    if not settings.SENDS_MAIL or not user.email or user.mail == User.Mail.NEVER:
        return None
    if user.mail == User.Mail.AT_ONCE:
        return now
    morning = now.astimezone(ZoneInfo(user.time_zone or "UTC")).replace(
        hour=DIGEST_HOUR, minute=0, second=0, microsecond=0
    )
    return morning if morning > now else morning + timedelta(days=1)


def claim(rows: QuerySet[Any], row: Outgoing) -> bool:
    """Book the next try before making this one: a crash then costs a delay, and two workers never both send."""
    again = timezone.now() + min(timedelta(minutes=2 ** min(row.attempts, 10)), LONGEST_RETRY)
    return bool(rows.filter(pk=row.pk, attempts=row.attempts, due=row.due).update(due=again, attempts=row.attempts + 1))


def tell(members: Iterable[Member], text: str, path: str, wait: Wait | None = None) -> None:
    now = timezone.now()
    notices = [Notice(member=m, text=text, path=path, created=now, due=mail_time(m.user, now)) for m in members]
    for notice in notices if wait else ():
        notice.decision, notice.deadline = wait.decision, wait.due  # type: ignore[union-attr]
    Notice.objects.bulk_create(notices)
    if any(notice.due == now for notice in notices):
        wake("send_notices")


def _tell_of_waits(campaign: Campaign, waits: list[Wait], lead: str) -> None:
    if not (waits := [wait for wait in waits if wait.seat != STAND_IN]):
        return
    members = list(campaign.members.select_related("user"))
    holders = {wait.seat: [member for member in members if member.seat == wait.seat] for wait in waits}
    waits = worth_listing(waits)
    for wait in waits:
        tell(holders[wait.seat], f"{lead}: {wait.prompt}", wait.get_absolute_url(), wait)
    # A channel is read by the whole table, so it hears nothing of a private Scene.
    waits = [wait for wait in waits if not wait.audience]
    if waits and (webhook := Webhook.objects.filter(campaign=campaign).first()):
        for path in dict.fromkeys(wait.get_absolute_url() for wait in waits):
            here = [wait for wait in waits if wait.get_absolute_url() == path]
            lines = [f"{listed(m.name for m in holders[wait.seat])}: {wait.prompt}" for wait in here]
            mentions = {m.user.discord_id for wait in here for m in holders[wait.seat] if m.user.discord_id}
            text = "\n".join([f"{campaign.name} · {lead}", *lines])
            Announcement.objects.create(
                webhook=webhook, text=text, path=path, mentions=sorted(mentions), due=timezone.now()
            )
        wake("send_notices")


def notice_turn(taken: Taken, **kwargs: Any) -> None:
    campaign, seat = taken.campaign, taken.member.seat if taken.member else None
    if answered := [wait.decision for wait in taken.waits.closed if wait.seat == seat]:
        Notice.objects.filter(member=taken.member, decision__in=answered).update(due=None, read=True)
    _tell_of_waits(campaign, [wait for wait in taken.waits.opened if wait.seat != seat], "Your turn")
    members, page = campaign.members.select_related("user"), campaign.get_absolute_url()
    for record in taken.records:
        match record.event:
            case Nudged(decision=decision):
                _tell_of_waits(campaign, list(campaign.waits.filter(decision=decision)), "A nudge")
            case OrderStopped(seat=owner, cause="failed"):
                # Which order, and why, is secret: that stays on the site.
                path = reverse("decision", args=[campaign.id, record.scene or "table"])
                tell(members.filter(seat=owner), "Something in the story needs a look from you.", path)
            case WentAway(seat=absent, why="missed" | "marked") if absent != seat:
                tell(members.filter(seat=absent), "You are marked as away. Post, and you are back.", page)
            case NarratorChanged() | XCard(raised=True) if record.audience is None:
                tell(members, record.card.text, page)
            case XCard(raised=True, scene=scene):
                tell(members.filter(seat__in=taken.table.veiled[scene].readers), record.card.text, page)
            case CharacterApproved(character=id) | CharacterReturned(character=id) if record.audience is None:
                if (owner := taken.table.characters[id].seat) != seat:
                    tell(members.filter(seat=owner), record.card.text, page)
            case IssueStarted():
                letters = campaign.threads.get(kind="letters", issue=record.issue)
                tell(members, f"Out now: {letters.title}", letters.get_absolute_url())


def notice_mentions(taken: Taken, thread: Thread, part: Part) -> None:
    """Only of a mention in what that person can read, and with none of its words."""
    if 'class="mention"' not in part.html + "".join(part.secret_html.values()) or part.post.author is None:
        return
    veil = taken.table.veiled.get(thread.scene)
    readers = veil.readers if veil else [NARRATOR] if thread.audience and not thread.scene else None
    mentioned = [
        member
        for member in taken.campaign.members.select_related("user").exclude(pk=part.post.author.pk)
        if f'<span class="mention">@{member.name}</span>'.casefold() in part.html_for(member.seat).casefold()
        and (readers is None or member.seat in readers)
    ]
    tell(mentioned, f"{part.post.author.name} mentioned you in “{thread.title}”.", part.post.get_absolute_url())


def notice_reminders(campaign: Campaign, waits: list[Wait], **kwargs: Any) -> None:
    _tell_of_waits(campaign, waits, "Reminder")
