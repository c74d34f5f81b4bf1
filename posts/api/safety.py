"""Lines and veils, the X-card, and reports."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.audiences import find_viewer
from posts import hosting, moderation, safety
from posts.api import inputs, replies
from posts.api.errors import checked, valid
from posts.api.listing import list_of, paged
from posts.api.replies import DONE, REFUSALS
from posts.forms.settings import (
    BoundaryForm,
    ReportForm,
)
from posts.lookups import find_part, find_thread, signed_in


class Boundaries(APIView):
    @extend_schema(request=inputs.Boundary, responses=DONE)
    def post(self, request: Request, campaign_id: str) -> Response:
        """Add a line or a veil. Who asked is not kept."""
        viewer = find_viewer(campaign_id, request.user)
        safety.add_boundary(viewer, checked(BoundaryForm(valid(inputs.Boundary, request.data))).instance)
        return Response(status=204)

    @extend_schema(parameters=[inputs.Prose], responses=DONE)
    def delete(self, request: Request, campaign_id: str) -> Response:
        hosting.check_host(viewer := find_viewer(campaign_id, request.user))
        viewer.campaign.boundaries.filter(**valid(inputs.Prose, request.query_params)).delete()
        return Response(status=204)


class XCard(APIView):
    @extend_schema(request=None, responses=DONE)
    def post(self, request: Request, thread_id: str) -> Response:
        """Pause the Scene and its deadlines. No name is recorded."""
        safety.raise_x_card(*find_thread(request, thread_id))
        return Response(status=204)


class Reporting(APIView):
    @extend_schema(request=inputs.Reason, responses=DONE)
    def post(self, request: Request, post_id: str) -> Response:
        viewer, part = find_part(request, post_id, 0)
        moderation.report(viewer, part.post, checked(ReportForm(valid(inputs.Reason, request.data))).instance)
        return Response(status=204)


class Reports(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(parameters=[inputs.Paged], responses={200: list_of(replies.Report), **REFUSALS})
    def get(self, request: Request) -> Response:
        """For admins."""
        return paged(
            request,
            moderation.reports_for(signed_in(request)),
            lambda r: {"id": r.pk, "post": r.post_id, "reason": r.reason, "html": "" if r.secret else r.html},
        )


class Moderating(APIView):
    @extend_schema(request=inputs.Moderation, responses=DONE)
    def post(self, request: Request, report_id: int) -> Response:
        moderation.moderate(
            signed_in(request),
            get_object_or_404(moderation.reports_for(signed_in(request)), pk=report_id),
            **valid(inputs.Moderation, request.data),
        )
        return Response(status=204)
