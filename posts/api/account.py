from typing import Any

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from posts import leaving
from posts.api import inputs, presenting, replies
from posts.api.errors import checked, valid
from posts.api.listing import list_of, paged
from posts.api.replies import REFUSALS
from posts.forms.settings import PreferencesForm
from posts.inbox import notices_of, waiting_on
from posts.lookups import signed_in
from posts.models import Notice
from posts.unread import unread_threads


class Me(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses={200: replies.Me, **REFUSALS})
    def get(self, request: Request) -> Response:
        """Your preferences, what waits on you in every campaign, and what is unread."""
        user = signed_in(request)
        news = {
            "waiting": [presenting.decision(wait) for wait in waiting_on(user)],
            "unread": [thread.id for thread in unread_threads(user.memberships.select_related("campaign"))],
        }
        return Response({"username": user.username} | dict(PreferencesForm(instance=user).initial) | news)

    @extend_schema(request=inputs.Preferences, responses={200: replies.Me, **REFUSALS})
    def patch(self, request: Request) -> Response:
        user = signed_in(request)
        chosen = {**PreferencesForm(instance=user).initial, **valid(inputs.Preferences, request.data)}
        checked(PreferencesForm(chosen, instance=user)).save()
        return self.get(request)


class Notices(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(parameters=[inputs.Paged], responses={200: list_of(replies.Notice), **REFUSALS})
    def get(self, request: Request) -> Response:
        def present(n: Notice) -> dict[str, Any]:
            return {
                "campaign": n.member.campaign_id,
                "text": n.text,
                "path": n.path,
                "created": n.created,
                "read": n.read,
            }

        return paged(request, notices_of(signed_in(request)), present)


class OwnData(APIView):
    permission_classes = (IsAuthenticated,)

    @extend_schema(responses={200: OpenApiTypes.OBJECT, **REFUSALS})
    def get(self, request: Request) -> Response:
        return Response(leaving.own_data(signed_in(request)))


class Deletion(APIView):
    @extend_schema(request=inputs.Deletion, responses=replies.DONE)
    def post(self, request: Request) -> Response:
        """Delete your account, for good."""
        leaving.delete_account(signed_in(request), **valid(inputs.Deletion, request.data))
        return Response(status=204)
