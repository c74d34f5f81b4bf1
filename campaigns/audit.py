"""The audit: a campaign's events as sentences, read-only, for its members and for admins."""

from typing import Any

import msgspec
from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dateparse import parse_datetime
from django.views.decorators.http import require_safe

from campaigns import projections
from campaigns.audiences import Viewer, find_viewer, packed
from campaigns.models import Campaign, Member
from campaigns.verification import Fault, verify_chain
from rules.core.state import NARRATOR, SYSTEM, AnyTable

PAGE = 100


def type_name(type: str) -> str:
    return type.replace(".", ": ").replace("_", " ").capitalize()


def seat_name(table: AnyTable, seat: str) -> str:
    return {SYSTEM: "The rules", NARRATOR: "The Narrator"}.get(seat) or table.name(seat)


class Filters(forms.Form):
    def __init__(self, request: HttpRequest, viewer: Viewer, table: AnyTable) -> None:
        super().__init__(request.GET, label_suffix="")
        types = viewer.entries().order_by("type").values_list("type", flat=True).distinct()
        options = {
            "type": [(type, type_name(type)) for type in types],
            "seat": [(seat, seat_name(table, seat)) for seat in [*table.seats, SYSTEM]],
            "character": [(character.id, character.name) for character in table.characters.values()],
            "issue": [(str(number), f"#{number}") for number in range(1, table.issue + 1)],
        }
        for name, choices in options.items():
            self.fields[name] = forms.ChoiceField(choices=[("", "Any"), *choices], required=False)

    def lookups(self) -> dict[str, str]:
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        if character := chosen.pop("character", ""):
            chosen["characters__contains"] = packed([character])
        return chosen


@require_safe
@login_required
def campaigns(request: HttpRequest) -> HttpResponse:
    if not getattr(request.user, "is_admin", False):
        raise Http404
    page = Paginator(Campaign.objects.order_by("-created"), PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/audit_index.html", {"page": page})


@require_safe
def events(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    campaign, table = viewer.campaign, projections.load(viewer.campaign)
    filters = Filters(request, viewer, table)
    lookups = filters.lookups() if filters.is_valid() else {"seq": "0"}
    # A filter runs over what the viewer may see, or its matches would tell what a sealed event is.
    source = viewer.entries().filter(**lookups) if lookups else campaign.events.all()
    page = Paginator(source.order_by("-seq").values_list("seq", flat=True), PAGE).get_page(request.GET.get("page"))
    entries = {entry.seq: entry for entry in viewer.entries().filter(seq__in=list(page))}
    actors = dict(Member.everyone.filter(campaign=campaign).values_list("actor", "name"))
    rows: list[dict[str, Any]] = []
    for event in campaign.events.filter(seq__in=list(page)).order_by("-seq"):
        shown = viewer.event(event)
        raw = msgspec.json.format(msgspec.json.encode({k: v for k, v in shown.items() if k != "body"})).decode()
        rows.append(shown | {"raw": raw})
        if entry := entries.get(event.seq):
            rows[-1] |= {"entry": entry, "at": parse_datetime(shown["at"]), "kind": type_name(entry.type)}
            rows[-1] |= {"who": seat_name(table, entry.seat), "hand": actors.get(shown["actor"])}
    context = {"viewer": viewer, "campaign": campaign, "filters": filters, "page": page, "rows": rows, "tab": "audit"}
    # The check reads the whole log, so a long one is checked on request.
    if campaign.seq <= 5000 or "verify" in request.GET:
        try:
            verify_chain(campaign)
            context["verified"] = True
        except Fault as fault:
            context["fault"] = str(fault)
    return render(request, "campaigns/audit.html", context)
