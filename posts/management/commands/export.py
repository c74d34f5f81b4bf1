from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaigns.audiences import Viewer
from campaigns.management.base import PlainCommand
from campaigns.models import Campaign, User
from posts.transfer.archive import write_archive


class Command(PlainCommand):
    help = "Write one campaign, secrets and pictures included, to a zip. The table sees that it was taken."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", help="its id, as in its address")
        parser.add_argument("file", type=Path)
        parser.add_argument("--reason", default="Taken at the server's command line")

    def handle(self, *args: str, campaign: str, file: Path, reason: str, **options: Any) -> None:
        if (found := Campaign.objects.filter(id=campaign).first()) is None:
            raise CommandError(f"There is no campaign with the id {campaign}.")
        file.touch(0o600, exist_ok=False)
        with file.open("wb") as opened:
            write_archive(Viewer(found, User(is_staff=True), None), reason, opened)
        self.stdout.write(f"Wrote {file}.")
