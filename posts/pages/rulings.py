"""The Narrator's form for putting a contest right."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaigns import rulings
from posts.lookups import find_thread
from posts.pages.sending import page_with_moves
from rules.common.readings import reach, shown
from rules.core.parsing import parse


def put_right(request: HttpRequest, thread_id: str) -> HttpResponse:
    viewer, thread = find_thread(request, thread_id)
    if not viewer.narrates:
        raise Http404

    def context() -> dict[str, Any]:
        review = rulings.review(viewer, viewer.campaign, thread.scene)
        wanted = request.POST.get("contest") or request.GET.get("contest")
        found: dict[str, Any] = {"thread": thread, "contests": review.contests[::-1], "tab": "desk"}
        if chosen := next((each for each in review.contests if each.id == wanted), None):
            values = chosen.open.values if chosen.open else []
            found |= {
                "chosen": chosen,
                "entries": viewer.entries().filter(seq__in=chosen.events).order_by("seq"),
                "proposals": review.proposals(viewer.campaign, chosen),
                "values": [(value.label, shown(value.kind, reach(review.table, value.path))) for value in values],
                "ticked": request.POST.getlist("chosen") if request.POST else None,
            }
        return found

    def act() -> str:
        sent = {name: request.POST.get(name, "") for name in ("contest", "verdict", "reason", "ruling", "value", "to")}
        ruling = parse(sent | {"chosen": request.POST.getlist("chosen")}, rulings.Ruling, "The ruling")
        rulings.put_right(viewer, thread.scene, ruling)
        return f"{thread.get_absolute_url()}?page=last#turn"

    return page_with_moves(request, viewer, "posts/put_right.html", context, act)
