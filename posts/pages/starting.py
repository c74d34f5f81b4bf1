"""Starting a campaign, or a try-out."""

from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns import membership, projections
from campaigns.audiences import find_viewer
from posts import trying_out
from posts.forms.answers import read_fields
from posts.forms.inputs import Builder
from posts.forms.settings import NewCampaignForm
from posts.lookups import signed_in
from posts.pages.sending import typed_into
from rules.core.game import AnyGame
from rules.core.refusal import Refusal
from rules.registry import GAMES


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


@login_required
def try_out(request: HttpRequest, key: str) -> HttpResponse:
    """With the options of the campaign that it is `like`, if there is one."""
    if key not in GAMES:
        raise Http404
    if request.method != "POST":
        return render(request, "posts/try_out.html", {"game": GAMES[key]})
    like = request.POST.get("like", "")
    model = find_viewer(like, request.user).campaign if like.isalnum() else None
    options = msgspec.to_builtins(projections.load(model).options) if model and model.game_key == key else {}
    return redirect(trying_out.start_try_out(signed_in(request), GAMES[key], options))


@require_POST
@login_required
def end_try_out(request: HttpRequest) -> HttpResponse:
    trying_out.end_try_outs(signed_in(request))
    messages.success(request, "The try-out is over.")
    return redirect("home")
