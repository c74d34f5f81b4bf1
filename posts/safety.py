"""Lines and veils, the X-card, and reports to the admins."""

from django.db import transaction
from django.db.models import Q

from campaigns import projections
from campaigns.audiences import Viewer
from campaigns.auditing import admin_id
from campaigns.locking import locked
from campaigns.models import User
from campaigns.turns import system_turn
from posts import reading
from posts.chairs import chair_of
from posts.models import Boundary, Post, Report, Thread
from posts.search import index
from rules.common.custody import Note, SecretsOpened
from rules.common.safety import RaiseXCard
from rules.core.refusal import Malformed, Refusal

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


def report(viewer: Viewer, post: Post, complaint: Report) -> None:
    assert isinstance(viewer.user, User)
    seen = "".join(shown.html for shown in reading.show(viewer, Q(post=post)))
    secret = seen != "".join(
        shown.html for shown in reading.show(Viewer(viewer.campaign, viewer.user, None), Q(post=post))
    )
    Report.objects.update_or_create(
        post=post,
        reporter=viewer.user,
        settled=False,
        defaults={"reason": complaint.reason, "html": seen, "secret": secret},
    )


@transaction.atomic
def moderate(admin: User, complaint: Report, action: str) -> None:
    post = complaint.post
    if action == "open":
        with locked(post.thread.campaign_id) as campaign:
            system_turn(campaign, Note(SecretsOpened(admin_id(admin), "post", "It was reported")))
        Report.objects.filter(pk=complaint.pk).update(secret=False)
        return
    if action in ("hide", "show"):
        post.hidden = action == "hide"
        post.save(update_fields=["hidden"])
        for part in post.parts.all():
            index(part, post.thread.campaign_id)
    elif action in ("suspend", "restore"):
        if post.author is None or post.author.user.is_admin:
            raise Refusal("That post has no author who can be suspended.")
        User.objects.filter(pk=post.author.user_id).update(is_active=action == "restore")
    elif action != "settle":
        raise Malformed("Choose what to do with the report.")
    Report.objects.filter(pk=complaint.pk).update(settled=True)
