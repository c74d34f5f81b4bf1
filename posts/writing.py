"""Posting a turn and editing one. A post and its events commit together or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from django.utils import timezone

from campaigns import projections
from campaigns.chain import digest
from campaigns.locking import locked
from campaigns.models import Member
from campaigns.turns import Key, Result, first_result, take_turn
from posts.filing import Writing
from posts.models import Part, Post, Revision, Thread
from posts.prose.rendering import render, tidy
from rules.common.prose import PostEdited, PostWritten
from rules.core.moves import Move
from rules.core.refusal import Malformed, NotYours
from rules.core.state import NARRATOR, AnyTable
from rules.engine import Request

LONGEST_KEY = 200
MOST_PARTS = 50


@dataclass(frozen=True)
class Draft:
    text: str = ""
    moves: Sequence[Move] = ()
    # A character's id; a name typed by the Narrator; "" for oneself; or None for whoever is usual here.
    speaker: str | None = None
    seat: str = ""  # Another's, when the Narrator acts for them.
    cue: bool = True
    continues: str = ""  # The id of one's own post, which is continued if it is still the last.


def post_turn(thread: Thread, member: Member, draft: Draft, key: str = "") -> Result:
    text = tidy(draft.text)
    html = render(text)
    if not text and not draft.moves:
        raise Malformed("There is nothing to post: write something, or choose a move.")
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise Malformed(f"An idempotency key is at most {LONGEST_KEY} printable characters.")
    content = msgspec.json.encode([thread.id, text, draft.moves, draft.seat, draft.cue, tidy(draft.speaker or "")])
    sent = Key(key, digest(content.decode())) if key else None
    with locked(thread.campaign_id) as campaign:
        member.refresh_from_db(fields=["seat"])
        if result := first_result(member, sent):
            return result
        table, seat = projections.load(campaign), draft.seat or member.seat
        character, speaker = _voice(table, thread, seat, draft.speaker)
        post = Post(author=member, seat=seat, speaker=speaker, character=character, proxy=seat != member.seat)
        part = Part(text=text, html=html)
        if draft.continues and (last := continuable(thread, member, seat)) and last.id == draft.continues:
            parts = last.parts.count()
            if last.speaker == speaker and parts < MOST_PARTS:
                post, part.number = last, parts
        prose = PostWritten(seat, post.id, part.number, part.digest) if text else None
        scene = thread.scene if thread.scene in table.scenes else None
        request = Request(seat, scene, draft.moves, prose, cue=draft.cue and bool(text))
        writing = Writing(thread.id, post, part)
        return take_turn(campaign, member, request, table=table, key=sent, post=post.id, attachment=writing)


def continuable(thread: Thread, member: Member, seat: str) -> Post | None:
    last = thread.posts.filter(public=True).order_by("-position").first()
    return last if last and (last.author_id, last.seat) == (member.pk, seat) else None


def usual_voice(table: AnyTable, thread: Thread, seat: str) -> str:
    """In a Scene a player speaks as their character; anywhere else, and the Narrator always, as themselves."""
    if thread.kind != Thread.Kind.SCENE or seat == NARRATOR:
        return ""
    cast = table.cast(thread.scene) if thread.scene in table.scenes else []
    return next((character.id for character in cast + table.heroes() if character.seat == seat), "")


def _voice(table: AnyTable, thread: Thread, seat: str, chosen: str | None) -> tuple[str, str]:
    chosen = usual_voice(table, thread, seat) if chosen is None else " ".join(tidy(chosen).split())
    named = (c for c in reversed(table.characters.values()) if c.name.casefold() == chosen.casefold())
    if character := table.characters.get(chosen) or next(named, None):
        if character.seat != seat:
            raise NotYours(f"{character.name} is not your character.")
        return character.id, character.name
    if chosen and seat != NARRATOR:
        raise NotYours("Speak as one of your own characters, or as yourself.")
    if len(chosen) > 80:
        raise Malformed("A speaker's name is at most 80 characters long.")
    return "", chosen


def _stood_before_a_roll(part: Part) -> bool:
    """The roll is in this post or, where someone else posted in between, opens its author's next."""
    if part.post.parts.filter(number__gte=part.number, rolled=True).exists():
        return True
    later = Part.objects.filter(thread=part.thread_id, post__author=part.post.author_id, created__gt=part.created)
    following = later.filter(audience="").order_by("created").first()
    return bool(following and following.rolled and not following.text and not following.edited)


def edit_part(part: Part, member: Member, typed: str) -> None:
    text = tidy(typed)
    html = render(text)
    if part.post.author_id != member.pk:
        raise NotYours("Only its author can edit a post.")
    if part.audience:
        raise NotYours("That post holds only secret moves, and has no prose to edit.")
    with locked(member.campaign_id) as campaign:
        part.refresh_from_db()
        if text == part.text:
            return
        now, after_roll = timezone.now(), _stood_before_a_roll(part)
        Revision.objects.create(part=part, text=part.text, html=part.html, replaced=now)
        part.text, part.html, part.edited = text, html, now
        part.changed_after_roll |= after_roll
        part.save()
        edited = PostEdited(member.seat, part.post_id, part.number, part.digest, after_roll)
        take_turn(campaign, member, Request(member.seat, prose=edited), post=part.post_id)
