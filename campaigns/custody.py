"""What is done to the record itself. Each act is noted where the table can see it."""

import msgspec
from django.contrib.auth.models import AnonymousUser
from django.utils.crypto import salted_hmac

from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.models import Campaign, User, new_secret
from campaigns.turns import system_turn
from rules.common.custody import Note, Opening, SecretsOpened, SeedReplaced
from rules.core.fields import Reason
from rules.core.parsing import parse
from rules.core.refusal import NotYours


class _Why(msgspec.Struct):
    reason: Reason


def admin_id(user: User | AnonymousUser) -> str:
    return salted_hmac("admin", str(user.pk)).hexdigest()[:12]


def open_secrets(viewer: Viewer, reason: str, how: Opening = "events") -> int:
    """Record an admin's look where the table can see it. Gives the last event that it covers."""
    if not viewer.is_admin:
        raise NotYours("Only an admin can open a campaign's secrets.")
    opened = SecretsOpened(admin_id(viewer.user), how, parse({"reason": reason}, _Why, "Reason").reason)
    with locked(viewer.campaign.id) as campaign:
        system_turn(campaign, Note(opened))
        return campaign.seq


def replace_seed(campaign: Campaign, after: str) -> None:
    """`campaign` must be locked."""
    campaign.seed = new_secret()
    system_turn(campaign, Note(SeedReplaced(after)))
