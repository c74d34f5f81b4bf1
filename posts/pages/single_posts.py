"""One post: its permanent link, and editing it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.audiences import Viewer, viewer_of
from posts import limits, safety
from posts.editing import edit_part, history
from posts.forms.settings import ReportForm
from posts.models import Part
from posts.pages.sending import page_with_moves
from posts.pages.threads import address
from posts.reading import html_of


def find_part(request: HttpRequest, post_id: str, number: int) -> tuple[Viewer, Part]:
    parts = Part.objects.select_related("post", "thread__campaign").filter(post=post_id, number=min(number, 9999))
    if part := parts.first():
        viewer = viewer_of(part.thread.campaign, request.user)
        if viewer.hears(part.audience) and viewer.hears(part.thread.audience):
            return viewer, part
    raise Http404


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


@login_required
def report(request: HttpRequest, post_id: str) -> HttpResponse:
    viewer, part = find_part(request, post_id, 0)
    form = ReportForm(request.POST or None)
    if form.is_valid():
        safety.report(viewer, part.post, form.instance)
        messages.success(request, "The admins have your report.")
        return redirect(address(part.post))
    return render(request, "posts/report.html", {"viewer": viewer, "campaign": viewer.campaign, "form": form})
