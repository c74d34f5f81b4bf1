"""One post: its permanent link, and editing it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from posts import limits
from posts.editing import edit_part, history
from posts.lookups import find_part
from posts.pages.sending import page_with_moves
from posts.pages.threads import address
from posts.reading import html_of


def permalink(request: HttpRequest, post_id: str) -> HttpResponse:
    return redirect(address(find_part(request, post_id, 0)[1].post))


def part(request: HttpRequest, post_id: str, number: int) -> HttpResponse:
    """Its earlier wordings for anyone who can read it, and a form for its author."""
    viewer, part = find_part(request, post_id, number)

    def act() -> str:
        limits.spend(request, "turns")
        edit_part(part, viewer.seated(), request.POST.get("text", ""))
        return address(part.post)

    mine = viewer.member is not None and part.post.author_id == viewer.member.pk
    context = {"part": part, "mine": mine, "html": html_of(part, viewer.seat), "revisions": history(viewer, part)}
    return page_with_moves(request, viewer, "posts/part.html", lambda: context, act)
