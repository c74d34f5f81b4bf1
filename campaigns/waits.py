"""Open decisions and their clocks, kept in step with the table."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from campaigns.audiences import packed
from campaigns.models import Campaign, Wait
from rules.common.deadlines import DeadlineExtended
from rules.common.pace import PaceSet
from rules.common.waiting import patient, waiting
from rules.core.events import Record
from rules.core.state import AnyTable, Pace

REMIND_AFTER = 0.75


@dataclass
class WaitChanges:
    opened: list[Wait]
    closed: list[Wait]


def worth_listing(waits: Iterable[Wait]) -> list[Wait]:
    """Where the game asks something of a seat, the call for prose in that Scene goes without saying."""
    found = [(wait, (wait.campaign_id, wait.seat, wait.scene), wait.decision.startswith("reply.")) for wait in waits]
    asked = {place for _, place, prose in found if not prose}
    return [wait for wait, place, prose in found if not (prose and place in asked)]


def after_hours(start: datetime, hours: float, skip_weekends: bool, zone: str) -> datetime:
    """Hours of elapsed time later, so a change of the clocks neither gives nor takes one."""
    left, at, local = timedelta(hours=hours), start.astimezone(UTC), ZoneInfo(zone)
    while skip_weekends:
        day = at.astimezone(local).date()
        midnight = datetime.combine(day + timedelta(days=1), time(), local).astimezone(UTC)
        if day.weekday() < 5:
            if at + left <= midnight:
                break
            left -= midnight - at
        at = midnight
    return at + left


def wind(wait: Wait, campaign: Campaign, pace: Pace, now: datetime) -> None:
    wait.remind_at, wait.due = (
        after_hours(now, pace.hours * share, pace.skip_weekends, campaign.time_zone) if pace.hours else None
        for share in (REMIND_AFTER, 1)
    )


def give_back(wait: Wait, since: datetime, now: datetime) -> None:
    """Put the clock back by the part of a stoppage that this decision lived through."""
    lost = now - max(since, wait.opened)
    wait.remind_at, wait.due = (at and at + lost for at in (wait.remind_at, wait.due))


def sync_waits(campaign: Campaign, table: AnyTable, records: list[Record], now: datetime) -> WaitChanges:
    """Also sets the campaign's `ending`, `archived` and `paused_at`, for the caller to save."""
    held = {wait.decision: wait for wait in campaign.waits.all()}
    repaced = any(isinstance(record.event, PaceSet) for record in records)
    extended = [record.event for record in records if isinstance(record.event, DeadlineExtended)]
    opened = []
    for decision in waiting(campaign.game, table):
        if (wait := held.pop(decision.id, None)) is None:
            opened.append(wait := Wait(campaign=campaign, decision=decision.id, opened=now))
        before = dict(vars(wait))
        wait.seat, wait.scene, wait.patient = decision.seat, decision.scene or "", patient(decision)
        wait.prompt, wait.default_text = decision.prompt, decision.default_text
        wait.audience = packed(table.audience(decision.scene))
        if wait.pk is None or repaced:
            wait.opened = now
            wind(wait, campaign, table.pace, now)
        stopped = table.stopped or table.halted(decision.scene)
        if wait.halted_at and not stopped:
            give_back(wait, wait.halted_at, now)
        wait.halted_at = (wait.halted_at or now) if stopped else None
        if wait.due and (hours := sum(more.hours for more in extended if more.decision == decision.id)):
            wait.due = after_hours(max(wait.due, now), hours, table.pace.skip_weekends, campaign.time_zone)
            wait.remind_at = wait.due - timedelta(hours=min(hours, table.pace.hours) * (1 - REMIND_AFTER))
        if wait.pk and vars(wait) != before:
            wait.save()
    Wait.objects.bulk_create(opened)
    if held:
        Wait.objects.filter(pk__in=[wait.pk for wait in held.values()]).delete()
    if campaign.paused_at and not table.stopped:
        campaign.narrator_seen = now
    campaign.paused_at = (campaign.paused_at or now) if table.stopped else None
    campaign.ending, campaign.archived = table.phase == "ending", table.archived
    return WaitChanges(opened, list(held.values()))
