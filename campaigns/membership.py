"""Starting a campaign, joining one, and who narrates it."""

from django.db import transaction
from django.utils import timezone

from campaigns import projections
from campaigns.locking import locked
from campaigns.models import GALLERY, Campaign, Member, User
from campaigns.turns import record_turn, system_turn
from rules import engine
from rules.common.seats import ChangeNarrator, LeaveSeat, NarratorChange, TakeSeat
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR, STAND_IN
from rules.registry import GAMES

MOST_MEMBERS = 30


@transaction.atomic
def start_campaign(user: User, name: str, game_key: str, *, public: bool = False, options: object = None) -> Campaign:
    table, records = engine.start(GAMES[game_key], options or {}, {})
    campaign = Campaign.objects.create(name=name, game_key=game_key, public=public, time_zone=user.time_zone or "UTC")
    member = Member.objects.create(campaign=campaign, user=user, seat=NARRATOR, name=user.username, host=True)
    record_turn(campaign, table, records)
    if NARRATOR not in table.seats:
        _seat_as_player(campaign, member)
    return campaign


def join(campaign_id: str, user: User, *, watching: bool = False) -> Member:
    """Take a seat, or with `watching` a place in the gallery. Someone who has left gets their old seat back."""
    with locked(campaign_id) as campaign:
        member = Member.everyone.filter(campaign=campaign, user=user).first()
        member = member or Member(campaign=campaign, user=user, name=user.username)
        if member.seat not in ("", GALLERY):
            return member
        if watching:
            member.seat = GALLERY
            member.save()
        elif campaign.archived:
            raise Refusal("This campaign is archived, and has no seats to give.")
        elif campaign.members.exclude(seat=GALLERY).count() >= MOST_MEMBERS:
            raise Refusal(f"This table is full: it seats {MOST_MEMBERS}.")
        else:
            _seat_as_player(campaign, member)
        return member


def _seat_as_player(campaign: Campaign, member: Member) -> None:
    table = projections.load(campaign)
    member.seat = member.player_seat = member.player_seat or f"p{len(table.seats.keys() - {NARRATOR, STAND_IN}) + 1}"
    member.save()
    if member.seat not in table.players():
        table.names[member.seat] = member.name
        system_turn(campaign, TakeSeat(member.seat), table)


def remove(campaign: Campaign, member: Member) -> None:
    """`campaign` must be locked. Their posts stay, and their characters go to the bench, to be handed on."""
    if member.host and not campaign.members.filter(host=True).exclude(pk=member.pk).exists():
        heir = campaign.members.exclude(pk=member.pk).exclude(seat=GALLERY).order_by("id").first()
        if member.narrates or heir is None:
            raise Refusal(f"{member.name} runs this campaign. Hand it over first, or archive it.")
        campaign.members.filter(pk=heir.pk).update(host=True)
    seated = member.seat != GALLERY and member.player_seat
    member.seat, member.host = "", False
    member.save()
    if campaign.successor_id == member.user_id:
        campaign.successor = None
    if seated:
        system_turn(campaign, LeaveSeat(member.player_seat))
    campaign.save()


def make_narrator(campaign: Campaign, member: Member, how: NarratorChange) -> None:
    """Seat a member as Narrator: beside the others as a "co_narrator", or else in their place.

    `campaign` must be locked. Those replaced become players.
    """
    narrators = list(campaign.members.filter(seat=NARRATOR).exclude(pk=member.pk))
    if not narrators:
        raise Refusal(
            f"{member.name} is the only Narrator already." if member.narrates else "This game has no Narrator."
        )
    if member.narrates and how == "co_narrator":
        raise Refusal(f"{member.name} is a Narrator already.")
    if not member.player_seat or member.seat == GALLERY:
        _seat_as_player(campaign, member)
    member.seat, member.host = NARRATOR, True
    member.save()
    for replaced in () if how == "co_narrator" else narrators:
        replaced.host = False
        _seat_as_player(campaign, replaced)
    campaign.narrator_seen = timezone.now()
    if campaign.successor_id == member.user_id:
        campaign.successor = None
    system_turn(campaign, ChangeNarrator(how, member.actor, member.player_seat))
