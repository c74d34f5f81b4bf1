"""The lobby, leaving, safety tools and reports."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.audiences import find_viewer
from posts import hosting, lobby, safety
from posts.api import presenting, shapes
from posts.api.campaigns import checked
from posts.api.shapes import REFUSALS, list_of, listing, paged, valid
from posts.forms.settings import ApplicationForm, BoundaryForm, ReportForm
from posts.pages.campaigns import signed_in
from posts.pages.community import reports_for
from posts.pages.sending import find_thread
from posts.pages.single_posts import find_part

DONE = {204: None, **REFUSALS}


class Lobby(APIView):
    @extend_schema(parameters=[shapes.Paged], responses={200: list_of(shapes.Pitch), **REFUSALS})
    def get(self, request: Request) -> Response:
        return paged(
            request, lobby.seeking(), lambda campaign: presenting.summary(campaign) | {"pitch": campaign.pitch}
        )


class Applications(APIView):
    @extend_schema(responses={200: list_of(shapes.Applicant), **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        hosting.check_host(viewer := find_viewer(campaign_id, request.user))
        waiting = viewer.campaign.applications.filter(status="open").select_related("user")
        return Response(listing([{"name": each.user.username, "message": each.message} for each in waiting]))

    @extend_schema(request=shapes.Message, responses=DONE)
    def post(self, request: Request, campaign_id: str) -> Response:
        """Apply to a campaign in the lobby."""
        campaign = get_object_or_404(lobby.seeking(), id=campaign_id)
        form = checked(ApplicationForm(valid(shapes.Message, request.data)))
        lobby.apply(campaign.id, signed_in(request), form.cleaned_data["message"])
        return Response(status=204)

    @extend_schema(request=shapes.Verdict, responses=DONE)
    def put(self, request: Request, campaign_id: str) -> Response:
        """Accept or decline an application."""
        hosting.check_host(viewer := find_viewer(campaign_id, request.user))
        lobby.answer(viewer, **valid(shapes.Verdict, request.data))
        return Response(status=204)


class Removals(APIView):
    @extend_schema(request=shapes.Named, responses=DONE)
    def post(self, request: Request, campaign_id: str) -> Response:
        """Remove a member or, by naming yourself, leave."""
        hosting.remove(find_viewer(campaign_id, request.user), **valid(shapes.Named, request.data))
        return Response(status=204)


class Boundaries(APIView):
    @extend_schema(request=shapes.Boundary, responses=DONE)
    def post(self, request: Request, campaign_id: str) -> Response:
        """Add a line or a veil. Who asked is not kept."""
        viewer = find_viewer(campaign_id, request.user)
        safety.add_boundary(viewer, checked(BoundaryForm(valid(shapes.Boundary, request.data))).instance)
        return Response(status=204)

    @extend_schema(parameters=[shapes.Prose], responses=DONE)
    def delete(self, request: Request, campaign_id: str) -> Response:
        hosting.check_host(viewer := find_viewer(campaign_id, request.user))
        viewer.campaign.boundaries.filter(**valid(shapes.Prose, request.query_params)).delete()
        return Response(status=204)


class XCard(APIView):
    @extend_schema(request=None, responses=DONE)
    def post(self, request: Request, thread_id: str) -> Response:
        """Pause the Scene and its deadlines. No name is recorded."""
        safety.raise_x_card(*find_thread(request, thread_id))
        return Response(status=204)


class Reporting(APIView):
    @extend_schema(request=shapes.Complaint, responses=DONE)
    def post(self, request: Request, post_id: str) -> Response:
        viewer, part = find_part(request, post_id, 0)
        safety.report(viewer, part.post, checked(ReportForm(valid(shapes.Complaint, request.data))).instance)
        return Response(status=204)


class Reports(APIView):
    @extend_schema(parameters=[shapes.Paged], responses={200: list_of(shapes.Report), **REFUSALS})
    def get(self, request: Request) -> Response:
        """For admins."""
        return paged(
            request,
            reports_for(request),
            lambda r: {"id": r.pk, "post": r.post_id, "reason": r.reason, "html": "" if r.secret else r.html},
        )


class Moderating(APIView):
    @extend_schema(request=shapes.Moderation, responses=DONE)
    def post(self, request: Request, report_id: int) -> Response:
        safety.moderate(
            signed_in(request),
            get_object_or_404(reports_for(request), pk=report_id),
            **valid(shapes.Moderation, request.data),
        )
        return Response(status=204)
