"""The `longbox` command: manage.py under another name."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError, ProgrammingError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        execute_from_command_line(["longbox", *sys.argv[1:]])
    except (OperationalError, ProgrammingError) as error:
        cause = str(error).splitlines()[0]
        sys.exit(f"The database cannot be used: {cause}. Check DATABASE_URL, and run `longbox migrate`.")
    except ImproperlyConfigured as error:
        sys.exit(str(error))
