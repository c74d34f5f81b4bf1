"""Files, served to those who may see them. The pages and the API give the same ones."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from django.http import FileResponse, Http404, HttpRequest, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.audiences import Viewer, find_viewer, viewer_of
from campaigns.models import Campaign, Member
from posts import pictures
from posts.books.binding import FORMATS
from posts.models import Book, Picture
from posts.transfer.archive import write_archive
from posts.transfer.export import lines


def _file_name(campaign: Campaign, ending: str) -> str:
    return f"{slugify(campaign.name, allow_unicode=True) or campaign.id}.{ending}"


def picture(request: HttpRequest, picture_id: str) -> FileResponse:
    found = get_object_or_404(Picture.objects.select_related("campaign"), id=picture_id)
    if not pictures.may_see(viewer_of(found.campaign, request.user), found) or not found.path.exists():
        raise Http404
    return FileResponse(found.path.open("rb"), headers={"Cache-Control": "private, max-age=86400"})


def book_file(request: HttpRequest, book_id: str, kind: str) -> FileResponse:
    mine = Book.objects.filter(maker__in=Member.objects.filter(user=request.user.pk or 0), progress=100)
    book = get_object_or_404(mine, id=book_id)
    if kind not in FORMATS or not book.path(kind).exists():
        raise Http404
    name = _file_name(book.maker.campaign, kind)
    return FileResponse(book.path(kind).open("rb"), as_attachment=True, filename=name, content_type=FORMATS[kind])


def chain(viewer: Viewer) -> StreamingHttpResponse:
    attachment = {"Content-Disposition": content_disposition_header(True, _file_name(viewer.campaign, "jsonl"))}
    return StreamingHttpResponse(lines(viewer), content_type="application/jsonl; charset=utf-8", headers=attachment)


def export(request: HttpRequest, campaign_id: str) -> StreamingHttpResponse:
    return chain(find_viewer(campaign_id, request.user))


def archive(viewer: Viewer, reason: str) -> FileResponse:
    with ExitStack() as unless_it_fails:
        write_archive(viewer, reason, file := unless_it_fails.enter_context(TemporaryFile()))
        # From here the response closes it.
        unless_it_fails.pop_all()
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=_file_name(viewer.campaign, "zip"))
