"""A strict Content-Security-Policy, and the one stylesheet that lets the pages do without inline styles."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import cache_control

from rules.registry import GAMES

View = Callable[[HttpRequest], HttpResponse]
# Pictures may come from any HTTPS site, since posts can show them.
POLICY = "default-src 'self'; img-src 'self' https: data:; object-src 'none'"
POLICY += "; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"


def content_security_policy(get_response: View) -> View:
    api_docs = reverse("api-docs")

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Swagger UI styles itself inline.
        relaxed = "; style-src 'self' 'unsafe-inline'" if request.path == api_docs else ""
        response["Content-Security-Policy"] = POLICY + relaxed
        return response

    return middleware


@cache_control(max_age=3600)
def accents(request: HttpRequest) -> HttpResponse:
    rules = (f'[data-game="{key}"] {{ --game: {game.accent}; }}' for key, game in GAMES.items())
    return HttpResponse("\n".join(rules), content_type="text/css")
