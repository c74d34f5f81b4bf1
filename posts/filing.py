"""Turn what happened into threads and posts, inside the turn's own transaction."""

from dataclasses import dataclass
from typing import Any

from campaigns.audiences import packed
from campaigns.turns import Taken
from posts.models import Part, Post, Thread
from rules.common.issues import IssueEnding, IssueStarted
from rules.common.scenes import SceneOpened
from rules.common.seats import CampaignStarted
from rules.core.events import Record


@dataclass
class Writing:
    """A person's turn, not yet saved. `post` is saved already if the turn continues it."""

    thread: str
    post: Post
    part: Part


def file_turn(taken: Taken, **kwargs: Any) -> None:
    for record in taken.records:
        _make_thread(taken, record)
    writing: Writing | None = taken.attachment
    threads = taken.campaign.threads
    if writing:
        home = threads.get(id=writing.thread)
    elif any(isinstance(record.event, IssueStarted) for record in taken.records):
        home = threads.get(kind=Thread.Kind.LETTERS, issue=taken.records[0].issue)
    else:
        home = threads.get(kind=Thread.Kind.TABLE)

    by_scene: dict[str, list[Record]] = {home.scene: []}
    for record in taken.records:
        by_scene.setdefault(record.scene or home.scene, []).append(record)
    shown = {scene: records for scene, records in by_scene.items() if any(not r.card.quiet for r in records)}
    # A wordless turn goes where its events went, as when a Scene is opened from the desk.
    own = home.scene if (writing and writing.part.text) or home.scene in shown else next(iter(shown), home.scene)
    for scene, records in by_scene.items():
        if scene in shown or (writing and scene == own):
            thread = home if scene == home.scene else threads.get(scene=scene)
            _file(taken, thread, records, writing if scene == own else None)


def _make_thread(taken: Taken, record: Record) -> None:
    match record.event:
        case CampaignStarted():
            kind, scene, title = Thread.Kind.TABLE, "", "Around the table"
        case SceneOpened(id=scene, title=title):
            kind = Thread.Kind.SCENE
        case IssueEnding(number=number, word=word):
            kind, scene, title = Thread.Kind.LETTERS, "", f"{word} #{number}: {taken.campaign.game.letters_word}"
        case _:
            return
    taken.campaign.threads.create(kind=kind, scene=scene, title=title, issue=record.issue, created=taken.at)


def _file(taken: Taken, thread: Thread, records: list[Record], writing: Writing | None) -> None:
    post, part = (writing.post, writing.part) if writing else (Post(), Part())
    audiences = [record.audience for record in records if not record.card.quiet]
    if not part.text and None not in audiences:
        # With nothing to show the table, it is for those who can see its cards, and for its author.
        seats = {seat for audience in audiences for seat in audience or ()}
        part.audience = packed(sorted(seats | ({taken.member.seat} if writing and taken.member else set())))
    if post._state.adding:
        post.thread, post.created, post.public = thread, taken.at, not part.audience
        if post.public:
            thread.length += 1
            thread.save(update_fields=["length"])
        post.position = max(1, thread.length)
        post.save(force_insert=True)
    part.post, part.thread_id, part.created = post, post.thread_id, taken.at
    part.seqs = [record.seq for record in records]
    part.rolled = any(record.draw and record.audience is None for record in records)
    part.save(force_insert=True)
