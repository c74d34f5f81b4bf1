"""A thread: its posts, the sheets beside them, and the poll that brings its news."""

from datetime import datetime
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import projections
from campaigns.audiences import Viewer
from posts import reading, unread
from posts.chairs import chair_of
from posts.forms.panels import decision_panels
from posts.lookups import find_thread
from posts.models import NEVER, Part, Post, Thread
from posts.pages.composer import about_posts, acting_chair, composer
from posts.pages.sending import moment, page_with_moves, send, thread_opened, typed_into
from posts.pages.sheets import sheets, waiting_list
from posts.pages.showing import campaign_page
from posts.pictures import portraits
from posts.prose.rendering import LONGEST
from posts.writing import may_post
from rules.common.scenes import SceneOpened
from rules.core.refusal import Refusal
from rules.core.state import STAND_IN
from rules.offers import decisions_here


def address(post: Post, seat: str = "") -> str:
    acting = f"&seat={seat}" if seat else ""
    return f"{reverse('thread', args=[post.thread_id])}?page={reading.page_of(post.position)}{acting}#post-{post.id}"


def _play(request: HttpRequest, viewer: Viewer, thread: Thread) -> dict[str, Any]:
    """What changes as play goes on: whom the thread waits for, the viewer's decisions, the boards and sheets."""
    table = projections.load(viewer.campaign)
    chair = acting_chair(request, viewer, table, thread)
    # Acting for a player shows none of their secrets. The stand-in has none from the Narrator.
    own = chair if chair.seat == STAND_IN else chair_of(viewer, table, thread)
    waits = waiting_list(viewer, table, thread.scene) if thread.takes_moves else []
    decisions = decisions_here(chair) if thread.takes_moves else []
    cast = own.cast() if own.scene_id else [c for c in table.heroes() if c.seat == chair.seat]
    return {
        "thread": thread,
        "table": table,
        "chair": chair,
        "acting": table.name(chair.seat) if viewer.seat and chair.seat != viewer.seat else "",
        "standing_in": chair.seat == STAND_IN,
        "stand_ins": [c.name for c in cast if c.seat == STAND_IN] if viewer.narrates else [],
        "may_post": bool(viewer.seat and may_post(table, thread, viewer.seated(), chair.seat) and not table.archived),
        "marks": viewer.narrates and any(map(about_posts, chair.game.moves)),
        "halted": table.halted(own.scene_id),
        "private": thread.scene in table.veiled,
        "waits": [wait for wait in waits if wait.scene == thread.scene or wait.seat == chair.seat],
        "elsewhere": [] if chair.scene_id else viewer.campaign.waits.filter(seat=viewer.seat).exclude(scene=""),
        "decisions": decision_panels(chair, decisions, waits, typed_into(request)),
        "boards": chair.game.boards(own),
        "sheets": sheets(own, cast),
        "portraits": portraits(viewer),
        "pressing": thread.kind == Thread.Kind.LETTERS and table.phase == "ending" and table.issue == thread.issue,
    }


def _signed_out(request: HttpRequest, thread_id: str) -> HttpResponse:
    # Signing in keeps the session's contents, so the composer finds the words again.
    request.session[f"unsent {thread_id}"] = (text := request.POST.get("text", ""))[: 4 * LONGEST]
    return render(request, "posts/signed_out.html", {"text": text}, status=401)


def thread(request: HttpRequest, thread_id: str) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return _signed_out(request, thread_id)
    viewer, thread = find_thread(request, thread_id)
    mark = unread.bookmark(viewer, thread)
    until = mark.until if mark else None
    asked, pages, story = request.GET.get("page", "1"), reading.page_of(thread.length), "story" in request.GET
    if asked == "unread" and until and (first := unread.first_unread(viewer, thread, until)):
        return redirect(address(first.post))
    numbered = asked.isdecimal() and len(asked) < 9 and request.method != "POST"
    page = min(max(int(asked), 1), pages) if numbered else pages

    def context() -> dict[str, Any]:
        shown = _play(request, viewer, thread)
        posts = reading.show(viewer, reading.on_page(thread, page), until, source=story)
        numbers = sorted({1, pages, *range(max(1, page - 2), min(pages, page + 2) + 1)})
        shown |= {
            "page": page,
            "pages": pages,
            "numbers": numbers,
            "since": _latest(posts, thread.created),
            "story": story,
        }
        if story:
            return shown | {"posts": reading.story_only(viewer, thread, posts)}
        if until and until > NEVER and any(part.new for post in posts for part in post.parts):
            shown["missed"], shown["changes"] = unread.changes_since(viewer, thread, until)
        if until:
            unread.mark_read(viewer, thread, posts, until)
        if shown["may_post"] and page == pages:
            last = next((post for post in reversed(posts) if post.post.public), None)
            shown |= composer(request, viewer, thread, shown["chair"], last, mark.draft if mark else "")
        return shown | {"posts": posts}

    def act() -> str:
        if request.FILES:
            raise Refusal("Your picture is now in the text. Look it over, then send your post again.")
        post = Post.objects.get(id=(result := send(request, viewer, thread)).post)
        # Where the rules open the next Scene by themselves, the mover has yet to see how this one ended.
        theirs = viewer.campaign.entries.filter(seq__range=(result.first_seq, result.last_seq)).exclude(via="rules")
        opened = request.POST.get("do") and theirs.filter(type=SceneOpened.type).exists()
        if opened and (made := thread_opened(request, viewer.campaign, result)):
            return made.get_absolute_url()
        return address(post, _seat_after(viewer, thread, post))

    return page_with_moves(request, viewer, "posts/thread.html", context, act)


def _seat_after(viewer: Viewer, thread: Thread, post: Post) -> str:
    """A Narrator goes on acting for a player. In a try-out, the page changes sides whenever the stand-in is asked."""
    trying_out = viewer.narrates and viewer.campaign.try_out
    if trying_out and viewer.campaign.waits.filter(seat=STAND_IN, scene__in=[thread.scene, ""]).exists():
        return STAND_IN
    return post.seat if post.proxy and post.seat != STAND_IN else ""


def _latest(posts: list[reading.ShownPost], otherwise: datetime) -> str:
    return max((shown.part.created for post in posts for shown in post.parts), default=otherwise).isoformat()


@require_safe
def news(request: HttpRequest, thread_id: str) -> HttpResponse:
    """The poll. With no news it costs one query beyond signing in, and answers the same to anyone at all."""
    if (since := moment(request.GET.get("since", ""))) is None:
        return HttpResponse("“since” must be a time with its zone.", status=400, content_type="text/plain")
    if not Part.objects.filter(thread=thread_id, created__gt=since).exists():
        return HttpResponse(status=204)
    try:
        viewer, thread = find_thread(request, thread_id)
    except Http404:
        return HttpResponse(status=204)
    fresh = reading.visible_parts(viewer).filter(thread=thread, created__gt=since).order_by("created")
    if not (ids := list(fresh.values_list("post", flat=True)[: reading.PAGE])):
        return HttpResponse(status=204)
    posts = reading.show(viewer, Q(post__in=ids), since)
    if mark := unread.bookmark(viewer, thread):
        unread.mark_read(viewer, thread, posts, mark.until)
    context = {"posts": posts, "before": since, "since": _latest(posts, since)}
    return campaign_page(request, viewer, "posts/_news.html", context | _play(request, viewer, thread))
