"""Starting and joining a campaign, and its front page."""

from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns import membership, projections
from campaigns.accounts import note_invitation
from campaigns.audiences import find_viewer
from campaigns.models import GALLERY, Campaign, User
from posts import hosting
from posts.chairs import chair_of
from posts.forms.answers import read_fields
from posts.forms.inputs import Builder
from posts.forms.settings import NewCampaignForm
from posts.pages.sending import table_thread, typed_into
from posts.pages.sheets import waiting_list
from posts.pictures import portraits
from posts.reading import unread_threads
from rules.core.game import AnyGame
from rules.core.refusal import Refusal
from rules.registry import GAMES


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def _option_inputs(request: HttpRequest, game: AnyGame) -> Any:
    typed = typed_into(request)
    builder = Builder(game.option_fields(), True, typed if typed and f"{game.key}-options" in typed else None)
    return builder.inputs(game.options_type, msgspec.to_builtins(game.options_type()), game.key)


@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(typed_into(request), initial={"game": request.GET.get("game", next(iter(GAMES)))})
    if form.is_valid():
        name, public, game = form.cleaned_data["name"], form.cleaned_data["public"], GAMES[form.cleaned_data["game"]]
        asked = game.option_fields() if f"{game.key}-options" in request.POST else {}
        options = read_fields(game.options_type, asked, request.POST, f"{game.key}-")
        try:
            return redirect(
                membership.start_campaign(signed_in(request), name, game.key, public=public, options=options)
            )
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    games = [(game, _option_inputs(request, game)) for game in GAMES.values()]
    return render(
        request, "posts/new_campaign.html", {"form": form, "games": games}, status=400 if form.errors else 200
    )


def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign, refusal = get_object_or_404(Campaign, invite=invite), None
    note_invitation(request)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            member = membership.join(campaign.id, signed_in(request), watching="watch" in request.POST)
            return redirect(campaign) if member.seat == GALLERY else redirect("builder", campaign.id)
        except Refusal as refused:
            refusal = refused
    elif campaign.members.filter(user=request.user.pk).exclude(seat=GALLERY).exists():
        return redirect(campaign)
    return render(request, "posts/join.html", {"invited": campaign, "refusal": refusal}, status=400 if refusal else 200)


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
        "viewer": viewer,
        "campaign": campaign,
        "table": table,
        "tab": "story",
        "current": current,
        "past": [thread for thread in threads if thread not in current + pinned],
        "pinned": pinned,
        "portraits": portraits(viewer),
        "boundaries": campaign.boundaries.order_by("kind", "text"),
        "applications": campaign.applications.filter(status="open").count() if viewer.hosts else 0,
        "unread": unread_threads([viewer.member]) if viewer.member else [],
        "waits": [wait for wait in waits if wait.seat == viewer.seat],
        "heroes": [(c, table.name(c.seat)) for c in characters if not c.is_antagonist],
        "antagonists": [c for c in characters if c.is_antagonist],
        "has_character": any(c.seat == viewer.seat for c in characters),
        "boards": campaign.game.boards(chair),
        "invite": request.build_absolute_uri(reverse("join", args=[campaign.invite])) if viewer.hosts else "",
    }
    return render(request, "posts/campaign.html", context)


@login_required
def decision(request: HttpRequest, campaign_id: str, place: str) -> HttpResponse:
    """Where a notice leads: straight to the place where its decision is answered."""
    viewer = find_viewer(campaign_id, request.user)
    if place == "table" and viewer.narrates:
        return redirect("desk", campaign_id)
    thread = viewer.campaign.threads.filter(viewer.audible, scene=place).first() or table_thread(viewer)
    return redirect(f"{thread.get_absolute_url()}?page=last#turn")


@require_POST
def pin(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    try:
        return redirect(hosting.pin_page(viewer, request.POST.get("title", "")))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(viewer.campaign)
