"""The composer under a thread: its text, moves, preview, draft, quotes and pictures."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from campaigns import projections
from campaigns.audiences import Viewer
from posts import limits, reading
from posts.chairs import chair_of
from posts.drafts import keep_draft
from posts.forms.offers import offer_form
from posts.forms.panels import Panel, moves_panel
from posts.lookups import find_thread
from posts.models import Thread
from posts.pages.sending import typed_into
from posts.pictures import add_picture
from posts.writing import usual_voice, wording_of
from rules.core.moves import Move
from rules.core.refusal import Refusal
from rules.core.state import AnyTable
from rules.core.turn import AnyChair
from rules.offers import own_moves


def acting_chair(request: HttpRequest, viewer: Viewer, table: AnyTable, thread: Thread) -> AnyChair:
    seat = (request.POST or request.GET).get("seat", "")
    return chair_of(viewer, table, thread, seat if viewer.narrates and seat in table.players() else "")


def _more(request: HttpRequest, viewer: Viewer, chair: AnyChair) -> Panel:
    return moves_panel(viewer, chair, typed_into(request), lambda kind: kind.shelf == "rare")


def _named_post(request: HttpRequest, viewer: Viewer, thread: Thread, name: str) -> reading.ShownPost | None:
    id = request.GET.get(name, "")
    return (
        next(iter(reading.show(viewer, Q(post=id, thread=thread, post__hidden=False))), None) if id.isalnum() else None
    )


def _text(request: HttpRequest, viewer: Viewer, thread: Thread, draft: str) -> dict[str, Any]:
    """What the box holds: what was just sent, or else the draft, with any quote or picture added."""
    if request.method != "POST":
        text = request.session.pop(f"unsent {thread.id}", None) or draft
        if quoted := _named_post(request, viewer, thread, "quote"):
            post = quoted.post
            name = post.speaker or (post.author.name if post.author else "")
            words = "\n\n".join(filter(None, (shown.part.text_for(viewer.seat) for shown in quoted.parts)))
            text = f'{text}\n\n[quote="{name.replace("[", "(").replace("]", ")")}"]{words}[/quote]\n\n'.lstrip()
        return {"text": text}
    text = request.POST.get("text", "")
    if "attach" in request.POST or request.FILES:
        try:
            limits.spend(request, "uploads")
            picture = add_picture(viewer, request.FILES.get("picture"))
            text = f"{text}\n\n![A picture]({picture.get_absolute_url()})".lstrip()
            keep_draft(viewer, thread, text)
        except Refusal as refusal:
            return {"text": text, "refusal": refusal}
    return {
        "text": text,
        "preview": _preview(viewer, thread, text) if {"preview", "attach"} & set(request.POST) else None,
    }


def composer(
    request: HttpRequest, viewer: Viewer, thread: Thread, chair: AnyChair, last: reading.ShownPost | None, draft: str
) -> dict[str, Any]:
    typed = typed_into(request)
    context = _text(request, viewer, thread, draft) | {
        "primer": chair.game.how_to_narrate if chair.narrates else chair.game.how_to_play,
        "voices": chair.mine(),
        "offstage": chair.scene_id and not chair.narrates and not chair.mine_present(),
        "voice": typed.get("speaker", "") if typed else usual_voice(chair.table, thread, chair.seat),
    }
    if thread.takes_moves:
        context["common"] = moves_panel(viewer, chair, typed, lambda kind: kind.shelf == "common")
        context["more"] = _more(request, viewer, chair) if typed or "more" in request.GET else None
    if about := _named_post(request, viewer, thread, "about"):
        context["about"] = moves_about(chair, about)
    if last and viewer.member and (last.post.author_id, last.post.seat) == (viewer.member.pk, chair.seat):
        # Declaring, rolling and narrating the result are one post; two pieces of plain prose are two.
        usual = "continues" in typed if typed else bool(last.parts[-1].entries) or not last.parts[-1].html
        context |= {"continues": last.post.id, "continuing": usual}
        if usual and not typed:
            context["voice"] = last.post.speaker if chair.narrates else last.post.character
    return context


def about_posts(kind: type[Move]) -> bool:
    return "post" in kind.__struct_fields__


def moves_about(chair: AnyChair, shown: reading.ShownPost) -> Panel:
    """The moves that can name a post, such as a Narrator's mark, filled in for this one and its speaker."""
    forms, post = [], shown.post
    for offer in own_moves(chair, about_posts).offers:
        offer.move = replace(offer.move, post=post.id)
        if post.character in [choice.value for choice in offer.ask.get("character") or ()]:
            offer.move = replace(offer.move, character=post.character)
        if not post.character or getattr(offer.move, "character", post.character) == post.character:
            forms.append(form := offer_form(chair, offer))
            form.open = True
    return Panel(forms, [])


@require_safe
def more_moves(request: HttpRequest, thread_id: str) -> HttpResponse:
    viewer, thread = find_thread(request, thread_id)
    chair = acting_chair(request, viewer, projections.load(viewer.campaign), thread)
    return render(request, "posts/_panel.html", {"panel": _more(request, viewer, chair), "campaign": viewer.campaign})


def _preview(viewer: Viewer, thread: Thread, text: str) -> dict[str, str]:
    try:
        return {"html": wording_of(text, thread, viewer.seated()).html_for(viewer.seat)}
    except Refusal as refusal:
        return {"error": str(refusal)}


@require_POST
def preview(request: HttpRequest, thread_id: str) -> HttpResponse:
    shown = _preview(*find_thread(request, thread_id), request.POST.get("text", ""))
    return render(request, "posts/_preview.html", {"preview": shown})


@require_POST
def save_draft(request: HttpRequest, thread_id: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponse("Not saved: you are signed out. Post anyway, and your words will be kept.")
    try:
        keep_draft(*find_thread(request, thread_id), request.POST.get("text", ""), request.POST.get("key", ""))
    except Refusal as refusal:
        return HttpResponse(escape(f"Not saved. {refusal}"))
    return HttpResponse("Draft saved")
