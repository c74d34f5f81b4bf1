"""The audit's pages: events as sentences, for a campaign's members and for admins."""

from dataclasses import replace
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.dateparse import parse_datetime
from django.views.decorators.http import require_POST, require_safe

from campaigns import audit_files, custody, projections
from campaigns.audiences import Viewer, admin_only, find_viewer, packed
from campaigns.audit import before_and_after
from campaigns.models import Campaign, Entry, Event, Member
from campaigns.verification import Fault, verify_chain
from posts import downloads
from posts.pages.showing import campaign_page
from rules.core.dice import CommittedDice, seed_hash
from rules.core.events import EVENT_TYPES
from rules.core.refusal import Refusal
from rules.core.state import SYSTEM, AnyTable
from rules.core.words import capitalised

PAGE = 100
DOWNLOADS = {
    "csv": (audit_files.as_csv, "text/csv; charset=utf-8"),
    "jsonl": (audit_files.as_json_lines, "application/jsonl"),
}


def type_name(type: str) -> str:
    return type.replace(".", ": ").replace("_", " ").capitalize()


def seat_name(table: AnyTable, seat: str) -> str:
    return "The rules" if seat == SYSTEM else capitalised(table.name(seat))


class Filters(forms.Form):
    def __init__(self, request: HttpRequest, options: dict[str, list[tuple[str, str]]]) -> None:
        super().__init__(request.GET, label_suffix="")
        for name, choices in options.items():
            self.fields[name] = forms.ChoiceField(choices=[("", "Any"), *choices], required=False)
        self.fields["notable"] = forms.BooleanField(label="Only what deserves a look", required=False)

    def lookups(self) -> dict[str, Any]:
        if not self.is_valid():
            return {"seq": 0}
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        if character := chosen.pop("character", ""):
            chosen["characters__contains"] = packed([character])
        return chosen


def _auditor(request: HttpRequest, campaign_id: str) -> Viewer:
    viewer = find_viewer(campaign_id, request.user)
    return replace(viewer, unsealed=request.session.get(f"unsealed {campaign_id}", 0)) if viewer.is_admin else viewer


def _download(request: HttpRequest, entries: QuerySet[Entry]) -> StreamingHttpResponse | None:
    if (kind := request.GET.get("download", "")) not in DOWNLOADS:
        return None
    write, content_type = DOWNLOADS[kind]
    attachment = {"Content-Disposition": f'attachment; filename="events.{kind}"'}
    return StreamingHttpResponse(
        write(entries.order_by("id").iterator()), content_type=content_type, headers=attachment
    )


@require_safe
@login_required
def campaigns(request: HttpRequest) -> HttpResponse:
    admin_only(request.user)
    page = Paginator(Campaign.objects.order_by("-fault", "-created"), PAGE).get_page(request.GET.get("page"))
    return render(request, "posts/audit/campaigns.html", {"page": page})


@require_safe
@login_required
def all_events(request: HttpRequest) -> HttpResponseBase:
    """The public events of every campaign."""
    admin_only(request.user)
    filters = Filters(request, {"type": [(type, type_name(type)) for type in sorted(EVENT_TYPES)]})
    entries = Entry.objects.filter(audience="", **filters.lookups())
    if download := _download(request, entries):
        return download
    page = Paginator(entries.select_related("campaign").order_by("-id"), PAGE).get_page(request.GET.get("page"))
    return render(request, "posts/audit/all_events.html", {"page": page, "filters": filters})


def _rows(viewer: Viewer, table: AnyTable, events: list[Event], effects: bool = True) -> list[dict[str, Any]]:
    entries = {entry.seq: entry for entry in viewer.entries().filter(seq__in=[event.seq for event in events])}
    actors = dict(Member.everyone.filter(campaign=viewer.campaign).values_list("actor", "name"))
    changed, rows = before_and_after(viewer.campaign, entries if effects else ()), []
    for event in events:
        shown = viewer.event(event)
        raw = msgspec.json.format(msgspec.json.encode({k: v for k, v in shown.items() if k != "body"})).decode()
        rows.append(shown | {"raw": raw})
        if entry := entries.get(event.seq):
            rows[-1] |= {"entry": entry, "at": parse_datetime(shown["at"]), "kind": type_name(entry.type)}
            rows[-1] |= {
                "who": seat_name(table, entry.seat),
                "hand": actors.get(shown["actor"]),
                "effects": changed.get(entry.seq),
            }
    return rows


@require_safe
def events(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    viewer = _auditor(request, campaign_id)
    campaign, table = viewer.campaign, projections.load(viewer.campaign)
    types = viewer.entries().order_by("type").values_list("type", flat=True).distinct()
    options = {
        "type": [(type, type_name(type)) for type in types],
        "seat": [(seat, seat_name(table, seat)) for seat in [*table.seats, SYSTEM]],
        "character": [(character.id, character.name) for character in table.characters.values()],
        "issue": [(str(number), f"#{number}") for number in range(1, table.issue + 1)],
    }
    lookups = (filters := Filters(request, options)).lookups()
    if download := _download(request, viewer.entries().filter(**lookups)):
        return download
    # A filter runs over what the viewer may see, or its matches would tell what a sealed event is.
    source = viewer.entries().filter(**lookups) if lookups else campaign.events.all()
    page = Paginator(source.order_by("-seq").values_list("seq", flat=True), PAGE).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"filters": filters, "page": page, "tab": "audit"}
    # The check reads the whole log, so a long one is checked on request.
    if campaign.seq <= 5000 or "verify" in request.GET:
        try:
            verify_chain(campaign)
            context["verified"] = True
        except Fault as fault:
            context["fault"] = str(fault)
    stored = list(campaign.events.filter(seq__in=list(page)).order_by("-seq"))
    context["rows"] = _rows(viewer, table, stored, effects="fault" not in context)
    return campaign_page(request, viewer, "posts/audit/events.html", context)


@require_POST
def open_secrets(request: HttpRequest, campaign_id: str) -> HttpResponse:
    admin_only(request.user)
    try:
        viewer = find_viewer(campaign_id, request.user)
        request.session[f"unsealed {campaign_id}"] = custody.open_secrets(viewer, request.POST.get("reason", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("audit", campaign_id)


@require_safe
def event(request: HttpRequest, campaign_id: str, seq: int) -> HttpResponse:
    """One event and, for a roll, every step of recomputing it."""
    viewer = _auditor(request, campaign_id)
    stored = get_object_or_404(viewer.campaign.events, seq=seq)
    (row,) = _rows(viewer, projections.load(viewer.campaign), [stored])
    context: dict[str, Any] = {"row": row, "tab": "audit"}
    if draw := row.get("draw"):
        dice, steps = CommittedDice(draw["seed"], str), []
        for sides in draw["sides"]:
            face = dice.roll(sides)
            number = dice.number(dice.counter - 1)
            steps.append({"counter": dice.counter - 1, "hex": f"{number:016x}", "sides": sides, "face": face})
        context |= {
            "steps": steps,
            "committed": viewer.campaign.events.get(seq=seq - 1),
            "seed_hash": seed_hash(draw["seed"]),
        }
    return campaign_page(request, viewer, "posts/audit/event.html", context)


@require_POST
def full_export(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    try:
        return downloads.archive(find_viewer(campaign_id, request.user), request.POST.get("reason", ""))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("audit", campaign_id)
