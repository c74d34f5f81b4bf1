from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from posts.transfer.backup import restore
from rules.core.refusal import Refusal


class Command(BaseCommand):
    help = "Load a backup into a site that is stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite the data that this site has")

    def handle(self, *args: str, file: Path, replace: bool, **options: Any) -> None:
        try:
            restore(file, replace=replace)
        except (OSError, Refusal) as error:
            raise CommandError(error) from error
        self.stdout.write("Restored.")
