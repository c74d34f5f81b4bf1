"""The one way in. Every page, route, deadline and job that changes a game comes through `take_turn`."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django.dispatch import Signal
from django.utils import timezone

from campaigns import log, projections
from campaigns.models import Campaign, Entry, Member, RequestKey, new_secret
from campaigns.waits import WaitChanges, sync_waits
from campaigns.waking import wake
from rules import engine
from rules.core.dice import CommittedDice
from rules.core.events import Record
from rules.core.moves import Move
from rules.core.refusal import NotYours, Refusal
from rules.core.state import SYSTEM, AnyTable

# Sent inside the transaction, with `taken`: what a receiver writes commits with the events or not at all.
turn_taken = Signal()


class KeyReused(Refusal):
    """The same idempotency key came with other content."""


@dataclass(frozen=True)
class Key:
    key: str
    fingerprint: str


@dataclass
class Taken:
    campaign: Campaign
    table: AnyTable
    member: Member | None
    records: list[Record]
    waits: WaitChanges
    at: datetime
    post: str | None
    attachment: Any  # The caller's own, for the receivers of `turn_taken`.


@dataclass(frozen=True)
class Result:
    post: str
    first_seq: int
    last_seq: int


def authorise(member: Member, table: AnyTable, seat: str) -> bool:
    """Whether the member would be acting for someone else in this seat, as only a Narrator may."""
    if seat != member.seat and not member.narrates:
        raise NotYours("Only the Narrator can act for another player.")
    if seat not in table.seats or table.seats[seat].left:
        raise NotYours("Nobody has that seat at this table.")
    return seat != member.seat


def first_result(member: Member, key: Key | None) -> Result | None:
    if key is None or (seen := RequestKey.objects.filter(member=member, key=key.key).first()) is None:
        return None
    if seen.fingerprint != key.fingerprint:
        raise KeyReused(
            "This was already sent once, with other content. Nothing was changed: send it again if it is new."
        )
    return Result(seen.post, seen.first_seq, seen.last_seq)


def take_turn(
    campaign: Campaign,
    member: Member | None,
    request: engine.Request,
    *,
    table: AnyTable | None = None,
    key: Key | None = None,
    post: str | None = None,
    attachment: Any = None,
) -> Result:
    """`campaign` must be `locked`, and `table`, if given, loaded under that lock. No member means the system.

    A caller with a `key` asks for its `first_result` under the same lock, before anything else can refuse a repeat.
    """
    table = table or projections.load(campaign)
    if member:
        request = replace(request, proxy=authorise(member, table, request.seat))
    dice = CommittedDice(campaign.seed, new_secret)
    records = engine.take(campaign.game, table, request, dice)
    result = Result(post or "", campaign.seq + 1, table.seq)
    record_turn(campaign, table, records, member, post=post, attachment=attachment, next_seed=dice.seed)
    if member and key:
        RequestKey.objects.create(
            member=member,
            key=key.key,
            fingerprint=key.fingerprint,
            post=result.post,
            first_seq=result.first_seq,
            last_seq=result.last_seq,
        )
    return result


def system_turn(campaign: Campaign, move: Move, table: AnyTable | None = None) -> None:
    take_turn(campaign, None, engine.Request(SYSTEM, moves=[move]), table=table)


def record_turn(
    campaign: Campaign,
    table: AnyTable,
    records: list[Record],
    member: Member | None = None,
    *,
    post: str | None = None,
    attachment: Any = None,
    next_seed: str = "",
) -> None:
    now = timezone.now()
    bodies = log.append(campaign, records, now, member.actor if member else None, post)
    Entry.objects.bulk_create(
        projections.entry(campaign, record.seq, body, record.card) for record, body in zip(records, bodies, strict=True)
    )
    projections.grant(campaign, projections.accesses(campaign, (record.event for record in records)))
    projections.strike_through(campaign, (record.event for record in records))
    projections.store(campaign, table)
    waits = sync_waits(campaign, table, records, now)
    campaign.seed = next_seed or campaign.seed
    if member and member.narrates:
        campaign.narrator_seen = now
    campaign.save()
    turn_taken.send(Campaign, taken=Taken(campaign, table, member, records, waits, now, post, attachment))
    if campaign.ending:
        wake("finish_issues")
