"""Designing a game: its form, its sheet, its file, and a campaign that plays it. Nothing is stored until then."""

from typing import Any

import msgspec
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns import membership, projections
from campaigns.audiences import find_viewer
from posts.forms.answers import read_fields
from posts.forms.inputs import Builder, Input
from posts.forms.settings import CampaignForm
from posts.lookups import signed_in
from posts.pages.sending import typed_into
from rules.core.design import MOST_BYTES, Designable, DesignFault
from rules.core.game import AnyGame
from rules.core.refusal import Malformed, Refusal
from rules.registry import GAMES


def _opened_with(request: HttpRequest, game: Designable[Any], key: str) -> Any:
    """The game's example, or the design of a campaign that the reader may see."""
    if "from" not in request.GET:
        return game.example()
    campaign = find_viewer(request.GET["from"], request.user).campaign
    if campaign.game_key != key:
        raise Http404
    return getattr(projections.load(campaign).options, game.design_option)


def _typed_values(game: Designable[Any], typed: QueryDict) -> dict[str, Any]:
    return read_fields(game.design_type, game.design_type.__struct_fields__, typed, "design-")


def _sent(request: HttpRequest, game: Designable[Any]) -> Any:
    if request.POST.get("do") == "upload":
        if "file" not in request.FILES:
            raise Malformed("Choose a file to upload first.")
        file: Any = request.FILES["file"]
        return game.read_design(file.read(MOST_BYTES + 1))
    try:
        return game.design_from(game.from_form(_typed_values(game, request.POST)))
    except DesignFault as fault:
        raise fault.on_form(game.design_type) from None


def _download(game: Designable[Any], design: Any) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(design.name) or slugify(game.design_word)}.toml")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(game.write_design(design), "application/toml; charset=utf-8", headers=headers)


def _start(request: HttpRequest, game: AnyGame, recorded: dict[str, Any]) -> HttpResponse:
    form = CampaignForm(request.POST)
    if not form.is_valid():
        raise Malformed(f"“Name of the campaign”: {form.errors['name'][0]}")
    options = read_fields(game.options_type, game.option_fields(), request.POST, "options-") | recorded
    name, public = form.cleaned_data["name"], form.cleaned_data["public"]
    return redirect(membership.start_campaign(signed_in(request), name, game.key, public=public, options=options))


def _fold_blank_rows(inputs: list[Input]) -> None:
    """A design's rows are long, and most designs need no more than they have."""
    for rows in (each.children for each in inputs if each.widget == "rows"):
        for row in rows[1:]:
            row.folded = not row.children[0].value


@login_required
def design(request: HttpRequest, key: str) -> HttpResponse:
    game = GAMES.get(key)
    if not isinstance(game, Designable):
        raise Http404
    typed, made, refusal = typed_into(request), None, None
    try:
        made = _sent(request, game) if typed else _opened_with(request, game, key)
        if request.POST.get("do") == "download":
            return _download(game, made)
        if request.POST.get("do") == "start":
            return _start(request, game, {game.design_option: msgspec.to_builtins(made)})
    except Refusal as refused:
        refusal = refused
    values = game.to_form(made) if made else _typed_values(game, request.POST)
    inputs = Builder(game.design_fields(values), True, None if made else typed).inputs(
        game.design_type, values, "design"
    )
    _fold_blank_rows(inputs)
    usual = msgspec.to_builtins(game.options_type())
    context = {
        "game": game,
        "refusal": refusal,
        "inputs": inputs,
        "boards": game.preview(made) if made else [],
        "options": Builder(game.option_fields(), True, typed).inputs(game.options_type, usual, "options"),
        "form": CampaignForm(initial={"name": request.POST.get("name"), "public": "public" in request.POST}),
    }
    return render(request, "posts/design.html", context, status=400 if refusal else 200)
