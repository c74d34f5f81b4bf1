"""From a viewer to a chair at the table, and the moves that may be shown to them there."""

from campaigns.audiences import Viewer
from campaigns.models import GALLERY
from campaigns.turns import authorise
from posts.models import Thread
from rules.common.orders import Order, WithdrawOrder
from rules.core.moves import Move
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, Chair


def chair_of(viewer: Viewer, table: AnyTable, thread: Thread | None = None, seat: str = "") -> AnyChair:
    """The viewer's own chair or, for a Narrator who names a `seat`, that player's."""
    if seat:
        authorise(viewer.seated(), table, seat)
    seat, scene = seat or viewer.seat or GALLERY, thread.scene if thread else ""
    # Someone who has left a private Scene keeps what they read of it, but sees nothing of how it stands now.
    inside = scene in table.scenes and table.may_read(seat, scene)
    return Chair(viewer.campaign.game, table, seat, scene if inside else None)


def may_see(viewer: Viewer, chair: AnyChair, kind: type[Move]) -> bool:
    """Standing orders stay secret from a Narrator who acts for their owner."""
    return chair.seat == viewer.seat or not issubclass(kind, Order | WithdrawOrder)
