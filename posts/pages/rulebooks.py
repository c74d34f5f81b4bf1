"""Each game's rules page, with an anchor for every numbered rule."""

import re
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from markdown import Markdown
from markdown.extensions.toc import TocExtension

from rules.registry import GAMES


@cache
def rulebook(key: str) -> str:
    first, *rest = (page.read_text(encoding="utf-8") for page in GAMES[key].rules_pages)
    text = "\n\n".join([first, *(re.sub(r"^#", "##", page, flags=re.MULTILINE) for page in rest)])
    markdown: Any = Markdown(extensions=["tables", "fenced_code", TocExtension(toc_depth="2-3")])
    html = re.sub(r"<strong>([A-Z]{2}[0-9]+)\b", r'<strong class="rule-number" id="\1">\1', markdown.convert(text))
    contents = f'<details class="fold"><summary>Contents</summary>{markdown.toc}</details>'
    return html.replace("</h1>", f"</h1>{contents}", 1)


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "posts/games.html", {"games": GAMES.values()})


def rules(request: HttpRequest, key: str) -> HttpResponse:
    if key not in GAMES:
        raise Http404
    return render(request, "posts/rules.html", {"game": GAMES[key], "html": rulebook(key)})


def writing_help(request: HttpRequest) -> HttpResponse:
    return render(request, "posts/writing_help.html")


@cache_control(max_age=3600)
def accents(request: HttpRequest) -> HttpResponse:
    """A stylesheet, since the pages may have no inline style."""
    rules = (f'[data-game="{key}"] {{ --game: {game.accent}; }}' for key, game in GAMES.items())
    return HttpResponse("\n".join(rules), content_type="text/css")
