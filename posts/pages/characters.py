"""The character builder, and a character's own page."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import projections
from campaigns.audiences import Viewer, find_viewer
from posts import limits
from posts.chairs import chair_of
from posts.forms.panels import moves_panel
from posts.pages.sending import confirm, page_with_moves, send, table_thread, typed_into
from posts.pages.sheets import sheets
from posts.pages.showing import campaign_page
from posts.pictures import add_picture, portraits
from posts.tracing import moments, seq_at, trace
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
        shown = {"portrait": portraits(viewer).get(character_id), "moments": moments(viewer, sheet.character)}
        return shown | {"sheet": sheet, "panel": panel, "tab": "story"}

    def act() -> str:
        if "portrait" in request.POST:
            limits.spend(request, "uploads")
            add_picture(viewer, request.FILES.get("picture"), character_id)
            return request.path
        confirm(request, viewer, send(request, viewer, table_thread(viewer)))
        return request.path

    return page_with_moves(request, viewer, "posts/character.html", context, act)


def _as_it_was(request: HttpRequest, viewer: Viewer, now: AnyTable, id: str) -> HttpResponse:
    campaign = viewer.campaign
    context: dict[str, Any] = {"tab": "story", "moments": moments(viewer, now.characters[id])}
    try:
        at, against = seq_at(viewer, request.GET["at"]), seq_at(viewer, request.GET.get("against") or str(campaign.seq))
        then, later = projections.replay(campaign, at), projections.replay(campaign, against)
        if id not in then.characters:
            raise Refusal(f"{now.name(id)} had not been made by then. Choose a later time.")
        compared = changes(readings(campaign.game, then, id), readings(campaign.game, later, id))
        context |= {"at": at, "against": against, "compared": compared}
        chosen = f"event {at}" if request.GET["at"].strip() == str(at) else "the post that you chose"
        context["moments"] = dict(sorted(({against: f"event {against}", at: chosen} | context["moments"]).items()))
    except Refusal as refusal:
        then, context["refusal"] = now, refusal
    context["sheet"] = sheets(chair_of(viewer, then), [then.characters[id]])[0]
    return campaign_page(request, viewer, "posts/character.html", context, 400 if "refusal" in context else 200)


def history(request: HttpRequest, campaign_id: str, character_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    if (character := projections.load(viewer.campaign).characters.get(character_id)) is None:
        raise Http404
    found, wanted = trace(viewer, character_id), [name.casefold() for name in request.GET.getlist("of")]
    chosen = [
        each for each in found if any(name in each.label.casefold() or each.label.casefold() in name for name in wanted)
    ]
    # Most values never change, and a box for each would bury those that did.
    changed, same = ([each for each in chosen or found if (len(each.steps) > 1) is moved] for moved in (True, False))
    context = {"character": character, "traces": changed, "same": same, "narrowed": bool(chosen), "tab": "story"}
    return campaign_page(request, viewer, "posts/history.html", context)
