"""Who is at the table, and the host's settings."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from campaigns import projections
from campaigns.audiences import find_viewer
from posts import hosting, lobby, safety
from posts.chairs import chair_of
from posts.forms.panels import moves_panel
from posts.forms.settings import BoundaryForm, CampaignForm, SuccessorForm, WebhookForm
from posts.models import Webhook
from posts.pages.sending import page_with_moves, send, table_thread, typed_into
from rules.common.seats import GoAway
from rules.core.refusal import Malformed


def people(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    campaign, action = viewer.campaign, request.POST.get("action")
    webhook = Webhook.objects.filter(campaign=campaign).first()
    sent = {action: request.POST}
    boundary = BoundaryForm(sent.get("boundary"))
    about = CampaignForm(sent.get("about"), initial=hosting.settings_of(campaign))
    successor = SuccessorForm(campaign, sent.get("successor"))
    hook = WebhookForm(sent.get("webhook"), initial={"url": webhook.url if webhook else ""})

    def context() -> dict[str, Any]:
        table = projections.load(campaign)
        members = [
            (member, table.seats.get(member.seat), [hero.name for hero in table.heroes() if hero.seat == member.seat])
            for member in campaign.members.order_by("id")
        ]
        away = moves_panel(viewer, chair_of(viewer, table), typed_into(request), lambda kind: kind is GoAway)
        shown = {"tab": "people", "table": table, "members": members, "panel": away}
        shown |= {"boundary": boundary, "boundaries": campaign.boundaries.order_by("kind", "text")}
        if viewer.hosts or viewer.is_admin:
            shown["applications"] = campaign.applications.filter(status="open").select_related("user")
            shown |= {"about": about, "successor": successor, "hook": hook, "webhook": webhook}
            shown["site"] = request.build_absolute_uri("/").removesuffix("/")
            shown["invite"] = request.build_absolute_uri(reverse("join", args=[campaign.invite]))
        return shown

    def act() -> str:
        if action is None:
            send(request, viewer, table_thread(viewer))
            return request.path
        if action == "leave" and viewer.member:
            hosting.remove(viewer, viewer.member.name)
            return "/"
        if boundary.is_valid():
            safety.add_boundary(viewer, boundary.instance)
            return request.path
        hosting.check_host(viewer)
        if action in ("co_narrator", "handover"):
            hosting.appoint(viewer, request.POST.get("member", ""), alongside=action == "co_narrator")
        elif action == "remove":
            hosting.remove(viewer, request.POST.get("member", ""))
        elif action in ("accept", "decline"):
            lobby.answer(viewer, request.POST.get("member", ""), accept=action == "accept")
        elif action in ("archive", "reopen"):
            hosting.archive(viewer, action == "archive")
        elif action == "unbound":
            campaign.boundaries.filter(text=request.POST.get("text", "").replace("\x00", "")).delete()
        elif action == "invite":
            hosting.renew_invite(viewer)
        elif about.is_valid():
            hosting.rename(viewer, about)
        elif successor.is_valid():
            successor.save()
        elif hook.is_valid():
            hook.save(campaign)
        else:
            raise Malformed("Nothing was saved. See the note in the form below.")
        messages.success(request, "Saved.")
        return request.path

    return page_with_moves(request, viewer, "posts/people.html", context, act)
