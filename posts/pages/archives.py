"""Exports, imports, and claiming a seat in an imported campaign."""

import tempfile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns.accounts import note_invitation
from campaigns.audiences import admin_only, find_viewer
from campaigns.models import Member
from posts.pages.campaigns import signed_in
from posts.transfer.archive import write_archive
from posts.transfer.export import lines
from posts.transfer.importing import claim_seat, import_archive
from rules.core.refusal import Refusal


def export(request: HttpRequest, campaign_id: str) -> StreamingHttpResponse:
    attachment = {"Content-Disposition": f'attachment; filename="{campaign_id}.jsonl"'}
    viewer = find_viewer(campaign_id, request.user)
    return StreamingHttpResponse(lines(viewer), content_type="application/jsonl; charset=utf-8", headers=attachment)


@require_POST
def full_export(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    viewer, file = find_viewer(campaign_id, request.user), tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        write_archive(viewer, request.POST.get("reason", ""), file)
    except Refusal as refusal:
        file.close()
        messages.error(request, str(refusal))
        return redirect("audit", campaign_id)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=f"{campaign_id}.zip")


@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    admin_only(request.user)
    error = ""
    if upload := request.FILES.get("archive"):
        try:
            campaign = import_archive(upload)
            messages.success(request, "Imported. Send each person the link beside their name.")
            return redirect("people", campaign.id)
        except Refusal as refusal:
            error = str(refusal)
    return render(request, "posts/import.html", {"error": error}, status=400 if error else 200)


def claim(request: HttpRequest, code: str) -> HttpResponse:
    member, error = get_object_or_404(Member.objects, claim=code), ""
    if not request.user.is_authenticated:
        note_invitation(request)
        return redirect_to_login(request.path)
    if request.method == "POST":
        try:
            return redirect(claim_seat(code, signed_in(request)))
        except Refusal as refusal:
            error = str(refusal)
    return render(request, "posts/claim.html", {"member": member, "error": error}, status=400 if error else 200)
