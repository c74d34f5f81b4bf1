"""Search, pictures and books."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from campaigns import projections
from campaigns.audiences import Viewer, find_viewer, viewer_of
from campaigns.models import Member
from posts import pictures
from posts.books.binding import FORMATS, order_book
from posts.forms.settings import BookForm
from posts.models import Book, Picture
from posts.search import Search
from rules.core.refusal import Refusal

HITS_PER_PAGE = 20


def searcher(request: HttpRequest, query: str, campaign: str) -> Search:
    return Search(
        query,
        list(Member.objects.filter(user=request.user.pk or 0).select_related("campaign", "user")),
        campaign if campaign.isalnum() else "",
    )


def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    try:
        found = searcher(request, query, request.GET.get("campaign", ""))
    except Refusal as refusal:
        return render(request, "posts/search.html", {"query": query, "refusal": refusal}, status=400)
    page = Paginator(found.parts(), HITS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"query": query, "page": page, "hits": [(part, found.snippet(part)) for part in page]}
    return render(request, "posts/search.html", context | {"within": found.campaign, "members": found.members})


def picture(request: HttpRequest, picture_id: str) -> FileResponse:
    found = get_object_or_404(Picture.objects.select_related("campaign"), id=picture_id)
    if not pictures.may_see(viewer_of(found.campaign, request.user), found) or not found.path.exists():
        raise Http404
    return FileResponse(found.path.open("rb"), headers={"Cache-Control": "private, max-age=86400"})


def book_form(viewer: Viewer, data: object = None) -> BookForm:
    return BookForm(viewer.campaign.game.issue_word, projections.load(viewer.campaign).issue, data)


@login_required
def books(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    if viewer.member is None:
        raise Http404
    if (form := book_form(viewer, request.POST if request.method == "POST" else None)).is_valid():
        order_book(viewer, form.instance)
        return redirect(request.path)
    shelf = list(viewer.member.books.order_by("-created"))
    context = {"viewer": viewer, "campaign": viewer.campaign, "form": form, "books": shelf, "tab": "story"}
    return render(request, "posts/books.html", context | {"busy": any(book.due for book in shelf)})


def book_file(request: HttpRequest, book_id: str, kind: str) -> FileResponse:
    mine = Book.objects.filter(maker__in=Member.objects.filter(user=request.user.pk or 0), progress=100)
    book = get_object_or_404(mine, id=book_id)
    if kind not in FORMATS or not book.path(kind).exists():
        raise Http404
    name = f"{slugify(book.maker.campaign.name, allow_unicode=True) or 'book'}.{kind}"
    return FileResponse(book.path(kind).open("rb"), as_attachment=True, filename=name, content_type=FORMATS[kind])
