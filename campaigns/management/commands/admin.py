from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from campaigns.accounts import account, password_link
from rules.core.refusal import Refusal


class Command(BaseCommand):
    help = "Make an account an admin, creating it if it is new, and print a link that sets its password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        try:
            user = account(name, create=True)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        user.is_staff = True
        user.save()
        self.stdout.write(f"{user.username} is an admin. To set the password, open:\n{password_link(user)}")
