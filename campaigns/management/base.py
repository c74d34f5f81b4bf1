from typing import Any

from django.core.management import BaseCommand, CommandError

from rules.core.refusal import Refusal


class PlainCommand(BaseCommand):
    """A refusal, or a file that cannot be used, ends it with one line and no traceback."""

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (OSError, Refusal) as error:
            raise CommandError(error) from error
