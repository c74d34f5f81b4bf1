from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from posts.transfer.backup import back_up
from rules.core.refusal import Refusal


class Command(BaseCommand):
    help = "Write the whole site to a new zip, while it is in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            back_up(file)
        except (OSError, Refusal) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {file}.")
