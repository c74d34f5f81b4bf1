"""Taking a seat: by an invite link, or by the link that gives one back after an import."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from campaigns import membership
from campaigns.accounts import note_invitation
from campaigns.models import GALLERY, Campaign, Member
from posts.lookups import signed_in
from posts.transfer.importing import claim_seat
from rules.core.refusal import Refusal


def claim(request: HttpRequest, code: str) -> HttpResponse:
    member, refusal = Member.objects.filter(claim=code).first(), None
    if member is None:
        return render(request, "posts/claim.html", status=404)
    note_invitation(request)
    if request.method == "POST" and request.user.is_authenticated:
        try:
            return redirect(claim_seat(member, signed_in(request)))
        except Refusal as refused:
            refusal = refused
    return render(request, "posts/claim.html", {"member": member, "refusal": refusal}, status=400 if refusal else 200)


def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign, refusal = get_object_or_404(Campaign, invite=invite), None
    note_invitation(request)
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            member = membership.join(campaign.id, signed_in(request), watching="watch" in request.POST)
            return redirect(campaign) if member.seat == GALLERY else redirect("builder", campaign.id)
        except Refusal as refused:
            refusal = refused
    elif campaign.members.filter(user=request.user.pk).exclude(seat=GALLERY).exists():
        return redirect(campaign)
    return render(request, "posts/join.html", {"invited": campaign, "refusal": refusal}, status=400 if refusal else 200)
