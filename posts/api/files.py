"""Pictures and books."""

from typing import Any

from django.http import FileResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.audiences import find_viewer
from posts import downloads, limits
from posts.api import inputs, replies
from posts.api.errors import checked, valid
from posts.api.listing import list_of, listing
from posts.api.replies import REFUSALS
from posts.books.binding import FORMATS, order_book
from posts.forms.settings import BookForm
from posts.models import Book
from posts.pictures import add_picture


class Pictures(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=inputs.Upload, responses={201: replies.Made, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Upload a portrait, or a picture to show in a post as ![words](path)."""
        viewer, sent = find_viewer(campaign_id, request.user), valid(inputs.Upload, request.data)
        limits.spend(request, "uploads")
        picture = add_picture(viewer, sent["picture"], sent["portrait_of"])
        return Response({"id": picture.id, "path": picture.get_absolute_url()}, status=201)


class PictureFile(APIView):
    @extend_schema(responses={(200, "image/*"): OpenApiTypes.BINARY, **REFUSALS})
    def get(self, request: Request, picture_id: str) -> FileResponse:
        return downloads.picture(request, picture_id)


def _book(book: Book) -> dict[str, Any]:
    files = {kind: reverse("api-book", args=[book.id, kind]) for kind in FORMATS if book.progress == 100}
    return {name: getattr(book, name) for name in ("id", "issue", "dice", "own_view", "progress")} | {"files": files}


class Books(APIView):
    @extend_schema(responses={200: list_of(replies.Book), **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        member = find_viewer(campaign_id, request.user).member
        return Response(listing([_book(book) for book in member.books.order_by("-created")] if member else []))

    @extend_schema(request=inputs.BookOrder, responses={202: replies.Book, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        viewer = find_viewer(campaign_id, request.user)
        form = checked(BookForm(viewer.campaign, valid(inputs.BookOrder, request.data)))
        return Response(_book(order_book(viewer, form.instance)), status=202)


class BookFile(APIView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY, **REFUSALS})
    def get(self, request: Request, book_id: str, kind: str) -> FileResponse:
        return downloads.book_file(request, book_id, kind)
