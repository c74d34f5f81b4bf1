"""Starting a campaign, joining one, and who narrates it."""

from django.db import transaction
from django.utils import timezone

from campaigns import projections
from campaigns.locking import locked
from campaigns.models import Campaign, Member, User
from campaigns.turns import record_turn, system_turn
from rules import engine
from rules.common.seats import ChangeNarrator, NarratorChange, TakeSeat
from rules.core.refusal import Refusal
from rules.core.state import NARRATOR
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


def join(campaign_id: str, user: User) -> Member:
    with locked(campaign_id) as campaign:
        if member := campaign.members.filter(user=user).first():
            return member
        if campaign.members.count() >= MOST_MEMBERS:
            raise Refusal(f"This table is full: it seats {MOST_MEMBERS}.")
        member = Member(campaign=campaign, user=user, name=user.username)
        _seat_as_player(campaign, member)
        return member


def _seat_as_player(campaign: Campaign, member: Member) -> None:
    if not member.player_seat:
        table = projections.load(campaign)
        member.player_seat = f"p{len(table.players()) + 1}"
        table.names[member.player_seat] = member.name
        member.seat = member.player_seat
        member.save()
        system_turn(campaign, TakeSeat(member.player_seat), table)
    else:
        member.seat = member.player_seat
        member.save()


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
    if not member.player_seat:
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
