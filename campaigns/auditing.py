"""What the audit shows and downloads: filtered events, their before and after, and the admin's look at secrets."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.utils.crypto import salted_hmac

from campaigns import log, projections
from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.models import Campaign, Entry, Event, User
from campaigns.turns import system_turn
from rules.common.custody import Note, SecretsOpened
from rules.common.readings import changes, readings
from rules.core.events import Card, fold
from rules.core.fields import Reason
from rules.core.parsing import parse
from rules.core.refusal import NotYours

CSV_COLUMNS = ("campaign", "seq", "at", "type", "seat", "via", "issue", "sentence", "rule", "hash")


class _Why(msgspec.Struct):
    reason: Reason


def admin_id(user: User | AnonymousUser) -> str:
    return salted_hmac("admin", str(user.pk)).hexdigest()[:12]


def open_secrets(viewer: Viewer, reason: str, *, exported: bool = False) -> int:
    """Record an admin's look where the table can see it. Gives the last event that it covers."""
    if not viewer.is_admin:
        raise NotYours("Only an admin can open a campaign's secrets.")
    admin = admin_id(viewer.user)
    with locked(viewer.campaign.id) as campaign:
        system_turn(
            campaign,
            Note(
                SecretsOpened(
                    admin, "export" if exported else "events", parse({"reason": reason}, _Why, "Reason").reason
                )
            ),
        )
        return campaign.seq


def before_and_after(campaign: Campaign, seqs: Iterable[int]) -> dict[int, list[str]]:
    """What each of these events did to the sheets."""
    wanted, table, found = set(seqs), projections.blank_table(campaign), {}
    for body in log.read(campaign, max(wanted, default=0)):
        before = readings(campaign.game, table) if table.seq + 1 in wanted else None
        fold(table, body.event())
        if before is not None:
            changed = [c for c in changes(before, readings(campaign.game, table)) if c.before is not None]
            found[table.seq] = [
                f"{table.name(c.character) + ', ' if c.character else ''}{c.value.label}: {c}" for c in changed
            ]
    return found


def _with_events(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Event]]:
    rest = iter(entries)
    while batch := list(islice(rest, 500)):
        events = Event.objects.filter(campaign__in={e.campaign_id for e in batch}, seq__in={e.seq for e in batch})
        stored = {(event.campaign_id, event.seq): event for event in events}
        yield from ((entry, stored[entry.campaign_id, entry.seq]) for entry in batch)


def rows(entries: Iterable[Entry]) -> Iterator[dict[str, Any]]:
    """For entries that the viewer may see."""
    for entry, event in _with_events(entries):
        card = msgspec.json.decode(entry.card, type=Card)
        told = {
            "campaign": entry.campaign_id,
            "seq": entry.seq,
            "hash": event.hash,
            "sentence": card.text,
            "rule": card.rule,
        }
        yield told | msgspec.json.decode(event.body)


def as_json_lines(entries: Iterable[Entry]) -> Iterator[bytes]:
    return (msgspec.json.encode(row) + b"\n" for row in rows(entries))


def _cell(value: object) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula, or reading an id as a number."""
    text = str(value)
    risky = text.lstrip()[:1] in tuple("=+-@＝＋－＠") or text[:1] in ("\t", "\r") or text.replace("e", "", 1).isdigit()
    return f"'{text}" if risky and isinstance(value, str) else text


def as_csv(entries: Iterable[Entry]) -> Iterator[bytes]:
    # The byte-order mark tells a spreadsheet that it is UTF-8.
    yield ",".join(CSV_COLUMNS).encode("utf-8-sig") + b"\r\n"
    for row in rows(entries):
        csv.writer(line := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(_cell(row[name]) for name in CSV_COLUMNS)
        yield line.getvalue().encode()
