"""Ordering a book, and the shelf of those made."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.audiences import find_viewer
from posts.books.binding import order_book
from posts.forms.settings import BookForm
from posts.pages.sending import typed_into
from posts.pages.showing import campaign_page


@login_required
def books(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_viewer(campaign_id, request.user)
    if viewer.member is None:
        raise Http404
    if (form := BookForm(viewer.campaign, typed_into(request))).is_valid():
        order_book(viewer, form.instance)
        return redirect(request.path)
    shelf = list(viewer.member.books.order_by("-created"))
    context = {"form": form, "books": shelf, "tab": "story"}
    return campaign_page(request, viewer, "posts/books.html", context | {"busy": any(book.due for book in shelf)})
