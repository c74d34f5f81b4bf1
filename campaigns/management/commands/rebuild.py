from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns import projections
from campaigns.models import Campaign
from rules.core.events import UnknownEvent
from rules.core.words import counted


class Command(BaseCommand):
    help = "Drop every campaign's projections and replay them from the log."

    def handle(self, *args: str, **options: Any) -> None:
        ids, events = list(Campaign.objects.values_list("id", flat=True)), 0
        for id in ids:
            try:
                events += projections.rebuild(id).seq
            except UnknownEvent as error:
                raise CommandError(f"Campaign {id}: {error}") from error
        self.stdout.write(f"Rebuilt {counted(len(ids), 'campaign')} from {counted(events, 'event')}.")
