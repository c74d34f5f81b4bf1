"""What is derived from the log: the table with its sheets, and each event's entry. All of it can be dropped."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import msgspec
from django.utils import timezone

from campaigns import log
from campaigns.audiences import packed
from campaigns.chain import Body, read_body
from campaigns.locking import locked
from campaigns.models import Access, Campaign, Entry, Member, Projection
from campaigns.waits import sync_waits
from rules.common.corrections import Corrected
from rules.common.custody import SecretsOpened, SeedReplaced
from rules.common.prose import PostEdited
from rules.common.putting_right import ContestStruck
from rules.common.seats import CampaignStarted, NarratorChanged
from rules.common.veils import Granting, SceneRevealed, SceneVeiled
from rules.common.waivers import WaiverGranted
from rules.core.events import Card, Event, fold, tell
from rules.core.state import STAND_IN, AnyTable
from rules.engine import new_table

# Raise it when a common fold, a card's wording or the table's shape changes. Each game has its own as well.
FOLD_VERSION = 1
NOTABLE = {
    kind.type for kind in (Corrected, WaiverGranted, ContestStruck, NarratorChanged, SecretsOpened, SeedReplaced)
}
_CHARACTER_ID = re.compile(rb'"(c[0-9]+)"')


def fold_version(campaign: Campaign) -> str:
    return f"{FOLD_VERSION}.{campaign.game.fold_version}"


def seat_names(campaign: Campaign) -> dict[str, str]:
    return dict(
        Member.everyone.filter(campaign=campaign)
        .exclude(player_seat="")
        .order_by("id")
        .values_list("player_seat", "name")
    )


def _after_roll(body: Body) -> bool:
    return isinstance(edited := body.event(), PostEdited) and edited.after_roll


def entry(campaign: Campaign, seq: int, body: Body, card: Card) -> Entry:
    concerned = dict.fromkeys(id.decode() for id in _CHARACTER_ID.findall(body.data))
    for_another = body.via == "proxy" and body.seat != STAND_IN
    return Entry(
        campaign=campaign,
        seq=seq,
        type=body.type,
        seat=body.seat,
        via=body.via,
        issue=body.issue,
        characters=packed(concerned),
        audience=packed(body.audience),
        card=msgspec.json.encode(card).decode(),
        notable=for_another or body.type in NOTABLE or (body.type == PostEdited.type and _after_roll(body)),
    )


def accesses(campaign: Campaign, events: Iterable[Event]) -> list[Access]:
    granted = {grant for happened in events if isinstance(happened, Granting) for grant in happened.grants()}
    return [Access(campaign=campaign, audience=packed([audience]), seat=seat) for audience, seat in granted]


def grant(campaign: Campaign, granted: list[Access]) -> None:
    Access.objects.bulk_create(granted, ignore_conflicts=True)
    campaign.has_private |= bool(granted)


def _events_of(campaign: Campaign, *kinds: type[Event]) -> Iterator[Event]:
    seqs = campaign.entries.filter(type__in=[kind.type for kind in kinds]).values("seq")
    return (read_body(body).event() for body in campaign.events.filter(seq__in=seqs).values_list("body", flat=True))


def all_accesses(campaign: Campaign) -> list[Access]:
    return accesses(campaign, _events_of(campaign, SceneVeiled, SceneRevealed))


def strike_through(campaign: Campaign, events: Iterable[Event]) -> None:
    for happened in events:
        if isinstance(happened, ContestStruck):
            campaign.entries.filter(seq__in=happened.seqs).update(struck=True)


def blank_table(campaign: Campaign) -> AnyTable:
    started = next(log.read(campaign, 1)).event()
    assert isinstance(started, CampaignStarted)
    return new_table(campaign.game, started.options, seat_names(campaign))


def replay(campaign: Campaign, until: int) -> AnyTable:
    table = blank_table(campaign)
    for happened in log.events(campaign, until):
        fold(table, happened)
    return table


def retell(campaign: Campaign, table: AnyTable) -> Iterator[Entry]:
    """Replay the whole log into a blank `table`, giving each event's entry on the way."""
    for body in log.read(campaign, campaign.seq):
        card = tell(table, happened := body.event(), body.via)
        fold(table, happened)
        yield entry(campaign, table.seq, body, card)


def store(campaign: Campaign, table: AnyTable) -> None:
    text = msgspec.json.encode(table).decode()
    Projection(campaign=campaign, seq=table.seq, fold_version=fold_version(campaign), table=text).save()


def stored(campaign: Campaign) -> AnyTable | None:
    """The projection, unless it is missing, behind the log, or from another version of the fold."""
    try:
        held = campaign.projection
    except Projection.DoesNotExist:
        return None
    current = held.seq >= campaign.seq and held.fold_version == fold_version(campaign)
    return campaign.game.decoder.decode(held.table) if current else None


def load(campaign: Campaign) -> AnyTable:
    return stored(campaign) or rebuild(campaign.id)


def rebuild(campaign_id: str) -> AnyTable:
    with locked(campaign_id) as campaign:
        campaign.entries.all().delete()
        entries = retell(campaign, table := blank_table(campaign))
        while batch := list(islice(entries, log.BATCH)):
            Entry.objects.bulk_create(batch)
        campaign.accesses.all().delete()
        grant(campaign, all_accesses(campaign))
        strike_through(campaign, _events_of(campaign, ContestStruck))
        store(campaign, table)
        sync_waits(campaign, table, [], timezone.now())
        campaign.save()
        return table
