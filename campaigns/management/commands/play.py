from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.playtest.recorded import story
from rules.playtest.script import ScriptError, load_script


class Command(BaseCommand):
    help = "Run a recorded game and print its story."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        try:
            for line in story(load_script(file)):
                self.stdout.write(line)
        except ScriptError as error:
            raise CommandError(error) from error
