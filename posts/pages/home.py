"""The home page: what waits on you, then what is unread."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Campaign, User
from campaigns.waits import worth_listing
from posts.inbox import errands, waiting_on
from posts.models import Report, Thread
from posts.unread import unread_threads
from rules.registry import GAMES


def home(request: HttpRequest) -> HttpResponse:
    readable = Campaign.objects.filter(public=True, archived=False).order_by("-created")
    if not isinstance(request.user, User):
        return render(request, "posts/welcome.html", {"games": GAMES.values(), "readable": readable[:12]})
    kept = request.user.memberships.exclude(campaign__try_out=True, campaign__archived=True)
    members = list(kept.select_related("campaign").order_by("campaign__archived", "-id"))
    waits = worth_listing(waiting_on(request.user))
    threads = Thread.objects.filter(
        campaign__in={w.campaign_id for w in waits}, scene__in={w.scene for w in waits} - {""}
    )
    titles = {(campaign, scene): title for campaign, scene, title in threads.values_list("campaign", "scene", "title")}
    context = {
        "waits": [(wait, titles.get((wait.campaign_id, wait.scene))) for wait in waits],
        "errands": errands(members),
        "unread": unread_threads(member for member in members if not member.campaign.try_out),
        "members": members,
        "faults": Campaign.objects.exclude(fault="").count() if request.user.is_admin else 0,
        "reports": Report.objects.filter(settled=False).count() if request.user.is_admin else 0,
        "readable": readable.exclude(id__in=[member.campaign_id for member in members])[:12],
    }
    return render(request, "posts/home.html", context)
