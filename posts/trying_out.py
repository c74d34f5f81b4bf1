"""Starting a try-out, in a campaign of its own."""

from django.db import transaction

from campaigns import membership
from campaigns.audiences import viewer_in
from campaigns.models import Campaign, User
from posts import hosting
from posts.models import Thread
from posts.writing import Draft, post_turn
from rules.common.trying_out import TryOut
from rules.core.game import AnyGame
from rules.core.parsing import parse


def end_try_outs(user: User) -> None:
    for member in user.memberships.filter(host=True, campaign__try_out=True, campaign__archived=False):
        hosting.archive(viewer_in(member), True)


@transaction.atomic
def start_try_out(user: User, game: AnyGame, options: object = None) -> Thread:
    """Gives its Scene. It replaces the user's last try-out, and has a Narrator even if the options say otherwise."""
    end_try_outs(user)
    narrated = game.narrated(parse(options or {}, game.options_type, "Options"))
    campaign = membership.start_campaign(user, f"Try-out: {game.name}", game.key, options=options if narrated else {})
    Campaign.objects.filter(id=campaign.id).update(try_out=True)
    post_turn(campaign.threads.get(kind=Thread.Kind.TABLE), campaign.members.get(), Draft(moves=[TryOut()]))
    return campaign.threads.get(kind=Thread.Kind.SCENE)
