import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from campaigns.management.base import PlainCommand
from posts.demo import ACCOUNTS, credentials, load_demo
from rules.registry import GAMES


class Command(PlainCommand):
    help = "Migrate, play a sample campaign of each game, and print the accounts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", dest="as_json")
        parser.add_argument("--game", choices=list(GAMES), help="by default, every game")

    def handle(self, *args: str, as_json: bool, game: str | None, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        loaded = load_demo([GAMES[game]] if game else GAMES.values())
        if as_json:
            campaigns = [{"id": c.id, "game": c.game_key, "thread": thread.id} for c, thread in loaded]
            self.stdout.write(json.dumps({"users": {n: credentials(n) for n in ACCOUNTS}, "campaigns": campaigns}))
            return
        self.stdout.write(f"{len(loaded)} sample campaigns are in mid-play. Sign in as any of:\n\n  Username  Password")
        for name in ACCOUNTS:
            self.stdout.write(f"  {name:<9} {credentials(name)['password']}")
