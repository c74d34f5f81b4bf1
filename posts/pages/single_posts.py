"""One post: its permanent link, and editing it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.audiences import Viewer, viewer_of
from posts.models import Part
from posts.pages.sending import page_with_moves
from posts.pages.threads import address
from posts.reading import visible_parts
from posts.writing import edit_part


def find_part(request: HttpRequest, post_id: str, number: int) -> tuple[Viewer, Part]:
    parts = Part.objects.select_related("post", "thread__campaign").filter(post=post_id, number=min(number, 9999))
    if part := parts.first():
        viewer = viewer_of(part.thread.campaign, request.user)
        if visible_parts(viewer).filter(pk=part.pk).exists():
            return viewer, part
    raise Http404


def permalink(request: HttpRequest, post_id: str) -> HttpResponse:
    return redirect(address(find_part(request, post_id, 0)[1].post))


def part(request: HttpRequest, post_id: str, number: int) -> HttpResponse:
    """Its earlier wordings for anyone who can read it, and a form for its author."""
    viewer, part = find_part(request, post_id, number)

    def act() -> str:
        edit_part(part, viewer.seated(), request.POST.get("text", ""))
        return address(part.post)

    mine = viewer.member is not None and part.post.author_id == viewer.member.pk
    context = {"part": part, "mine": mine, "revisions": part.revisions.order_by("-replaced")}
    return page_with_moves(request, viewer, "posts/part.html", lambda: context, act)
