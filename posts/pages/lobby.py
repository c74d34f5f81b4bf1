"""The lobby: campaigns that seek players, and applying to one."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.models import Member
from posts import lobby
from posts.forms.settings import ApplicationForm
from posts.lookups import signed_in
from posts.models import Application
from rules.core.refusal import Refusal


def lobby_page(request: HttpRequest) -> HttpResponse:
    form, chosen = (
        ApplicationForm(request.POST or None, auto_id=False),
        request.POST.get("campaign", "").replace("\x00", ""),
    )
    if form.is_bound and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if form.is_valid():
        try:
            lobby.apply(
                get_object_or_404(lobby.seeking(), id=chosen).id, signed_in(request), form.cleaned_data["message"]
            )
            messages.success(request, "The Narrator has your application. Their answer will show here.")
            return redirect(request.path)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    user, page = (
        request.user.pk or 0,
        Paginator(lobby.seeking().prefetch_related("members"), 30).get_page(request.GET.get("page")),
    )
    standing = dict(Application.objects.filter(user=user).values_list("campaign", "status"))
    standing |= dict.fromkeys(
        Member.objects.filter(user=user).exclude(player_seat="", host=False).values_list("campaign", flat=True),
        "seated",
    )
    tables = [(campaign, standing.get(campaign.id)) for campaign in page]
    context = {"tables": tables, "page": page, "form": form, "chosen": chosen}
    return render(request, "posts/lobby.html", context, status=400 if form.errors else 200)
