"""Celery's part. Each task looks in the database for what is due, so it is safe to lose, repeat or kill."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from celery import shared_task

from campaigns import deadlines, projections
from campaigns.locking import locked
from campaigns.models import Campaign
from campaigns.turns import system_turn
from rules.common.issues import FinishIssue

logger = logging.getLogger(__name__)


@contextmanager
def by_itself(work: str, campaign_id: str) -> Iterator[None]:
    """One campaign's fault must not hold up the others. It is tried again at the next sweep."""
    try:
        yield
    except Exception:
        logger.exception("%s failed for campaign %s", work, campaign_id)


def each_locked(ids: Iterable[str], work: Callable[[Campaign], None]) -> None:
    for id in list(ids):
        with by_itself(work.__name__, id), locked(id) as campaign:
            work(campaign)


def finish_issue(campaign: Campaign) -> None:
    if campaign.ending:
        table = projections.load(campaign)
        system_turn(campaign, FinishIssue(table.issue), table)


@shared_task(name="finish_issues")
def finish_issues() -> None:
    each_locked(Campaign.objects.filter(ending=True).values_list("id", flat=True), finish_issue)


@shared_task(name="keep_time")
def keep_time() -> None:
    deadlines.make_up_for_downtime()
    each_locked(deadlines.campaigns_with_something_due(), deadlines.run_clocks)
    each_locked(deadlines.campaigns_without_their_narrator(), deadlines.seat_successor)
