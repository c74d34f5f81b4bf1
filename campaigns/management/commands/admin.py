from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from campaigns.accounts import account, password_link
from campaigns.management.base import PlainCommand


class Command(PlainCommand):
    help = "Make an account an admin, creating it if it is new, and print a link that sets its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        user = account(name, create=True)
        user.is_staff = True
        user.save()
        self.stdout.write(f"{user.username} is an admin. To set the password, open:\n{password_link(user)}")
