"""What every page with moves on it does with a sent form."""

import secrets
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.dateparse import parse_datetime

from campaigns import projections
from campaigns.audiences import Viewer, find_viewer
from campaigns.chain import read_body
from campaigns.models import Campaign
from campaigns.turns import Result
from posts import limits
from posts.chairs import chair_of
from posts.forms.offers import sent_move, weigh_form
from posts.models import Thread
from posts.pages.showing import campaign_page
from posts.reading import read_card
from posts.statuses import status_of
from posts.writing import Draft, post_turn
from rules.core.refusal import Refusal


def named_thread(request: HttpRequest, viewer: Viewer) -> Thread:
    """The thread that a form names, or else the table's own."""
    named = viewer.campaign.threads.filter(viewer.audible, id=request.POST.get("thread", "").replace("\x00", ""))
    return named.first() or table_thread(viewer)


def moment(typed: str) -> datetime | None:
    try:
        read = parse_datetime(typed)
    except ValueError:
        return None
    return read if read and read.tzinfo and read.year in range(1970, 9000) else None


def table_thread(viewer: Viewer) -> Thread:
    return viewer.campaign.threads.get(kind=Thread.Kind.TABLE)


def typed_into(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def send(request: HttpRequest, viewer: Viewer, thread: Thread) -> Result:
    """Post the turn that the form holds."""
    typed, member = request.POST, viewer.seated()
    limits.spend(request, "turns")
    moves = [sent_move(viewer.campaign.game, typed, prefix)] if (prefix := typed.get("do")) else []
    draft = Draft(
        typed.get("text", ""),
        moves,
        speaker=typed.get("speaker"),
        seat=typed.get("seat", ""),
        cue="cue" in typed,
        continues=typed.get("continues", ""),
        seen=moment(typed.get("seen", "")),
    )
    return post_turn(thread, member, draft, typed.get("key", ""))


def thread_opened(request: HttpRequest, campaign: Campaign, result: Result) -> Thread | None:
    """A Scene or letters page that this turn began, which is where its maker wants to be next."""
    # Looked up afresh, since the turn may have let them into a private Scene.
    viewer = find_viewer(campaign.id, request.user)
    at = read_body(campaign.events.get(seq=result.last_seq).body).at
    return campaign.threads.filter(viewer.audible, created=at).first()


def confirm(request: HttpRequest, viewer: Viewer, result: Result) -> None:
    """Away from the thread, say what the turn brought about."""
    entries = viewer.entries().filter(seq__range=(result.first_seq, result.last_seq)).order_by("seq")
    told = [card.text for entry in entries if not (card := read_card(entry.card)).quiet]
    messages.success(request, " ".join(told[:3] + ["…"] * (len(told) > 3)) or "Done.")


def page_with_moves(
    request: HttpRequest,
    viewer: Viewer,
    template: str,
    context: Callable[[], dict[str, Any]],
    act: Callable[[], str],
) -> HttpResponse:
    """On a POST, `act` and go to the address it gives. If it is refused, show the page with all that was typed."""
    refusal = None
    if request.method == "POST" and not {"weigh", "preview", "attach"} & set(request.POST):
        try:
            return redirect(act())
        except Refusal as refused:
            refusal = refused
    shared = {"refusal": refusal, "key": secrets.token_hex(12), "typed": typed_into(request)}
    return campaign_page(request, viewer, template, shared | context(), status_of(refusal) if refusal else 200)


def weigh(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """The live lines under a form: its budget, cost or odds."""
    viewer, typed = find_viewer(campaign_id, request.user), request.POST
    thread = named_thread(request, viewer)
    try:
        chair = chair_of(viewer, projections.load(viewer.campaign), thread, typed.get("seat") or viewer.seated().seat)
        lines = weigh_form(chair, typed, typed.get("weigh", ""))
    except Refusal as refusal:
        lines = [str(refusal)]
    return render(request, "posts/_lines.html", {"lines": lines})
