from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.management.base import PlainCommand
from posts.transfer.backup import restore


class Command(PlainCommand):
    help = "Load a backup into a site that is stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite the data that this site has")

    def handle(self, *args: str, file: Path, replace: bool, **options: Any) -> None:
        restore(file, replace=replace)
        self.stdout.write("Restored.")
