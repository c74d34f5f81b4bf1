"""The lobby, the X-card, and the admins' reports."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.accounts import account, password_link
from campaigns.audiences import admin_only
from campaigns.models import Member
from posts import lobby, safety
from posts.forms.settings import ApplicationForm
from posts.models import Application, Report
from posts.pages.campaigns import signed_in
from posts.pages.sending import find_thread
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
    user, page = request.user.pk or 0, Paginator(lobby.seeking(), 30).get_page(request.GET.get("page"))
    standing = dict(Application.objects.filter(user=user).values_list("campaign", "status"))
    standing |= dict.fromkeys(
        Member.objects.filter(user=user).exclude(player_seat="", host=False).values_list("campaign", flat=True),
        "seated",
    )
    tables = [(campaign, standing.get(campaign.id)) for campaign in page]
    context = {"tables": tables, "page": page, "form": form, "chosen": chosen}
    return render(request, "posts/lobby.html", context, status=400 if form.errors else 200)


@require_POST
def x_card(request: HttpRequest, thread_id: str) -> HttpResponse:
    viewer, thread = find_thread(request, thread_id)
    try:
        safety.raise_x_card(viewer, thread)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    # Not back to the thread, where being the first to have read the card would leave a mark.
    return render(request, "posts/x_card.html", {"viewer": viewer, "campaign": viewer.campaign})


def reports_for(request: HttpRequest) -> QuerySet[Report]:
    admin_only(request.user)
    return Report.objects.select_related("reporter", "post__author__user", "post__thread__campaign").order_by(
        "settled", "-id"
    )


@login_required
def reports(request: HttpRequest) -> HttpResponse:
    found, id = reports_for(request), request.POST.get("report", "")
    if id.isdecimal() and len(id) < 12:
        try:
            safety.moderate(signed_in(request), get_object_or_404(found, pk=id), request.POST.get("action", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    return render(request, "posts/reports.html", {"page": Paginator(found, 30).get_page(request.GET.get("page"))})


@login_required
def password_links(request: HttpRequest) -> HttpResponse:
    admin_only(request.user)
    context = {}
    if name := request.POST.get("name"):
        try:
            context["link"] = password_link(account(name, create="create" in request.POST))
        except Refusal as refusal:
            context["error"] = str(refusal)
    return render(request, "posts/accounts.html", context, status=400 if "error" in context else 200)
