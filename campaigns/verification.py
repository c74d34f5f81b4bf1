"""Checking a campaign's chain, dice and projections."""

import msgspec

from campaigns import log, projections
from campaigns.chain import digest, link_hash, read_body
from campaigns.models import Campaign, Event
from rules.common.waiting import waiting
from rules.core.dice import recompute, seed_hash
from rules.core.events import UnknownEvent

ENTRY_FIELDS = ("seq", "type", "seat", "via", "issue", "characters", "audience", "card")


class Fault(Exception):
    """Names the first thing that does not hold."""


def _check_link(event: Event, seq: int, previous: str, committed: str) -> None:
    if event.seq != seq:
        raise Fault(f"event {seq} is missing")
    link = link_hash(seq, previous, event.public, event.seed_hash, event.body_hash)
    if digest(event.body) != event.body_hash or event.previous != previous or event.hash != link:
        raise Fault(f"event {seq} does not match its hash")
    try:
        body = read_body(event.body)
        body.event()
    except (msgspec.DecodeError, UnknownEvent) as error:
        raise Fault(f"event {seq} cannot be read: {error}") from error
    if event.public != (body.audience is None):
        raise Fault(f"event {seq} misstates its audience")
    if body.draw:
        if seed_hash(body.draw.seed) != committed or recompute(body.draw) != body.draw.faces:
            raise Fault(f"the dice of event {seq} do not come from the committed seed")
    elif seq > 1 and event.seed_hash != committed:
        raise Fault(f"event {seq} changes the committed seed without a roll")


def verify_chain(campaign: Campaign) -> None:
    seq, previous, committed = 0, "0" * 64, ""
    for event in campaign.events.filter(seq__lte=campaign.seq).order_by("seq").iterator(log.BATCH):
        _check_link(event, seq := seq + 1, previous, committed)
        previous, committed = event.hash, event.seed_hash
    if seq < campaign.seq:
        raise Fault(f"event {seq + 1} is missing")
    if previous != campaign.head:
        raise Fault(f"event {seq} is not the recorded head of the log")
    if seed_hash(campaign.seed) != committed:
        raise Fault(f"the pending seed is not the one that event {seq} commits to")


def verify_projections(campaign: Campaign) -> None:
    """`campaign` must be locked. Projections that are absent or outdated are no fault: they rebuild when needed."""
    try:
        held = projections.stored(campaign)
    except msgspec.DecodeError as error:
        raise Fault(f"the sheets cannot be read ({error}); run `longbox rebuild`") from error
    if held is None:
        return
    rows = campaign.entries.order_by("seq").values_list(*ENTRY_FIELDS).iterator(log.BATCH)
    for entry in projections.retell(campaign, table := projections.blank_table(campaign)):
        if next(rows, None) != tuple(getattr(entry, name) for name in ENTRY_FIELDS):
            raise Fault(f"the card of event {entry.seq} differs from the log; run `longbox rebuild`")
    if table != held:
        raise Fault("the sheets differ from the log; run `longbox rebuild`")
    granted = {(access.seat, access.audience) for access in projections.all_accesses(campaign)}
    if granted != set(campaign.accesses.values_list("seat", "audience")):
        raise Fault("the readers of private Scenes differ from the log; run `longbox rebuild`")
    if {d.id for d in waiting(campaign.game, table)} != set(campaign.waits.values_list("decision", flat=True)):
        raise Fault("the open decisions differ from the log; run `longbox rebuild`")
