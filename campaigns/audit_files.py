"""The audit's downloads: events with their sentences, as JSON Lines or CSV."""

import csv
import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec

from campaigns.models import Entry, Event
from rules.core.events import Card

CSV_COLUMNS = ("campaign", "seq", "at", "type", "seat", "via", "issue", "sentence", "rule", "hash")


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
