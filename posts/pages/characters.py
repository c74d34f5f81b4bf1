"""The character builder, and a character's own page."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import projections
from campaigns.audiences import Viewer, find_viewer
from posts import limits
from posts.chairs import chair_of
from posts.forms.panels import moves_panel
from posts.pages.sending import page_with_moves, send, table_thread, typed_into
from posts.pages.sheets import sheets
from posts.pictures import add_picture, portraits
from posts.tracing import seq_at, trace
from rules.common.readings import changes, readings
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.offers import weigh


@login_required
def builder(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    if viewer.seat is None:
        raise Http404

    def context() -> dict[str, Any]:
        chair = chair_of(viewer, projections.load(viewer.campaign))
        panel = moves_panel(viewer, chair, typed_into(request), lambda kind: kind.shelf == "builder")
        for form in panel.forms:
            if form.offer.filled and not form.lines:
                form.lines = weigh(chair, form.offer.move)
        return {"panel": panel, "tab": "story"}

    def act() -> str:
        send(request, viewer, table_thread(viewer))
        return viewer.campaign.get_absolute_url()

    return page_with_moves(request, viewer, "posts/builder.html", context, act)


def character(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    table = projections.load(viewer.campaign)
    if character_id not in table.characters:
        raise Http404
    chair = chair_of(viewer, table)
    if "at" in request.GET:
        return _as_it_was(request, viewer, table, character_id)

    def context() -> dict[str, Any]:
        panel = moves_panel(
            viewer,
            chair,
            typed_into(request),
            lambda kind: kind.shelf != "builder" and "character" in kind.__struct_fields__,
            lambda offer: getattr(offer.move, "character", "") == character_id and "character" not in offer.ask,
        )
        (sheet,) = sheets(chair, [table.characters[character_id]])
        return {"sheet": sheet, "panel": panel, "tab": "story", "portrait": portraits(viewer).get(character_id)}

    def act() -> str:
        if "portrait" in request.POST:
            limits.spend(request, "uploads")
            add_picture(viewer, request.FILES.get("picture"), character_id)
            return request.path
        send(request, viewer, thread := table_thread(viewer))
        messages.success(request, f"Done, and recorded in “{thread.title}”.")
        return request.path

    return page_with_moves(request, viewer, "posts/character.html", context, act)


def _as_it_was(request: HttpRequest, viewer: Viewer, now: AnyTable, id: str) -> HttpResponse:
    campaign = viewer.campaign
    context: dict[str, Any] = {"viewer": viewer, "campaign": campaign, "tab": "story"}
    try:
        at, against = seq_at(viewer, request.GET["at"]), seq_at(viewer, request.GET.get("against") or str(campaign.seq))
        then, later = projections.replay(campaign, at), projections.replay(campaign, against)
        if id not in then.characters:
            raise Refusal(f"{now.name(id)} had not been made by then. They first appear at event {id[1:]}.")
        compared = changes(readings(campaign.game, then, id), readings(campaign.game, later, id))
        context |= {"at": at, "against": against, "compared": compared}
    except Refusal as refusal:
        then, context["refusal"] = now, refusal
    context["sheet"] = sheets(chair_of(viewer, then), [then.characters[id]])[0]
    return render(request, "posts/character.html", context, status=400 if "refusal" in context else 200)


def history(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    if (character := projections.load(viewer.campaign).characters.get(character_id)) is None:
        raise Http404
    found, wanted = trace(viewer, character_id), [name.casefold() for name in request.GET.getlist("of")]
    chosen = [
        each for each in found if any(name in each.label.casefold() or each.label.casefold() in name for name in wanted)
    ]
    context = {"viewer": viewer, "campaign": viewer.campaign, "character": character, "traces": chosen or found}
    return render(request, "posts/history.html", context | {"narrowed": bool(chosen), "tab": "story"})
