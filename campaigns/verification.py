"""Checking a campaign's chain, dice and projections."""

import msgspec

from campaigns import log, projections
from campaigns.chain import Body, digest, link_hash, read_body
from campaigns.models import Campaign
from rules.common.custody import SeedReplaced
from rules.common.waiting import waiting
from rules.core.dice import recompute, seed_hash
from rules.core.events import UnknownEvent

ENTRY_FIELDS = ("seq", "type", "seat", "via", "issue", "characters", "audience", "card", "notable")


class Fault(Exception):
    """Names the first thing that does not hold."""


class Link(msgspec.Struct):
    seq: int
    public: bool
    previous: str
    seed_hash: str
    body_hash: str
    hash: str
    body: str | None = None  # None where it is sealed.


class ChainCheck:
    """Fed a chain link by link, from the database or from a file."""

    def __init__(self) -> None:
        self.seq, self.head, self.committed = 0, "0" * 64, ""

    def add(self, link: Link) -> Body | None:
        if link.seq != (seq := self.seq + 1):
            raise Fault(f"event {seq} is missing, or out of its place")
        expected = link_hash(seq, self.head, link.public, link.seed_hash, link.body_hash)
        if (link.previous, link.hash) != (self.head, expected) or (
            link.body is not None and digest(link.body) != link.body_hash
        ):
            raise Fault(f"event {seq} does not match its hash")
        if link.body is None and link.public:
            raise Fault(f"event {seq} is public, but is passed off as sealed")
        body = None if link.body is None else self._body(link, link.body)
        self.seq, self.head, self.committed = seq, link.hash, link.seed_hash
        return body

    def _body(self, link: Link, text: str) -> Body:
        try:
            body = read_body(text)
            body.event()
            fair = not body.draw or (
                seed_hash(body.draw.seed) == self.committed and recompute(body.draw) == body.draw.faces
            )
        except (ValueError, UnknownEvent) as error:
            raise Fault(f"event {link.seq} cannot be read: {error}") from error
        if link.public != (body.audience is None):
            raise Fault(f"event {link.seq} misstates its audience")
        if not fair:
            raise Fault(f"the dice of event {link.seq} do not come from the committed seed")
        if not body.draw and self.seq and link.seed_hash != self.committed and body.type != SeedReplaced.type:
            raise Fault(f"event {link.seq} changes the committed seed without a roll")
        return body


def verify_chain(campaign: Campaign) -> None:
    chain = ChainCheck()
    for row in log.by_seq(campaign.events.values_list(*Link.__struct_fields__), campaign.seq):
        chain.add(Link(*row))
    if chain.seq < campaign.seq:
        raise Fault(f"event {chain.seq + 1} is missing")
    if chain.head != campaign.head:
        raise Fault(f"event {chain.seq} is not the recorded head of the log")
    if seed_hash(campaign.seed) != chain.committed:
        raise Fault(f"the pending seed is not the one that event {chain.seq} commits to")


def verify_projections(campaign: Campaign) -> None:
    """Projections that are absent or outdated are no fault: they rebuild when needed."""
    try:
        held = projections.stored(campaign)
    except msgspec.DecodeError as error:
        raise Fault(f"the sheets cannot be read ({error}); run `longbox rebuild`") from error
    if held is None:
        return
    rows = log.by_seq(campaign.entries.values_list(*ENTRY_FIELDS), campaign.seq)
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
