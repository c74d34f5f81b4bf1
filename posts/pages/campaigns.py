"""A campaign's front page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import projections
from campaigns.audiences import find_viewer
from posts import hosting
from posts.chairs import chair_of
from posts.pages.sending import table_thread
from posts.pages.sheets import waiting_list
from posts.pages.showing import campaign_page
from posts.pictures import portraits
from posts.unread import unread_threads
from rules.core.refusal import Refusal
from rules.core.state import STAND_IN


def overview(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    campaign, table = viewer.campaign, projections.load(viewer.campaign)
    chair = chair_of(viewer, table)
    threads = list(campaign.threads.filter(viewer.audible).order_by("-issue", "-created"))
    waits = waiting_list(viewer, table)
    for thread in threads:
        awaited = [wait.who for wait in waits if wait.scene == thread.scene]  # type: ignore[attr-defined]
        thread.awaited = list(dict.fromkeys(awaited)) if thread.kind in ("scene", "table") else []  # type: ignore[attr-defined]
    current = [t for t in threads if t.scene in table.scenes] + [t for t in threads if t.kind == "table"]
    pinned = [thread for thread in reversed(threads) if not thread.takes_moves]
    characters = [c for c in table.characters.values() if c.status != "retired"]
    context = {
        "table": table,
        "tab": "story",
        "current": current,
        "past": [thread for thread in threads if thread not in current + pinned],
        "pinned": pinned,
        "portraits": portraits(viewer),
        "boundaries": campaign.boundaries.order_by("kind", "text"),
        "applications": campaign.applications.filter(status="open").count() if viewer.hosts else 0,
        "unread": unread_threads([viewer.member]) if viewer.member else [],
        "waits": [wait for wait in waits if viewer.answers_for(wait.seat)],
        "heroes": [(c, table.name(c.seat)) for c in characters if not c.is_antagonist],
        "antagonists": [c for c in characters if c.is_antagonist],
        "own": [c for c in characters if c.seat == viewer.seat],
        "home": current[-1],
        "started": any(thread.kind == "scene" for thread in threads),
        "boards": campaign.game.boards(chair),
        "invite": request.build_absolute_uri(reverse("join", args=[campaign.invite])) if viewer.hosts else "",
    }
    return campaign_page(request, viewer, "posts/campaign.html", context)


@login_required
def decision(request: HttpRequest, campaign_id: str, place: str) -> HttpResponse:
    """Where a notice leads: straight to the place where its decision is answered."""
    viewer = find_viewer(campaign_id, request.user)
    acting = f"&seat={STAND_IN}" if request.GET.get("seat") == STAND_IN else ""
    if place == "table" and viewer.narrates and not acting:
        return redirect("desk", campaign_id)
    thread = viewer.campaign.threads.filter(viewer.audible, scene=place).first() or table_thread(viewer)
    return redirect(f"{thread.get_absolute_url()}?page=last{acting}#turn")


@require_POST
def pin(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    try:
        return redirect(hosting.pin_page(viewer, request.POST.get("title", "")))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(viewer.campaign)
