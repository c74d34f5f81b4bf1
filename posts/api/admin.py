"""What only an admin may do. Each look at secrets is recorded where the table can see it."""

from dataclasses import replace

from django.http import FileResponse, StreamingHttpResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import accounts, custody
from campaigns.audiences import admin_only, find_viewer
from posts import downloads
from posts.api import inputs, replies
from posts.api.errors import valid
from posts.api.replies import REFUSALS
from posts.transfer.importing import import_archive


class Secrets(APIView):
    @extend_schema(request=inputs.Reason, responses={(200, "application/jsonl"): OpenApiTypes.BINARY, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> StreamingHttpResponse:
        """Open the secret events so far: the export, with none of them sealed."""
        seq = custody.open_secrets(find_viewer(campaign_id, request.user), **valid(inputs.Reason, request.data))
        return downloads.chain(replace(find_viewer(campaign_id, request.user), unsealed=seq))


class Archive(APIView):
    @extend_schema(request=inputs.Reason, responses={(200, "application/zip"): OpenApiTypes.BINARY, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> FileResponse:
        """Take a full export, which another Longbox can import."""
        return downloads.archive(find_viewer(campaign_id, request.user), **valid(inputs.Reason, request.data))


class Imports(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=inputs.Import, responses={201: replies.Imported, **REFUSALS})
    def post(self, request: Request) -> Response:
        """Load a full export. Send each person the link that claims their seat."""
        admin_only(request.user)
        campaign = import_archive(valid(inputs.Import, request.data)["archive"])
        claims = [{"name": m.name, "path": reverse("claim", args=[m.claim])} for m in campaign.members.order_by("id")]
        return Response({"id": campaign.id, "path": campaign.get_absolute_url(), "claims": claims}, status=201)


class PasswordLinks(APIView):
    @extend_schema(request=inputs.Account, responses={201: replies.Link, **REFUSALS})
    def post(self, request: Request) -> Response:
        """A link that sets someone's password, once, within three days."""
        admin_only(request.user)
        account = accounts.account(**valid(inputs.Account, request.data))
        return Response({"url": accounts.password_link(account)}, status=201)
