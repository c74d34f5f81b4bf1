"""Reports of posts, and what the admins do about them."""

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.audiences import Viewer, admin_only
from campaigns.custody import open_secrets
from campaigns.models import User
from posts import reading
from posts.models import Post, Report
from posts.search import index
from rules.core.refusal import Malformed, Refusal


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
        open_secrets(Viewer(post.thread.campaign, admin, None), "It was reported", "post")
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


def reports_for(user: User) -> QuerySet[Report]:
    admin_only(user)
    return Report.objects.select_related("reporter", "post__author__user", "post__thread__campaign").order_by(
        "settled", "-id"
    )
