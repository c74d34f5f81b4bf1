from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.urls import reverse

from campaigns.management.base import PlainCommand
from posts.transfer.importing import import_archive


class Command(PlainCommand):
    help = "Load a campaign that `export` wrote, and print the link by which each person claims their seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        with file.open("rb") as opened:
            campaign = import_archive(opened)
        self.stdout.write(f"Imported campaign {campaign.id}. Send each person their link:")
        for member in campaign.members.order_by("id"):
            self.stdout.write(f"  {member.name}  {settings.SITE_URL}{reverse('claim', args=[member.claim])}")
