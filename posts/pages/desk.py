"""The Narrator's desk: all that awaits a ruling, each answered in place."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import projections
from campaigns.audiences import find_viewer
from posts.chairs import chair_of
from posts.forms.panels import decision_panels, moves_panel
from posts.pages.sending import confirm, named_thread, page_with_moves, send, table_thread, thread_opened, typed_into
from posts.pages.sheets import sheets, waiting_list
from rules.common.scenes import OpenScene
from rules.common.waiting import waiting


@login_required
def desk(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    if not (viewer.narrates or viewer.hosts):
        raise Http404
    campaign, typed = viewer.campaign, typed_into(request)

    def context() -> dict[str, Any]:
        table = projections.load(campaign)
        chair, waits = chair_of(viewer, table), waiting_list(viewer, table)
        mine = [decision for decision in waiting(campaign.game, table) if decision.seat == viewer.seat]
        threads = {t.scene: t for t in campaign.threads.filter(scene__in=table.scenes)} | {"": table_thread(viewer)}
        rulings = [
            {
                "panel": panel,
                "thread": threads[decision.scene or ""],
                "sheets": sheets(chair, [c for c in table.characters.values() if c.id == decision.subject]),
            }
            for decision, panel in zip(mine, decision_panels(chair, mine, waits, typed), strict=True)
        ]
        moves = moves_panel(viewer, chair, typed, lambda kind: kind.shelf == "desk")
        moves.forms.sort(key=lambda form: not isinstance(form.offer.move, OpenScene))
        idle = table.heroes() and not (table.scenes or mine)
        for form in moves.forms:
            if not typed and form.offer.move.type_name() == request.GET.get("open", "open_scene" if idle else ""):
                form.open = True
                for first in form.inputs[:1]:
                    first.focus = True
        return {
            "tab": "desk",
            "applications": campaign.applications.filter(status="open").count(),
            "table": table,
            "rulings": rulings,
            "others": [wait for wait in waits if wait.seat != viewer.seat],
            "moves": moves,
            "home": threads[""],
        }

    def act() -> str:
        result = send(request, viewer, named_thread(request, viewer))
        if made := thread_opened(request, campaign, result):
            return made.get_absolute_url()
        confirm(request, viewer, result)
        return request.path

    return page_with_moves(request, viewer, "posts/desk.html", context, act)
