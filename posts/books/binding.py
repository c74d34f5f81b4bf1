"""The worker's part: a manuscript bound as an EPUB and as one HTML file."""

import base64
import logging
import re
import textwrap
import zipfile
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from campaigns.audiences import Viewer
from campaigns.waking import wake
from posts.books.manuscript import Manuscript, write
from posts.models import Book
from posts.notices.outbox import claim
from rules.core.refusal import NotYours

logger = logging.getLogger(__name__)
FORMATS = {"epub": "application/epub+zip", "html": "text/html; charset=utf-8"}
KEPT_PER_MEMBER = 5
MOST_ATTEMPTS = 3
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def order_book(viewer: Viewer, book: Book) -> Book:
    if viewer.member is None:
        raise NotYours("Books are made by a campaign's members.")
    book.maker, book.due = viewer.member, timezone.now()
    book.save()
    for old in viewer.member.books.order_by("-created")[KEPT_PER_MEMBER:]:
        discard(old)
    wake("make_books")
    return book


def discard(book: Book) -> None:
    for format in FORMATS:
        book.path(format).unlink(missing_ok=True)
    book.delete()


def make_books_due() -> None:
    for book in Book.objects.filter(due__lte=timezone.now()).select_related("maker__campaign"):
        row = Book.objects.filter(pk=book.pk)
        if book.attempts >= MOST_ATTEMPTS:
            row.update(due=None)
        elif claim(Book.objects.all(), book):
            try:
                _bind(write(book, lambda share, row=row: row.update(progress=int(share * 90))))  # type: ignore[misc]
                row.update(due=None, progress=100)
            except Exception:
                logger.exception("Book %s could not be made", book.id)


def _bind(manuscript: Manuscript) -> None:
    def page(name: str, **context: Any) -> str:
        return _NOT_XML.sub("", render_to_string(f"posts/book/{name}", shared | context))

    book, chapters = manuscript.book, manuscript.chapters
    shared = manuscript.context | {"title": manuscript.title, "chapters": chapters, "pictures": manuscript.pictures}
    shared["cover_lines"] = [
        (420 + 110 * i, line) for i, line in enumerate(textwrap.wrap(book.maker.campaign.name, 16)[:6])
    ]
    book.path("epub").parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(book.path("epub"), "w", zipfile.ZIP_DEFLATED) as epub:
        epub.writestr("mimetype", FORMATS["epub"], zipfile.ZIP_STORED)
        epub.writestr("META-INF/container.xml", page("container.xml"))
        for name in ("package.opf", "cover.svg", "book.css"):
            epub.writestr(name, page(name))
        epub.writestr("cover.xhtml", page("page.xhtml", cover=True))
        epub.writestr("contents.xhtml", page("page.xhtml", heading="Contents", contents=True))
        for number, (heading, body) in enumerate(chapters, 1):
            epub.writestr(f"chapter-{number}.xhtml", page("page.xhtml", heading=heading, body=body))
        for name, picture in manuscript.pictures.items():
            epub.write(picture.path, name)
    whole = page("whole.html")
    for name, picture in manuscript.pictures.items():
        data = base64.b64encode(picture.path.read_bytes()).decode()
        whole = whole.replace(f'<img src="{name}"', f'<img src="data:image/{picture.format};base64,{data}"')
    book.path("html").write_text(whole, encoding="utf-8")
