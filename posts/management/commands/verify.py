from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.locking import locked
from campaigns.models import Campaign
from campaigns.verification import Fault, verify_chain, verify_projections
from posts.verification import verify_prose
from rules.core.words import counted


class Command(BaseCommand):
    help = "Check the chain, dice, projections and posts of every campaign, and name the first bad event."

    def handle(self, *args: str, **options: Any) -> None:
        ids, events = list(Campaign.objects.order_by("created").values_list("id", flat=True)), 0
        for id in ids:
            with locked(id) as campaign:
                try:
                    verify_chain(campaign)
                    verify_projections(campaign)
                    verify_prose(campaign)
                except Fault as fault:
                    raise CommandError(f"Campaign {id}: {fault}.") from fault
                events += campaign.seq
        self.stdout.write(f"Verified {counted(events, 'event')} in {counted(len(ids), 'campaign')}.")
