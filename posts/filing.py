"""Turn what happened into threads and posts, inside the turn's own transaction."""

from dataclasses import dataclass
from typing import Any

from campaigns.audiences import packed
from campaigns.turns import Taken
from posts.models import Part, Post, Thread
from posts.notices.outbox import notice_mentions
from posts.search import index
from rules.common.issues import IssueEnding, IssueStarted
from rules.common.scenes import SceneOpened
from rules.common.seats import CampaignStarted
from rules.core.events import Record
from rules.core.state import NARRATOR, AnyTable


@dataclass
class Writing:
    """A person's turn, not yet saved. `post` is saved already if the turn continues it."""

    thread: Thread
    post: Post
    part: Part
    audience: list[str] | None  # The thread's, when the turn began.


def file_turn(taken: Taken, **kwargs: Any) -> None:
    for record in taken.records:
        _make_thread(taken, record)
    writing: Writing | None = taken.attachment
    threads = taken.campaign.threads
    if writing:
        home = writing.thread
    elif any(isinstance(record.event, IssueStarted) for record in taken.records):
        home = threads.get(kind=Thread.Kind.LETTERS, issue=taken.records[0].issue)
    else:
        home = threads.get(kind=Thread.Kind.TABLE)

    by_scene: dict[str, list[Record]] = {home.scene: []}
    for record in taken.records:
        # What concerns the whole table is not filed where only some can read it.
        everyones = home.scene in taken.table.veiled and record.audience is None
        by_scene.setdefault(record.scene or ("" if everyones else home.scene), []).append(record)
    shown = {scene: records for scene, records in by_scene.items() if any(not r.card.quiet for r in records)}
    # A wordless turn goes where its events went, as when a Scene is opened from the desk.
    own = home.scene if (writing and writing.part.text) or home.scene in shown else next(iter(shown), home.scene)
    if writing and own != home.scene:
        # Nothing of the thread that it was sent from may go with it: not its post, nor the name spoken under.
        writing.post.speaker = writing.post.character = ""
        writing = writing if writing.post._state.adding else None
    for scene, records in by_scene.items():
        if scene in shown or (writing and scene == own):
            place = {"scene": scene} if scene else {"kind": Thread.Kind.TABLE}
            thread, mine = home if scene == home.scene else threads.get(**place), writing if scene == own else None
            shared = thread_audience(taken.table, thread)
            if mine and mine.part.text and mine.audience != shared:
                # The turn changed a private Scene's readers. Its words are for those it was written to.
                _file(taken, thread, [r for r in records if r.audience != shared], mine, mine.audience)
                records, mine = [r for r in records if r.audience == shared], None
            if records or mine:
                _file(taken, thread, records, mine, shared)


def _make_thread(taken: Taken, record: Record) -> None:
    thread = Thread(campaign=taken.campaign, issue=record.issue, created=taken.at)
    match record.event:
        case CampaignStarted(narrated=narrated):
            if narrated:
                notebook = {
                    "kind": Thread.Kind.NOTEBOOK,
                    "title": "The Narrator’s notebook",
                    "audience": packed([NARRATOR]),
                }
                taken.campaign.threads.create(issue=1, created=taken.at, **notebook)
            thread.kind, thread.title = Thread.Kind.TABLE, "Around the table"
        case SceneOpened(id=scene, title=title):
            thread.kind, thread.scene, thread.title = Thread.Kind.SCENE, scene, title
            thread.audience = packed([scene] if record.audience else None)
        case IssueEnding(number=number, word=word):
            thread.kind, thread.title = Thread.Kind.LETTERS, f"{word} #{number}: {taken.campaign.game.letters_word}"
        case _:
            return
    thread.save(force_insert=True)


def thread_audience(table: AnyTable, thread: Thread) -> list[str] | None:
    """Who reads what is posted here now."""
    return [NARRATOR] if thread.kind == Thread.Kind.NOTEBOOK else table.audience(thread.scene)


def _file(
    taken: Taken, thread: Thread, records: list[Record], writing: Writing | None, shared: list[str] | None
) -> None:
    post, part = (writing.post, writing.part) if writing else (Post(), Part())
    audiences = [record.audience for record in records if not record.card.quiet]
    # A private Scene's readers may have changed within the turn: any of its chapters counts as the whole Scene.
    open_to_all = bool(part.html) or any(a is None or a[0].startswith(f"{thread.scene}.") for a in audiences)
    if open_to_all:
        part.audience = packed(shared)
    else:
        # With nothing to show the table, it is for those who can see its secrets, and for its author.
        seats = {seat for audience in audiences for seat in audience or ()} | set(part.secret_html)
        part.audience = packed(sorted(seats | ({taken.member.seat} if writing and taken.member else set())))
    if post._state.adding:
        post.thread, post.created, post.public = thread, taken.at, open_to_all
        if open_to_all:
            thread.length += 1
            thread.save(update_fields=["length"])
        post.position = max(1, thread.length)
        post.save(force_insert=True)
    elif not open_to_all:
        part.number = Part.FIRST_SECRET + post.parts.count()
    part.post, part.thread_id, part.created = post, post.thread_id, taken.at
    part.seqs = [record.seq for record in records]
    part.rolled = any(record.draw and packed(record.audience) == part.audience for record in records)
    part.rolled_in_secret = not part.rolled and any(record.draw for record in records)
    part.save(force_insert=True)
    index(part, taken.campaign.id, new=True)
    notice_mentions(taken, thread, part)
