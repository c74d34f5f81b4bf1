"""A real Longbox, in processes of its own, for the tests that need a server or a worker."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(look, seconds=90):
    """The first true thing that `look` gives."""
    give_up = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.2)
    return found


class Site:
    def __init__(self, folder, *, embedded=False):
        self.port, self.processes, self.database = free_port(), [], None
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "LONGBOX_DATA": str(folder),
            "LONGBOX_RATE_LIMITS": "off",
            "CELERY_BROKER_URL": "",
            "LONGBOX_QUEUE": f"longbox-test-{self.port}",
            "DATABASE_URL": "",
        }
        if not embedded and (url := os.environ.get("DATABASE_URL")):
            self.database = f"longbox_{uuid.uuid4().hex}"
            self._administer(f"CREATE DATABASE {self.database}")
            self.env["DATABASE_URL"] = urlsplit(url)._replace(path=self.database).geturl()

    def _administer(self, statement):
        with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
            connection.execute(statement)

    def run(self, *arguments):
        return subprocess.run([*MANAGE, *arguments], env=self.env, capture_output=True, text=True, timeout=300)

    def output(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def demo(self, game=None):
        return json.loads(self.output("demo", "--json", *(["--game", game] if game else [])).splitlines()[-1])

    def start(self, *command, **env):
        self.processes.append(subprocess.Popen(command, env=self.env | env, start_new_session=True))
        return self.processes[-1]

    def serve(self):
        process = self.start(*MANAGE, "serve", "--port", str(self.port))
        eventually(self.healthy)
        return process

    def healthy(self, url=None):
        try:
            return httpx.get(f"{url or self.url}/healthz").is_success
        except httpx.TransportError:
            return False

    def close(self):
        for process in self.processes:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if self.database:
            self._administer(f"DROP DATABASE {self.database} WITH (FORCE)")


@pytest.fixture
def site(tmp_path):
    made = Site(tmp_path / "data")
    yield made
    made.close()
