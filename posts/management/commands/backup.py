from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaigns.management.base import PlainCommand
from posts.transfer.backup import back_up


class Command(PlainCommand):
    help = "Write the whole site to a new zip, while it is in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Wrote {file}.")
