"""Editing a post, and what others may read of its earlier wordings. An edit never rolls."""

import re

from django.utils import timezone
from msgspec.structs import replace

from campaigns import projections
from campaigns.audiences import Viewer, packed
from campaigns.locking import locked
from campaigns.models import Member
from campaigns.turns import take_turn
from posts.models import Part, Revision
from posts.prose import secret_tags
from posts.prose.rendering import plain
from posts.search import index
from posts.writing import wording_of
from rules.common.prose import PostEdited
from rules.core.refusal import NotYours, Refusal
from rules.core.state import NARRATOR
from rules.engine import Request


def _stood_before_a_roll(part: Part) -> bool:
    """The roll is in this post or, where someone else posted in between, opens its author's next."""
    if part.post.parts.filter(number__gte=part.number, rolled=True).exists():
        return True
    later = Part.objects.filter(thread=part.thread_id, post__author=part.post.author_id, created__gt=part.created)
    following = later.filter(audience=part.audience).order_by("created").first()
    return bool(following and following.rolled and not following.text and not following.edited)


def edit_part(part: Part, member: Member, typed: str) -> None:
    if part.post.author_id != member.pk or part.post.hidden or part.erased:
        raise NotYours("Only its author can edit a post, and not once an admin has hidden it.")
    meant = zip(secret_tags.find(part.text) if part.readers else (), part.readers, strict=True)
    wording = wording_of(typed, part.thread, member, {secret.names: seats for secret, seats in meant})
    whispered = not part.post.public
    if part.number >= Part.FIRST_SECRET or (whispered and not wording.whisper):
        raise Refusal(
            "The table has never seen this post, so all of it must stay private. Make a new one to go public."
        )
    if part.thread.audience and not whispered:
        outside = (
            seat
            for seat in wording.secret_html
            if not Viewer(member.campaign, member.user, Member(seat=seat)).hears(part.audience)
        )
        if any(outside):
            raise Refusal("A secret in this post can only be for those who could read the Scene when it was written.")
    with locked(member.campaign_id) as campaign:
        part.refresh_from_db()
        if wording.text == part.text:
            return
        now, after_roll, seen = timezone.now(), _stood_before_a_roll(part), whispered or wording.html != part.html
        reworded = seen or secret_tags.as_read_by(wording.text, wording.readers, None) != part.text_for(None)
        before = {name: getattr(part, name) for name in vars(wording)}
        Revision.objects.create(part=part, replaced=now, **before)
        after_secret_roll = part.post.parts.filter(number__gte=part.number, rolled_in_secret=True).exists()
        for seat in {*part.secret_html, *wording.secret_html, *([NARRATOR, member.seat] * after_secret_roll)}:
            if part.html_for(seat) != wording.html_for(seat):
                late = after_roll or (after_secret_roll and seat in (NARRATOR, member.seat))
                part.secret_edits[seat] = late or part.secret_edits.get(seat, False)
        dropped = list(enumerate(part.readers, 1))[len(wording.readers) :]
        vars(part).update(vars(wording))
        part.audience = packed(wording.whisper) if whispered else part.audience
        # A change to its secrets alone shows the others nothing, not even that there was an edit.
        part.edited = now if seen else part.edited
        part.changed_after_roll |= after_roll and seen
        part.save()
        index(part, campaign.id)
        whole, *secrets = (
            PostEdited(member.seat, part.post_id, part.number, piece.digest, number, after_roll)
            for number, piece in enumerate(part.pieces())
        )
        request = Request(
            member.seat,
            prose=whole if reworded else None,
            prose_for=part.audience.strip("|").split("|") if part.audience else None,
            secrets=[
                *zip(secrets, part.readers, strict=True),
                *((replace(whole, digest="", piece=n), seats) for n, seats in dropped),
            ],
        )
        take_turn(campaign, member, request, table=projections.load(campaign), post=part.post_id)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def history(viewer: Viewer, part: Part) -> list[tuple[Revision, str]]:
    """Earlier wordings, newest first, leaving out any that holds words since moved out of this viewer's sight."""
    shown, seat = [], viewer.seat
    later: Part | Revision = part
    visible, withdrawn = _words(plain(part.html_for(seat))), set[str]()
    for revision in () if part.post.hidden else part.revisions.order_by("-replaced", "-id"):
        for secret, seats in zip(secret_tags.find(later.text) if later.readers else (), later.readers, strict=True):
            withdrawn |= set() if seat in seats else _words(secret.inside) - visible
        html = revision.html_for(seat)
        if html and html != later.html_for(seat) and not withdrawn & _words(plain(html)):
            shown.append((revision, html))
        later = revision
    return shown
