"""Who is looking, and what they may see. Everything shown to anyone is built up from here."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404

from campaigns.models import Campaign, Entry, Event, Member, User
from rules.core.refusal import NotYours
from rules.core.state import NARRATOR


def packed(items: Iterable[str] | None) -> str:
    """A list as one column that any database can search. As an audience, the empty string is everyone."""
    return "" if items is None else "|" + "".join(f"{item}|" for item in items)


def audible(seat: str | None, prefix: str = "") -> Q:
    """Rows whose audience includes this seat."""
    everyone = Q(**{f"{prefix}audience": ""})
    return everyone | Q(**{f"{prefix}audience__contains": packed([seat])}) if seat else everyone


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    user: User | AnonymousUser
    member: Member | None

    @property
    def seat(self) -> str | None:
        return self.member.seat if self.member else None

    @property
    def narrates(self) -> bool:
        return self.seat == NARRATOR

    @property
    def is_admin(self) -> bool:
        return isinstance(self.user, User) and self.user.is_admin

    @property
    def hosts(self) -> bool:
        return bool(self.member and self.member.host)

    def seated(self) -> Member:
        if self.member is None:
            raise NotYours("Only those with a seat at this table can post here.")
        return self.member

    def entries(self) -> QuerySet[Entry]:
        return Entry.objects.filter(audible(self.seat), campaign=self.campaign)

    def event(self, event: Event) -> dict[str, Any]:
        """The link, which anyone at the table may check, and the body if it is theirs to see."""
        link = {name: getattr(event, name) for name in ("seq", "hash", "previous", "seed_hash", "body_hash", "public")}
        body = msgspec.json.decode(event.body)
        if body["audience"] is not None and self.seat not in body["audience"]:
            return link | {"sealed": True}
        return link | {"sealed": False} | body | {"body": event.body}


def viewer_of(campaign: Campaign, user: User | AnonymousUser) -> Viewer:
    """To an outsider, a members-only campaign is exactly like one that does not exist."""
    member = Member.objects.filter(campaign=campaign, user=user).first() if isinstance(user, User) else None
    viewer = Viewer(campaign, user, member)
    if not (member or campaign.public or viewer.is_admin):
        raise Http404
    return viewer


def find_viewer(campaign_id: str, user: User | AnonymousUser) -> Viewer:
    if (campaign := Campaign.objects.filter(id=campaign_id).first()) is None:
        raise Http404
    return viewer_of(campaign, user)
