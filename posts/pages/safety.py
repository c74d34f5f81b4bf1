"""Raising the X-card, and reporting a post."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from posts import moderation, safety
from posts.forms.settings import ReportForm
from posts.lookups import find_part, find_thread
from posts.pages.showing import campaign_page
from posts.pages.threads import address
from posts.reading import html_of
from rules.core.refusal import Refusal


@require_POST
def x_card(request: HttpRequest, thread_id: str) -> HttpResponse:
    viewer, thread = find_thread(request, thread_id)
    try:
        safety.raise_x_card(viewer, thread)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    # Not back to the thread, where being the first to have read the card would leave a mark.
    return campaign_page(request, viewer, "posts/x_card.html", {})


@login_required
def report(request: HttpRequest, post_id: str) -> HttpResponse:
    viewer, part = find_part(request, post_id, 0)
    form = ReportForm(request.POST or None)
    if form.is_valid():
        moderation.report(viewer, part.post, form.instance)
        messages.success(request, "The admins have your report.")
        return redirect(address(part.post))
    return campaign_page(
        request, viewer, "posts/report.html", {"form": form, "post": part.post, "html": html_of(part, viewer.seat)}
    )
