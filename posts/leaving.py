"""A person's own data, and deleting their account. The chain is untouched, and the others' game goes on."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction

from campaigns import membership, projections
from campaigns.locking import locked
from campaigns.models import GALLERY, Campaign, Member, User, new_id
from campaigns.turns import system_turn
from posts.books.binding import discard
from posts.models import Book, Bookmark, Notice, Part, Passage, Report, Revision
from rules.common.custody import Note, ProseErased
from rules.common.pace import Archive
from rules.core.refusal import Refusal


def own_data(user: User) -> dict[str, Any]:
    members = Member.everyone.filter(user=user)
    parts = Part.objects.filter(post__author__in=members).order_by("created")
    return {
        "account": User.objects.values("username", "date_joined", "time_zone", "mail", "discord_id").get(pk=user.pk),
        "addresses": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "campaigns": list(members.values("campaign", "campaign__name", "seat", "actor")),
        "posts": list(
            parts.exclude(text="").values("thread__campaign", "thread__title", "post", "number", "created", "text")
        ),
        "earlier_wordings": list(Revision.objects.filter(part__in=parts).values("part__post", "replaced", "text")),
        "drafts": list(Bookmark.objects.filter(member__in=members).exclude(draft="").values("thread", "draft")),
        "pictures": [picture.get_absolute_url() for member in members for picture in member.pictures.all()],
        "notices": list(Notice.objects.filter(member__in=members).values("created", "text")),
        "applications": list(user.applications.values("campaign", "message", "status")),
        "reports": list(user.reports.values("post", "reason")),
    }


def delete_account(user: User, password: str, *, erase: bool) -> None:
    if not user.check_password(password):
        raise Refusal("That is not your password, and nothing was deleted.")
    _delete(user, erase)


@transaction.atomic
def _delete(user: User, erase: bool) -> None:
    for member in Member.everyone.filter(user=user).order_by("campaign"):
        with locked(member.campaign_id) as campaign:
            member.refresh_from_db()
            if member.seat:
                _give_up_seat(campaign, member)
            if erase:
                _erase(campaign, member)
            _forget_name(campaign, member)
    for rows in (user.tokens, user.applications, user.reports, EmailAddress.objects.filter(user=user)):
        rows.all().delete()
    # The row stays, emptied, for the posts to belong to.
    blank = User(pk=user.pk, username=f"deleted-{new_id()}", is_active=False)
    blank.set_unusable_password()
    blank.save()


def _give_up_seat(campaign: Campaign, member: Member) -> None:
    """A lone Narrator's campaign goes to their successor or its earliest player; with nobody left, it is archived."""
    others = campaign.members.exclude(pk=member.pk).exclude(seat=GALLERY).order_by("id")
    heir = others.filter(user=campaign.successor_id).first() if campaign.successor_id else None
    if member.narrates and (heir := heir or others.first()) and not others.filter(seat=member.seat).exists():
        membership.make_narrator(campaign, heir, "succession")
        member.refresh_from_db()
    elif member.host and not others.exists():
        member.host = False
        if not campaign.archived:
            system_turn(campaign, Archive(True))
    membership.remove(campaign, member)


def _erase(campaign: Campaign, member: Member) -> None:
    parts = Part.objects.filter(post__author=member)
    worded = list(parts.exclude(text="", revisions=None).values_list("pk", flat=True))
    for model in (Revision, Passage):
        model.objects.filter(part__in=parts).delete()
    Report.objects.filter(post__author=member).update(html="")
    # Without its salt, the hash in the log cannot confirm a guess at the words.
    parts.filter(pk__in=worded).update(text="", html="", secret_html={}, readers=[], salt="", erased=True)
    for picture in member.pictures.all():
        transaction.on_commit(picture.path.unlink, robust=True)
        picture.delete()
    for book in Book.objects.filter(maker__campaign=campaign):
        discard(book)
    if worded:
        system_turn(campaign, Note(ProseErased(member.actor)))


def _forget_name(campaign: Campaign, member: Member) -> None:
    name = f"former member {Member.everyone.filter(campaign=campaign, pk__lte=member.pk).count()}"
    Bookmark.objects.filter(member=member).delete()
    for book in member.books.all():
        discard(book)
    member.notices.all().delete()
    Notice.objects.filter(member__campaign=campaign, text__contains=member.name, due=None).delete()
    Member.everyone.filter(pk=member.pk).update(name=name)
    projections.rebuild(campaign.id)
