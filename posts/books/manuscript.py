"""What goes into a book: the cast, and a chapter for each Scene and letters page, as one reader may see them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import lxml.html
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils.encoding import iri_to_uri
from lxml import etree

from campaigns import projections
from campaigns.audiences import Viewer
from campaigns.models import Member
from posts import pictures, reading
from posts.models import Book, Picture, Thread


@dataclass
class Manuscript:
    book: Book
    title: str
    context: dict[str, Any]
    chapters: list[tuple[str, str]] = field(default_factory=list)  # Each title, with its XHTML.
    pictures: dict[str, Picture] = field(default_factory=dict)


def _xhtml(html: str, viewer: Viewer, used: dict[str, Picture]) -> str:
    """Well-formed and self-contained: our own pictures are taken in, and those from elsewhere become links."""
    root = lxml.html.fragment_fromstring(html, create_parent="div")
    for image in root.iter("img"):
        source, words = image.get("src", ""), image.get("alt", "")
        picture = (
            viewer.campaign.pictures.filter(id=source.split("/")[2]).first()
            if source.startswith("/pictures/")
            else None
        )
        image.attrib.clear()
        if picture and pictures.may_see(viewer, picture):
            used[picture.path.name] = picture
            image.attrib.update({"src": picture.path.name, "alt": words})
        else:
            image.tag, image.text = "span" if source.startswith("/") else "a", f"[{words}]"
            image.attrib.update({"href": source} if image.tag == "a" else {})
    for link in root.iter("a"):
        link.set("href", iri_to_uri(link.get("href", "")))
    for spoiler in root.iter("details"):
        spoiler.set("open", "open")
    return etree.tostring(root, encoding="unicode")


def write(book: Book, progress: Callable[[float], None]) -> Manuscript:
    campaign, maker = book.maker.campaign, book.maker
    viewer = Viewer(campaign, maker.user, maker) if book.own_view else Viewer(campaign, AnonymousUser(), None)
    table, portraits = projections.load(campaign), pictures.portraits(viewer)
    subtitle = f"{campaign.game.issue_word} #{book.issue}" if book.issue else "The whole story"
    authors = list(
        dict.fromkeys(
            Member.everyone.filter(campaign=campaign, posts__isnull=False).order_by("id").values_list("name", flat=True)
        )
    )
    context = {"campaign": campaign, "subtitle": subtitle, "authors": authors, "book": book}
    manuscript = Manuscript(book, f"{campaign.name}: {subtitle}", context)

    def chapter(title: str, template: str, **parts: Any) -> None:
        html = render_to_string(f"posts/book/{template}.html", context | parts)
        manuscript.chapters.append((title, _xhtml(html, viewer, manuscript.pictures)))

    cast = [
        (c, table.name(c.seat), portraits.get(c.id))
        for c in table.characters.values()
        if c.status in ("approved", "retired")
    ]
    chapter("The cast", "cast", cast=sorted(cast, key=lambda each: each[0].is_antagonist))
    threads = campaign.threads.filter(viewer.audible, kind__in=[Thread.Kind.SCENE, Thread.Kind.LETTERS]).order_by(
        "created"
    )
    chosen = list(threads.filter(issue=book.issue) if book.issue else threads)
    for done, thread in enumerate(chosen):
        cards = book.dice or thread.kind == Thread.Kind.LETTERS
        pages = (
            reading.show(viewer, reading.on_page(thread, page + 1), source=True)
            for page in range(reading.page_of(thread.length))
        )
        posts = [post for page in pages for post in reading.story_only(viewer, thread, page, cards=cards)]
        told = [
            (p.post, [(part.html, [reading.read_card(e.card) for e in part.entries]) for part in p.parts])
            for p in posts
        ]
        chapter(thread.title, "chapter", posts=told)
        progress((done + 1) / len(chosen))
    return manuscript
