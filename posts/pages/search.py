"""The search page."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from posts.search import HITS_PER_PAGE, Search
from rules.core.refusal import Refusal


def search(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    try:
        found = Search(request.user, query, request.GET.get("campaign", ""))
    except Refusal as refusal:
        return render(request, "posts/search.html", {"query": query, "refusal": refusal}, status=400)
    page = Paginator(found.parts(), HITS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"query": query, "page": page, "hits": [(part, found.snippet(part)) for part in page]}
    return render(request, "posts/search.html", context | {"within": found.campaign})
