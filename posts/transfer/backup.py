"""The whole site in one zip, by each database's own means of copying itself while in use."""

import contextlib
import os
import shutil
import sqlite3
import subprocess
import tempfile
import zipfile
import zlib
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from campaigns.custody import replace_seed
from campaigns.locking import locked
from campaigns.models import Campaign, User
from rules.core.refusal import Refusal

DUMPS = {"sqlite": "database.sqlite3", "postgresql": "database.pgdump"}


def _postgres(*command: str) -> None:
    database = connection.settings_dict
    names = {"PGHOST": "HOST", "PGPORT": "PORT", "PGUSER": "USER", "PGPASSWORD": "PASSWORD"}
    env = os.environ | {variable: str(database[name]) for variable, name in names.items() if database[name]}
    done = subprocess.run([*command, f"--dbname={database['NAME']}"], env=env, capture_output=True, text=True)
    if done.returncode:
        raise Refusal(f"{command[0]} failed: {' '.join(done.stderr.split())}")


def _copy_sqlite(source: Path | str, target: Path | str) -> None:
    with contextlib.closing(sqlite3.connect(source)) as old, contextlib.closing(sqlite3.connect(target)) as new:
        old.backup(new)


def back_up(path: Path) -> None:
    """It holds every secret, so only its owner may read it. An existing file is never overwritten."""
    User.objects.exists()
    with tempfile.TemporaryDirectory(dir=settings.DATA) as scratch:
        dump = Path(scratch, DUMPS[connection.vendor])
        if connection.vendor == "sqlite":
            _copy_sqlite(connection.settings_dict["NAME"], dump)
        else:
            _postgres("pg_dump", "--format=custom", f"--file={dump}")
        path.touch(0o600, exist_ok=False)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as backup:
            backup.write(dump, dump.name)
            for file in [settings.DATA / "secret_key", *(settings.DATA / "uploads").glob("*")]:
                # A portrait may be replaced between the listing and the copy.
                with contextlib.suppress(FileNotFoundError):
                    backup.write(file, file.relative_to(settings.DATA))


def restore(path: Path, *, replace: bool) -> None:
    tables = connection.introspection.table_names()
    ours = User._meta.db_table in tables
    if not replace and (User.objects.exists() if ours else tables):
        raise Refusal(
            "This site has data already. Stop it and add --replace to overwrite that, or restore into a new one."
        )
    with tempfile.TemporaryDirectory(dir=settings.DATA) as scratch:
        try:
            with zipfile.ZipFile(path) as backup:
                backup.extractall(scratch)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise Refusal(f"That backup is damaged, and nothing was changed: {error}") from error
        if not (dump := Path(scratch, DUMPS[connection.vendor])).exists():
            raise Refusal(
                "That is not a backup of this kind of database. To change kinds, export and import each campaign."
            )
        connection.close()
        if connection.vendor == "sqlite":
            _copy_sqlite(dump, connection.settings_dict["NAME"])
        else:
            _postgres("pg_restore", "--clean", "--if-exists", "--no-owner", "--single-transaction", str(dump))
        Path(scratch, "secret_key").chmod(0o600)
        Path(scratch, "secret_key").replace(settings.DATA / "secret_key")
        Path(scratch, "uploads").mkdir(exist_ok=True)
        shutil.copytree(Path(scratch, "uploads"), settings.DATA / "uploads", dirs_exist_ok=True)
    call_command("migrate", verbosity=0)
    for id in list(Campaign.objects.values_list("id", flat=True)):
        with locked(id) as campaign:
            replace_seed(campaign, "restored from a backup")
