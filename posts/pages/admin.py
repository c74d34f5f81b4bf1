"""The admins' own pages: reports, password links and imports."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns.accounts import account, password_link
from campaigns.audiences import admin_only
from posts import moderation
from posts.lookups import signed_in
from posts.transfer.importing import import_archive
from rules.core.refusal import Refusal


@login_required
def reports(request: HttpRequest) -> HttpResponse:
    found, id = moderation.reports_for(signed_in(request)), request.POST.get("report", "")
    if id.isdecimal() and len(id) < 12:
        try:
            moderation.moderate(signed_in(request), get_object_or_404(found, pk=id), request.POST.get("action", ""))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect(request.path)
    return render(request, "posts/reports.html", {"page": Paginator(found, 30).get_page(request.GET.get("page"))})


@login_required
def password_links(request: HttpRequest) -> HttpResponse:
    admin_only(request.user)
    context: dict[str, object] = {}
    if name := request.POST.get("name"):
        try:
            context["link"] = password_link(account(name, create="create" in request.POST))
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "posts/accounts.html", context, status=400 if "refusal" in context else 200)


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    admin_only(request.user)
    refusal = None
    if upload := request.FILES.get("archive"):
        try:
            campaign = import_archive(upload)
            messages.success(request, "Imported. Send each person the link beside their name.")
            return redirect("people", campaign.id)
        except Refusal as refused:
            refusal = refused
    return render(request, "posts/import.html", {"refusal": refusal}, status=400 if refusal else 200)
