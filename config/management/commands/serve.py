import os
import signal
import socket
import subprocess
import sys
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections

from posts.demo import check_no_demo


class Command(BaseCommand):
    help = "Migrate, then run the web server, the worker and beat until stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--demo", action="store_true", help="load the sample campaigns and print their accounts")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--only", choices=["web", "worker", "beat"], help="run one of the three, without migrating")
        parser.add_argument("--processes", type=int, default=1, help="of the web server")

    def handle(
        self, *args: str, demo: bool, port: int, host: str, only: str | None, processes: int, **options: Any
    ) -> None:
        web = f"granian --interface wsgi --port {port} --workers {processes} --no-ws --log-level warning"
        web += " --blocking-threads 4 --backpressure 512 --workers-kill-timeout 3"
        celery = "celery --app config --quiet"
        modules = {
            "web": [*web.split(), "--host", host, "config.wsgi:application"],
            "worker": f"{celery} worker --pool solo --without-mingle --without-gossip --without-heartbeat".split(),
            "beat": f"{celery} beat".split(),
        }
        if only in (None, "web"):
            try:
                socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
            except (OSError, OverflowError) as error:
                raise CommandError(f"Cannot listen on {host}:{port}: {error}. Choose another with --port.") from error
        exposed = settings.PUBLIC or host not in settings.LOOPBACK
        if demo and exposed:
            raise CommandError("The demo is for this machine alone. Leave out --demo, or else --host and LONGBOX_URL.")
        if not only:
            call_command("demo") if demo else call_command("migrate", verbosity=0)
        if exposed:
            check_no_demo()
        connections.close_all()
        url = os.environ.setdefault("LONGBOX_URL", f"http://127.0.0.1:{port}")
        if only:
            os.execv(sys.executable, [sys.executable, "-m", *modules[only]])
        mail = "" if settings.SENDS_MAIL else " With no EMAIL_URL, it sends no mail."
        self.stdout.write(f"\nLongbox is starting at {url}/ (Ctrl-C stops it).{mail}")
        self.stdout.flush()
        supervise(modules)


def supervise(modules: dict[str, list[str]]) -> None:
    """Run each until a signal comes. The worker and beat are restarted if they die; the web server's end is ours."""

    def start(name: str) -> subprocess.Popen[bytes]:
        return subprocess.Popen([sys.executable, "-m", *modules[name]], stdin=subprocess.DEVNULL)

    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    running = {name: start(name) for name in modules}
    try:
        while not stopping.wait(2):
            for name, process in running.items():
                if process.poll() is None:
                    continue
                if name == "web":
                    raise CommandError(f"The web server stopped with status {process.returncode}.")
                running[name] = start(name)
    finally:
        for process in running.values():
            process.terminate()
        for process in running.values():
            try:
                process.wait(8)
            except subprocess.TimeoutExpired:
                process.kill()
