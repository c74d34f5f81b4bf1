"""From a request to the things that it names, as far as its sender may know of them. For pages and the API alike."""

from django.http import Http404, HttpRequest

from campaigns.audiences import Viewer, viewer_of
from campaigns.models import User
from posts.models import Part, Thread


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def find_thread(request: HttpRequest, thread_id: str) -> tuple[Viewer, Thread]:
    if (thread := Thread.objects.select_related("campaign__projection").filter(id=thread_id).first()) is None:
        raise Http404
    if not (viewer := viewer_of(thread.campaign, request.user)).hears(thread.audience):
        raise Http404
    return viewer, thread


def find_part(request: HttpRequest, post_id: str, number: int) -> tuple[Viewer, Part]:
    parts = Part.objects.select_related("post", "thread__campaign").filter(post=post_id, number=min(number, 9999))
    if part := parts.first():
        viewer = viewer_of(part.thread.campaign, request.user)
        if viewer.hears(part.audience) and viewer.hears(part.thread.audience):
            return viewer, part
    raise Http404
