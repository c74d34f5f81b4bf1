"""Posting a turn. A post and its events commit together or not at all."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec

from campaigns import projections
from campaigns.audiences import Viewer, packed
from campaigns.chain import digest
from campaigns.locking import locked
from campaigns.models import GALLERY, Campaign, Member
from campaigns.turns import Key, Result, first_result, take_turn
from posts.filing import Writing, thread_audience
from posts.models import Bookmark, Part, Post, Thread
from posts.prose.rendering import tidy
from posts.prose.wording import Company, Wording, word
from rules.common.free_dice import RollInProse
from rules.common.prose import PostWritten
from rules.core.moves import Move
from rules.core.parsing import parse
from rules.core.refusal import Malformed, NotYours, Refusal, Stale
from rules.core.state import NARRATOR, AnyTable
from rules.core.words import listed
from rules.engine import Request

LONGEST_KEY = 200
MOST_PARTS = 50


class Overtaken(Stale):
    """Someone replied while this was being written."""


@dataclass(frozen=True)
class Draft:
    text: str = ""
    moves: Sequence[Move] = ()
    # A character's id; a name typed by the Narrator; "" for oneself; or None for whoever is usual here.
    speaker: str | None = None
    seat: str = ""  # Another's, when the Narrator acts for them.
    cue: bool = True
    continues: str = ""  # The id of one's own post, which is continued if it is still the last.
    seen: datetime | None = None  # The time of the last post that the writer has read.


def wording_of(typed: str, thread: Thread, author: Member, known: dict[str, list[str]] | None = None) -> Wording:
    """The table is loaded only for text that could name someone: most posts need no more than Markdown."""
    text = tidy(typed)
    if "[" not in text and "@" not in text:
        return word(text, Company(author.seat, [], []))
    table = projections.load(thread.campaign)
    people = list(thread.campaign.members.exclude(seat=GALLERY).values_list("name", "seat"))
    characters = [(c.name, c.seat) for c in table.characters.values() if c.status != "retired" and not c.is_antagonist]
    veil = table.veiled.get(thread.scene)
    inside = veil.readers if veil else [NARRATOR] if thread.kind == Thread.Kind.NOTEBOOK else table.seats
    return word(
        text,
        Company(
            author.seat, people + characters, [name for name, _ in people], table.seats.keys() - inside, known or {}
        ),
    )


def may_post(table: AnyTable, thread: Thread, member: Member, seat: str) -> bool:
    veil = table.veiled.get(thread.scene)
    return seat in veil.readers if veil else thread.takes_moves or member.host


def post_turn(thread: Thread, member: Member, draft: Draft, key: str = "") -> Result:
    wording = wording_of(draft.text, thread, member)
    if not wording.text and not draft.moves:
        raise Malformed("There is nothing to post: write something, or choose a move.")
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise Malformed(f"An idempotency key is at most {LONGEST_KEY} printable characters.")
    rolls = [parse({"formula": dice, "seats": seats}, RollInProse, "Dice") for dice, seats in wording.rolls()]
    content = msgspec.json.encode(
        [thread.id, wording.text, draft.moves, draft.seat, draft.cue, tidy(draft.speaker or "")]
    )
    sent = Key(key, digest(content.decode())) if key else None
    with locked(thread.campaign_id) as campaign:
        member.refresh_from_db(fields=["seat", "host"])
        thread.refresh_from_db(fields=["length"])
        if result := first_result(member, sent):
            return result
        table, seat = projections.load(campaign), draft.seat or member.seat
        _check_place(table, thread, member, seat, bool(draft.moves or rolls))
        if draft.seen and wording.text:
            _check_overtaken(campaign, thread, member, draft.seen)
        character, speaker = _voice(table, thread, seat, draft.speaker)
        post = Post(author=member, seat=seat, speaker=speaker, character=character, proxy=seat != member.seat)
        part, shared = Part(**vars(wording)), thread_audience(table, thread)
        last = continuable(thread, member, seat) if draft.continues and not wording.whisper else None
        if last and (last.id, last.speaker) == (draft.continues, speaker):
            parts = last.parts.filter(number__lt=Part.FIRST_SECRET)
            if (count := parts.count()) < MOST_PARTS and not parts.exclude(audience=packed(shared)).exists():
                post, part.number = last, count
        whole, *secrets = (PostWritten(seat, post.id, part.number, p.digest, n) for n, p in enumerate(part.pieces()))
        request = Request(
            seat,
            thread.scene if thread.scene in table.scenes else None,
            [*draft.moves, *rolls],
            whole if wording.text else None,
            prose_for=wording.whisper or shared,
            secrets=list(zip(secrets, part.readers, strict=True)),
            cue=draft.cue and bool(wording.html),
        )
        writing = Writing(thread, post, part, shared)
        result = take_turn(campaign, member, request, table=table, key=sent, post=post.id, attachment=writing)
        if wording.text:
            Bookmark.objects.filter(member=member, thread=thread).update(draft="")
        return result


def _check_place(table: AnyTable, thread: Thread, member: Member, seat: str, has_moves: bool) -> None:
    if not may_post(table, thread, member, seat):
        raise NotYours(
            "Only its cast can post in a private Scene." if thread.scene else "Only the Narrator writes here."
        )
    if has_moves and (not thread.takes_moves or (thread.scene in table.veiled and thread.scene not in table.scenes)):
        raise Refusal("Only prose goes here. Make moves and rolls in an open Scene, or around the table.")


def _check_overtaken(campaign: Campaign, thread: Thread, member: Member, seen: datetime) -> None:
    since = thread.parts.filter(Viewer(campaign, member.user, member).audible, created__gt=seen).exclude(
        post__author=member
    )
    if names := {part.post.author.name for part in since if part.post.author and part.html_for(member.seat)}:
        raise Overtaken(
            f"{listed(sorted(names))} replied while you were writing. Read on above, then send yours again."
        )


def continuable(thread: Thread, member: Member, seat: str) -> Post | None:
    last = thread.posts.filter(public=True).order_by("-position").first()
    return last if last and (last.author_id, last.seat) == (member.pk, seat) and not last.hidden else None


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
