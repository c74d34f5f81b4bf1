from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from campaigns.models import Campaign


@contextmanager
def locked(campaign_id: str) -> Iterator[Campaign]:
    """A transaction in which nobody else writes to this campaign. On SQLite, BEGIN IMMEDIATE is the lock."""
    with transaction.atomic():
        yield Campaign.objects.select_for_update(no_key=True).get(id=campaign_id)
