"""What the passing of time does: reminders, defaults, succession, and time given back after an outage."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from campaigns import projections
from campaigns.membership import make_narrator
from campaigns.models import Campaign, Heartbeat, Wait
from campaigns.turns import system_turn
from campaigns.waits import give_back, wind
from rules.common.deadlines import TimeOut

# Sent inside the transaction, with `campaign` and `waits`.
reminder_due = Signal()
# A gap this long between sweeps is an outage, not a busy worker.
OUTAGE = timedelta(minutes=5)


@transaction.atomic
def make_up_for_downtime() -> None:
    now = timezone.now()
    heartbeat, _ = Heartbeat.objects.select_for_update().get_or_create(id=1, defaults={"at": now})
    if now - heartbeat.at > OUTAGE:
        running = Campaign.objects.filter(paused_at=None)
        running.filter(narrator_seen__lte=heartbeat.at).update(narrator_seen=F("narrator_seen") + (now - heartbeat.at))
        waits = list(Wait.objects.select_for_update().filter(halted_at=None, due__isnull=False))
        for wait in waits:
            give_back(wait, heartbeat.at, now)
        Wait.objects.bulk_update(waits, ["remind_at", "due"], batch_size=500)
    heartbeat.at = max(now, heartbeat.at)
    heartbeat.save()


def _running() -> QuerySet[Campaign]:
    return Campaign.objects.filter(paused_at=None, ending=False)


def campaigns_with_something_due() -> set[str]:
    now = timezone.now()
    due = Wait.objects.filter(Q(remind_at__lte=now) | Q(due__lte=now), halted_at=None, campaign__ending=False)
    return set(due.values_list("campaign_id", flat=True))


def run_clocks(campaign: Campaign) -> None:
    now = timezone.now()
    running = campaign.waits.filter(halted_at=None)
    if reminders := list(running.filter(remind_at__lte=now)):
        running.filter(remind_at__lte=now).update(remind_at=None)
        reminder_due.send(Campaign, campaign=campaign, waits=reminders)
    # Fetched one at a time, since each default may close the others.
    while not campaign.ending and (wait := running.filter(due__lte=now).order_by("due", "id").first()):
        if wait.patient:
            wind(wait, campaign, projections.load(campaign).pace, now)
            wait.remind_at = None
            wait.save()
            continue
        # A decision that was already open at the last miss belongs to that same absence.
        holders = campaign.members.filter(Q(last_missed=None) | Q(last_missed__lte=wait.opened), seat=wait.seat)
        system_turn(campaign, TimeOut(wait.decision, counts=bool(holders.update(last_missed=now))))
        # Should a game's default leave its own decision open, this loop must still end.
        campaign.waits.filter(pk=wait.pk).update(due=now + OUTAGE)


def _overdue(campaign: Campaign) -> bool:
    return timezone.now() - campaign.narrator_seen >= timedelta(days=campaign.successor_days)


def campaigns_without_their_narrator() -> list[str]:
    candidates = _running().filter(successor__isnull=False, narrator_seen__lte=timezone.now() - timedelta(days=1))
    return [campaign.id for campaign in candidates if _overdue(campaign)]


def seat_successor(campaign: Campaign) -> None:
    if campaign.successor_id and not campaign.paused_at and _overdue(campaign):
        make_narrator(campaign, campaign.members.get(user_id=campaign.successor_id), "succession")
