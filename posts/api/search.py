"""Searching posts."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from posts import search
from posts.api import inputs, replies
from posts.api.errors import valid
from posts.api.listing import list_of, paged
from posts.api.replies import REFUSALS
from posts.models import Part


class Search(APIView):
    @extend_schema(parameters=[inputs.Query], responses={200: list_of(replies.Hit), **REFUSALS})
    def get(self, request: Request) -> Response:
        """Posts, newest first, searched and shown as the caller may see them."""
        asked = valid(inputs.Query, request.query_params)
        found = search.Search(request.user, asked["q"], asked["campaign"])

        def present(part: Part) -> dict[str, str]:
            where = {"id": part.post_id, "thread": part.thread_id, "campaign": part.thread.campaign_id}
            return where | {"html": found.html(part), "snippet": " ".join(word for word, _ in found.snippet(part))}

        return paged(request, found.parts(), present, search.HITS_PER_PAGE)
