"""Drafts, search, pinned pages, pictures and books."""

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
from posts import hosting, limits
from posts.api import shapes
from posts.api.campaigns import checked
from posts.api.shapes import REFUSALS, list_of, listing, paged, valid
from posts.books.binding import FORMATS, order_book
from posts.drafts import keep_draft
from posts.models import Book, Part
from posts.pages import library
from posts.pages.sending import find_thread
from posts.pictures import add_picture
from posts.reading import bookmark


class Draft(APIView):
    @extend_schema(responses={200: shapes.Prose, **REFUSALS})
    def get(self, request: Request, thread_id: str) -> Response:
        mark = bookmark(*find_thread(request, thread_id))
        return Response({"text": mark.draft if mark else ""})

    @extend_schema(request=shapes.Prose, responses={200: shapes.Prose, **REFUSALS})
    def put(self, request: Request, thread_id: str) -> Response:
        keep_draft(*find_thread(request, thread_id), valid(shapes.Prose, request.data)["text"])
        return self.get(request, thread_id)


class Search(APIView):
    @extend_schema(parameters=[shapes.Query], responses={200: list_of(shapes.Hit), **REFUSALS})
    def get(self, request: Request) -> Response:
        """Posts, newest first, searched and shown as the caller may see them."""
        asked = valid(shapes.Query, request.query_params)
        found = library.searcher(request, asked["q"], asked["campaign"])

        def present(part: Part) -> dict[str, str]:
            where = {"id": part.post_id, "thread": part.thread_id, "campaign": part.thread.campaign_id}
            return where | {"html": found.html(part), "snippet": " ".join(word for word, _ in found.snippet(part))}

        return paged(request, found.parts(), present, library.HITS_PER_PAGE)


class Pages(APIView):
    @extend_schema(request=shapes.Title, responses={201: shapes.Made, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Pin a page. It is a thread in which only the Narrator writes."""
        page = hosting.pin_page(find_viewer(campaign_id, request.user), valid(shapes.Title, request.data)["title"])
        return Response({"id": page.id, "path": page.get_absolute_url()}, status=201)


class Pictures(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=shapes.Upload, responses={201: shapes.Made, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        """Upload a portrait, or a picture to show in a post as ![words](path)."""
        viewer, sent = find_viewer(campaign_id, request.user), valid(shapes.Upload, request.data)
        limits.spend(request, "uploads")
        picture = add_picture(viewer, sent["picture"], sent["portrait_of"])
        return Response({"id": picture.id, "path": picture.get_absolute_url()}, status=201)


class PictureFile(APIView):
    @extend_schema(responses={(200, "image/*"): OpenApiTypes.BINARY, **REFUSALS})
    def get(self, request: Request, picture_id: str) -> FileResponse:
        return library.picture(request, picture_id)


def _book(book: Book) -> dict[str, Any]:
    files = {kind: reverse("api-book", args=[book.id, kind]) for kind in FORMATS if book.progress == 100}
    return {name: getattr(book, name) for name in ("id", "issue", "dice", "own_view", "progress")} | {"files": files}


class Books(APIView):
    @extend_schema(responses={200: list_of(shapes.Book), **REFUSALS})
    def get(self, request: Request, campaign_id: str) -> Response:
        member = find_viewer(campaign_id, request.user).member
        return Response(listing([_book(book) for book in member.books.order_by("-created")] if member else []))

    @extend_schema(request=shapes.BookOrder, responses={202: shapes.Book, **REFUSALS})
    def post(self, request: Request, campaign_id: str) -> Response:
        viewer = find_viewer(campaign_id, request.user)
        form = checked(library.book_form(viewer, valid(shapes.BookOrder, request.data)))
        return Response(_book(order_book(viewer, form.instance)), status=202)


class BookFile(APIView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY, **REFUSALS})
    def get(self, request: Request, book_id: str, kind: str) -> FileResponse:
        return library.book_file(request, book_id, kind)
