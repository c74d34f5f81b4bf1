"""The table's own safety tools: lines and veils, and the X-card."""

from campaigns import projections
from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.turns import system_turn
from posts.chairs import chair_of
from posts.models import Boundary, Thread
from rules.common.safety import RaiseXCard
from rules.core.refusal import Refusal

MOST_BOUNDARIES = 100


def add_boundary(viewer: Viewer, boundary: Boundary) -> None:
    viewer.seated()
    if viewer.campaign.boundaries.count() >= MOST_BOUNDARIES:
        raise Refusal(f"A campaign has at most {MOST_BOUNDARIES} lines and veils.")
    boundary.campaign = viewer.campaign
    boundary.save()


def raise_x_card(viewer: Viewer, thread: Thread) -> None:
    """The member is checked and then forgotten: the turn is the system's, with no actor, post or request key."""
    viewer.seated()
    with locked(viewer.campaign.id) as campaign:
        table = projections.load(campaign)
        if table.archived:
            raise Refusal("This campaign is archived.")
        system_turn(campaign, RaiseXCard(chair_of(viewer, table, thread).scene.id), table)
