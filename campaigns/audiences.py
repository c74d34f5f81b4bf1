"""Who is looking, and what they may see. Everything shown to anyone is built up from here."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.http import Http404

from campaigns.models import GALLERY, Campaign, Entry, Event, Member, User, Wait
from rules.core.refusal import NotYours
from rules.core.state import NARRATOR, STAND_IN


def packed(items: Iterable[str] | None) -> str:
    """A list as one column that any database can search. As an audience, the empty string is everyone."""
    return "" if items is None else "|" + "".join(f"{item}|" for item in items)


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    user: User | AnonymousUser
    member: Member | None
    unsealed: int = 0  # An admin who has opened the secrets, on the record, sees every event up to this one.

    @property
    def seat(self) -> str | None:
        return self.member.seat if self.member and self.member.seat != GALLERY else None

    @property
    def narrates(self) -> bool:
        return self.seat == NARRATOR

    @property
    def is_admin(self) -> bool:
        return isinstance(self.user, User) and self.user.is_admin

    @property
    def hosts(self) -> bool:
        return bool(self.member and self.member.host)

    def answers_for(self, seat: str) -> bool:
        return seat == self.seat or (self.narrates and seat == STAND_IN)

    def seated(self) -> Member:
        if self.member is None or self.seat is None:
            raise NotYours("Only those with a seat at this table can post here.")
        return self.member

    @property
    def audible(self) -> Q:
        """Rows of this campaign whose audience includes the viewer."""
        shared = Q(audience__in=["", *self._audiences])
        return shared | Q(audience__contains=packed([self.seat])) if self.seat else shared

    @cached_property
    def _audiences(self) -> set[str]:
        if not self.campaign.has_private:
            return set()
        return set(self.campaign.accesses.filter(seat__in=[self.seat or "", ""]).values_list("audience", flat=True))

    def hears(self, audience: str) -> bool:
        """As `audible`, for one audience in hand."""
        return not audience or bool(self.seat and packed([self.seat]) in audience) or audience in self._audiences

    def entries(self) -> QuerySet[Entry]:
        return self.campaign.entries.filter(self.audible | Q(seq__lte=self.unsealed) if self.unsealed else self.audible)

    def waits(self) -> QuerySet[Wait]:
        return self.campaign.waits.filter(self.audible).order_by("opened", "id")

    def event(self, event: Event) -> dict[str, Any]:
        """The link, which anyone at the table may check, and the body if it is theirs to see."""
        link = {name: getattr(event, name) for name in ("seq", "hash", "previous", "seed_hash", "body_hash", "public")}
        body = msgspec.json.decode(event.body)
        if event.seq > self.unsealed and not self.hears(packed(body["audience"])):
            return link | {"sealed": True}
        return link | {"sealed": False} | body | {"body": event.body}


def admin_only(user: User | AnonymousUser) -> None:
    if not getattr(user, "is_admin", False):
        raise Http404


def viewer_in(member: Member) -> Viewer:
    return Viewer(member.campaign, member.user, member)


def viewer_of(campaign: Campaign, user: User | AnonymousUser) -> Viewer:
    """To an outsider, a members-only campaign is exactly like one that does not exist."""
    member = Member.objects.filter(campaign=campaign, user=user).first() if isinstance(user, User) else None
    if member:
        member.campaign, member.user = campaign, user  # type: ignore[assignment]
    viewer = Viewer(campaign, user, member)
    if not (member or campaign.public or viewer.is_admin):
        raise Http404
    return viewer


def find_viewer(campaign_id: str, user: User | AnonymousUser) -> Viewer:
    if (campaign := Campaign.objects.filter(id=campaign_id).first()) is None:
        raise Http404
    return viewer_of(campaign, user)
