"""Exports, the history of a sheet, and putting a contest right."""

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import rulings
from campaigns.audiences import find_viewer
from posts import leaving
from posts.api import shapes
from posts.api.shapes import REFUSALS, list_of, listing, valid
from posts.pages import archives
from posts.pages.campaigns import signed_in
from posts.pages.sending import find_thread
from posts.tracing import trace
from rules.core.parsing import parse


class Export(APIView):
    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.BINARY, **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> StreamingHttpResponse:
        """JSON Lines, as the caller may see it: the input to `longbox verify FILE`."""
        return archives.export(request, campaign_id)


class Traces(APIView):
    @extend_schema(responses={200: list_of(shapes.Trace), **REFUSALS})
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
    @extend_schema(responses={200: list_of(shapes.Contest), **REFUSALS})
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

    @extend_schema(request=shapes.Ruling, responses={204: None, **REFUSALS})
    def post(self, request: Request, thread_id: str) -> Response:
        viewer, thread = find_thread(request, thread_id)
        rulings.put_right(viewer, thread.scene, parse(valid(shapes.Ruling, request.data), rulings.Ruling, "The ruling"))
        return Response(status=204)


class OwnData(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses={200: OpenApiTypes.OBJECT, **REFUSALS})
    def get(self, request: Request) -> Response:
        return Response(leaving.own_data(signed_in(request)))
