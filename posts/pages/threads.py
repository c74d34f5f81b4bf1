"""A thread: its posts, the composer under them, and the sheets beside them."""

from datetime import datetime
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.dateparse import parse_datetime
from django.views.decorators.http import require_POST, require_safe

from campaigns import projections
from campaigns.audiences import Viewer
from posts import reading
from posts.chairs import chair_of
from posts.forms.panels import decision_panels, moves_panel
from posts.models import Part, Post, Thread
from posts.pages.sending import find_thread, page_with_moves, send, typed_into
from posts.pages.sheets import sheets, waiting_list
from posts.prose.rendering import render as render_prose
from posts.prose.rendering import tidy
from posts.writing import usual_voice
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyChair
from rules.offers import decisions_here


def address(post: Post, seat: str = "") -> str:
    acting = f"&seat={seat}" if seat else ""
    return f"{reverse('thread', args=[post.thread_id])}?page={reading.page_of(post.position)}{acting}#post-{post.id}"


def _chair(request: HttpRequest, viewer: Viewer, table: AnyTable, thread: Thread) -> AnyChair:
    seat = (request.POST or request.GET).get("seat", "")
    return chair_of(viewer, table, thread, seat if viewer.narrates and seat in table.seats else "")


def _play(request: HttpRequest, viewer: Viewer, thread: Thread) -> dict[str, Any]:
    """What changes as play goes on: whom the thread waits for, the viewer's decisions, the boards and sheets."""
    table = projections.load(viewer.campaign)
    chair, own = _chair(request, viewer, table, thread), chair_of(viewer, table, thread)
    waits = waiting_list(viewer.campaign, table, thread.scene)
    cast = chair.cast() if chair.scene_id else [c for c in table.heroes() if c.seat == chair.seat]
    return {
        "thread": thread,
        "table": table,
        "chair": chair,
        "acting": table.name(chair.seat) if chair.seat != own.seat else "",
        "waits": [wait for wait in waits if wait.scene == thread.scene or wait.seat == chair.seat],
        "decisions": decision_panels(chair, decisions_here(chair), waits, typed_into(request)),
        "boards": chair.game.boards(own),
        "sheets": sheets(own, cast),
        "pressing": thread.kind == Thread.Kind.LETTERS and table.phase == "ending" and table.issue == thread.issue,
    }


def _more(request: HttpRequest, viewer: Viewer, chair: AnyChair) -> Any:
    return moves_panel(viewer, chair, typed_into(request), lambda kind: kind.shelf == "rare")


def _composer(
    request: HttpRequest, viewer: Viewer, thread: Thread, chair: AnyChair, last: reading.ShownPost | None
) -> Any:
    typed = typed_into(request)
    context: dict[str, Any] = {
        "common": moves_panel(viewer, chair, typed, lambda kind: kind.shelf == "common"),
        "more": _more(request, viewer, chair) if typed or "more" in request.GET else None,
        "voices": chair.mine(),
        "voice": typed.get("speaker", "") if typed else usual_voice(chair.table, thread, chair.seat),
    }
    if last and viewer.member and (last.post.author_id, last.post.seat) == (viewer.member.pk, chair.seat):
        # Declaring, rolling and narrating the result are one post; two pieces of plain prose are two.
        usual = "continues" in typed if typed else bool(last.parts[-1].entries) or not last.parts[-1].part.html
        context |= {"continues": last.post.id, "continuing": usual}
        if usual and not typed:
            context["voice"] = last.post.speaker if chair.narrates else last.post.character
    if typed and "preview" in typed:
        context["preview"] = _preview(typed.get("text", ""))
    return context


def thread(request: HttpRequest, thread_id: str) -> HttpResponse:
    if request.method == "POST" and not request.user.is_authenticated:
        return render(request, "posts/signed_out.html", {"text": request.POST.get("text", "")}, status=401)
    viewer, thread = find_thread(request, thread_id)
    until = reading.read_until(viewer.member, thread) if viewer.member else None
    asked, pages = request.GET.get("page", "1"), reading.page_of(thread.length)
    if asked == "unread" and until and (unread := reading.first_unread(viewer, thread, until)):
        return redirect(address(unread.post))
    page = (
        min(max(int(asked), 1), pages) if asked.isdecimal() and len(asked) < 9 and request.method != "POST" else pages
    )

    def context() -> dict[str, Any]:
        shown = _play(request, viewer, thread)
        posts = reading.show(viewer, reading.on_page(thread, page), until)
        if until:
            reading.mark_read(viewer, thread, posts, until)
        if viewer.member and page == pages:
            last = next((post for post in reversed(posts) if post.post.public), None)
            shown |= _composer(request, viewer, thread, shown["chair"], last)
        numbers = sorted({1, pages, *range(max(1, page - 2), min(pages, page + 2) + 1)})
        return shown | {
            "posts": posts,
            "page": page,
            "pages": pages,
            "numbers": numbers,
            "since": _latest(posts, thread.created),
        }

    def act() -> str:
        post = Post.objects.get(id=send(request, viewer, thread))
        return address(post, post.seat if post.proxy else "")

    return page_with_moves(request, viewer, "posts/thread.html", context, act)


def _latest(posts: list[reading.ShownPost], otherwise: datetime) -> str:
    return max((shown.part.created for post in posts for shown in post.parts), default=otherwise).isoformat()


@require_safe
def more_moves(request: HttpRequest, thread_id: str) -> HttpResponse:
    viewer, thread = find_thread(request, thread_id)
    chair = _chair(request, viewer, projections.load(viewer.campaign), thread)
    return render(request, "posts/_panel.html", {"panel": _more(request, viewer, chair), "campaign": viewer.campaign})


@require_safe
def news(request: HttpRequest, thread_id: str) -> HttpResponse:
    """The poll. With no news it costs one query beyond signing in, and answers the same to anyone at all."""
    try:
        since = parse_datetime(request.GET.get("since", ""))
    except ValueError:
        since = None
    if since is None or since.tzinfo is None:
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
    if viewer.member:
        reading.mark_read(viewer, thread, posts, reading.read_until(viewer.member, thread))
    context = {
        "viewer": viewer,
        "campaign": viewer.campaign,
        "posts": posts,
        "before": since,
        "since": _latest(posts, since),
    }
    return render(request, "posts/_news.html", context | _play(request, viewer, thread))


def _preview(text: str) -> dict[str, str]:
    try:
        return {"html": render_prose(tidy(text))}
    except Refusal as refusal:
        return {"error": str(refusal)}


@require_POST
def preview(request: HttpRequest, thread_id: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect_to_login(reverse("thread", args=[thread_id]))
    find_thread(request, thread_id)
    return render(request, "posts/_preview.html", {"preview": _preview(request.POST.get("text", ""))})
