"""Appending to a campaign's log, and reading it back."""

import secrets
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import QuerySet

from campaigns.chain import Body, digest, link_hash, read_body
from campaigns.models import Campaign, Event
from rules.core.dice import seed_hash
from rules.core.events import Event as Happened
from rules.core.events import Record, read_event

BATCH = 2000


def append(campaign: Campaign, records: list[Record], now: datetime, actor: str | None, post: str | None) -> list[Body]:
    """Write the records after the campaign's head, and move it. The caller holds the lock and saves the campaign."""
    committed, rows, bodies = seed_hash(campaign.seed), [], []
    for record in records:
        happened = record.event
        body = Body(
            happened.type,
            happened.version,
            now.isoformat(),
            record.seat,
            actor if record.via in ("hand", "proxy") else None,
            record.via,
            record.issue,
            record.scene,
            post,
            record.audience,
            msgspec.Raw(record.data),
            record.draw,
            secrets.token_hex(16),
        )
        text, public = msgspec.json.encode(body).decode(), record.audience is None
        committed = record.next_seed_hash or committed
        row = Event(campaign=campaign, seq=record.seq, public=public, previous=campaign.head, body=text)
        row.seed_hash, row.body_hash = committed, digest(text)
        row.hash = link_hash(row.seq, row.previous, public, committed, row.body_hash)
        campaign.seq, campaign.head = row.seq, row.hash
        rows.append(row)
        bodies.append(body)
    Event.objects.bulk_create(rows)
    return bodies


def by_seq(rows: QuerySet[Any, Any], until: int) -> Iterator[Any]:
    """In batches: memory does not grow with the log, and no cursor is left open if the reader stops early."""
    for after in range(0, until, BATCH):
        yield from rows.filter(seq__gt=after, seq__lte=min(after + BATCH, until)).order_by("seq")


def _stored(campaign: Campaign, until: int) -> Iterator[str]:
    return by_seq(campaign.events.values_list("body", flat=True), until)


def read(campaign: Campaign, until: int) -> Iterator[Body]:
    return map(read_body, _stored(campaign, until))


class _Bare(msgspec.Struct, gc=False):
    type: str
    version: int
    data: msgspec.Raw


_read_bare = msgspec.json.Decoder(_Bare).decode


def events(campaign: Campaign, until: int) -> Iterator[Happened]:
    """For a replay, which needs none of an event's circumstances."""
    return (read_event(bare.type, bare.version, bare.data) for bare in map(_read_bare, _stored(campaign, until)))
