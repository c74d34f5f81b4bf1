"""Who is at the table: invites, the lobby, Narrators and removals."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import membership
from campaigns.audiences import find_viewer
from campaigns.models import Campaign, Member
from posts import hosting, lobby
from posts.api import inputs, presenting, replies
from posts.api.campaigns import whole
from posts.api.errors import checked, valid
from posts.api.listing import list_of, listing, paged
from posts.api.replies import DONE, REFUSALS
from posts.forms.settings import (
    ApplicationForm,
)
from posts.lookups import signed_in
from posts.transfer.importing import claim_seat


class Lobby(APIView):
    @extend_schema(parameters=[inputs.Paged], responses={200: list_of(replies.Pitch), **REFUSALS})
    def get(self, request: Request) -> Response:
        return paged(
            request, lobby.seeking(), lambda campaign: presenting.summary(campaign) | {"pitch": campaign.pitch}
        )


class Applications(APIView):
    @extend_schema(responses={200: list_of(replies.Applicant), **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        hosting.check_host(viewer := find_viewer(campaign_id, request.user))
        waiting = viewer.campaign.applications.filter(status="open").select_related("user")
        return Response(listing([{"name": each.user.username, "message": each.message} for each in waiting]))

    @extend_schema(request=inputs.Message, responses=DONE)
    def post(self, request: Request, campaign_id: str) -> Response:
        """Apply to a campaign in the lobby."""
        campaign = get_object_or_404(lobby.seeking(), id=campaign_id)
        form = checked(ApplicationForm(valid(inputs.Message, request.data)))
        lobby.apply(campaign.id, signed_in(request), form.cleaned_data["message"])
        return Response(status=204)

    @extend_schema(request=inputs.Verdict, responses=DONE)
    def put(self, request: Request, campaign_id: str) -> Response:
        """Accept or decline an application."""
        hosting.check_host(viewer := find_viewer(campaign_id, request.user))
        lobby.answer(viewer, **valid(inputs.Verdict, request.data))
        return Response(status=204)


class Removals(APIView):
    @extend_schema(request=inputs.Named, responses=DONE)
    def post(self, request: Request, campaign_id: str) -> Response:
        """Remove a member or, by naming yourself, leave."""
        hosting.remove(find_viewer(campaign_id, request.user), **valid(inputs.Named, request.data))
        return Response(status=204)


class Narrators(APIView):
    @extend_schema(request=inputs.Appointment, responses={200: replies.Campaign, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Add a co-Narrator, or hand the campaign over."""
        viewer = find_viewer(campaign_id, request.user)
        hosting.check_host(viewer)
        hosting.appoint(viewer, **valid(inputs.Appointment, request.data))
        return whole(request, campaign_id)


class Invite(APIView):
    @extend_schema(request=inputs.Joining, responses={200: replies.Campaign, **REFUSALS})
    def post(self, request: Request, invite: str) -> Response:
        """Take a seat, or a place in the gallery."""
        campaign = get_object_or_404(Campaign, invite=invite)
        membership.join(campaign.id, signed_in(request), **valid(inputs.Joining, request.data))
        return whole(request, campaign.id)


class Claim(APIView):
    @extend_schema(request=None, responses={200: replies.Campaign, **REFUSALS})
    def post(self, request: Request, code: str) -> Response:
        """Take your seat back in a campaign that was imported."""
        return whole(request, claim_seat(get_object_or_404(Member.objects, claim=code), signed_in(request)).id)
