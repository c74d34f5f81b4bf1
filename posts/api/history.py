"""The record: events, sheets and their history, exports, and putting a contest right."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import projections, rulings
from campaigns.audiences import find_viewer
from posts import downloads
from posts.api import inputs, presenting, replies
from posts.api.errors import valid
from posts.api.listing import list_of, listing
from posts.api.replies import REFUSALS
from posts.chairs import chair_of
from posts.lookups import find_thread
from posts.tracing import seq_at, trace
from rules.core.parsing import parse

PAGE = 200


class Export(APIView):
    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.BINARY, **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> StreamingHttpResponse:
        """JSON Lines, as the caller may see it: the input to `longbox verify FILE`."""
        return downloads.export(request, campaign_id)


class Traces(APIView):
    @extend_schema(responses={200: list_of(replies.Trace), **REFUSALS})
    def get(self, request: Request, campaign_id: str, character_id: str) -> Response:
        """Each value on the sheet, with the events that made it."""
        found = [
            {
                "value": each.label,
                "steps": [
                    {"seq": s.entry and s.seq, "post": s.post, "before": s.change.before, "after": s.change.after}
                    for s in each.steps
                ],
            }
            for each in trace(find_viewer(campaign_id, request.user), character_id)
        ]
        return Response(listing(found))


class Contests(APIView):
    @extend_schema(responses={200: list_of(replies.Contest), **REFUSALS})
    def get(self, request: Request, thread_id: str) -> Response:
        """For the Narrator: this thread's contests, open and finished, with what could be undone."""
        viewer, thread = find_thread(request, thread_id)
        review = rulings.review(viewer, viewer.campaign, thread.scene)
        found = [
            {"id": c.id, "title": c.title, "open": bool(c.open), "struck": c.struck, "events": list(c.events)}
            | {
                "reversals": review.proposals(viewer.campaign, c),
                "amendable": [v.label for v in c.open.values] if c.open else [],
            }
            for c in review.contests
        ]
        return Response(listing(found))

    @extend_schema(request=inputs.Ruling, responses={204: None, **REFUSALS})
    def post(self, request: Request, thread_id: str) -> Response:
        viewer, thread = find_thread(request, thread_id)
        rulings.put_right(viewer, thread.scene, parse(valid(inputs.Ruling, request.data), rulings.Ruling, "The ruling"))
        return Response(status=204)


class Events(APIView):
    @extend_schema(parameters=[inputs.After], responses={200: list_of(replies.Event), **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        viewer, after = find_viewer(campaign_id, request.user), valid(inputs.After, request.query_params)["after"]
        found = list(viewer.campaign.events.filter(seq__gt=after).order_by("seq")[: PAGE + 1])
        return Response(
            listing(presenting.events(viewer, found[:PAGE]), request, after=len(found) > PAGE and after + PAGE)
        )


class Characters(APIView):
    @extend_schema(parameters=[inputs.At], responses={200: list_of(replies.Character), **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        viewer, at = find_viewer(campaign_id, request.user), valid(inputs.At, request.query_params).get("at")
        at = at and seq_at(viewer, at)
        chair = chair_of(viewer, projections.replay(viewer.campaign, at) if at else projections.load(viewer.campaign))
        sheets = [
            {name: getattr(c, name) for name in ("id", "name", "seat", "status", "benched", "sketch")}
            | {"sheet": presenting.plain(chair.game.sheet(chair, c)), "values": presenting.plain(c.sheet)}
            for c in chair.table.characters.values()
        ]
        return Response(listing(sheets))
