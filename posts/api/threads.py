from django.db.models import Q
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns import projections
from campaigns.audiences import find_viewer
from posts import limits, reading, writing
from posts.api import inputs, presenting, replies
from posts.api.errors import valid
from posts.api.listing import list_of, listing
from posts.api.replies import REFUSALS
from posts.chairs import chair_of, may_see
from posts.drafts import keep_draft
from posts.editing import edit_part, history
from posts.lookups import find_part, find_thread
from posts.unread import bookmark
from posts.writing import post_turn, wording_of
from rules.common.catalogue import read_move
from rules.offers import menus, weigh

KEY = OpenApiParameter("Idempotency-Key", str, "header", description="A repeat gives the same post, and rolls nothing.")


class Moves(APIView):
    @extend_schema(parameters=[inputs.Acting], responses={200: replies.Moves, **REFUSALS})
    def get(self, request: Request, thread_id: str) -> Response:
        """What the caller may do now, each with an example that would be accepted, and why not the rest."""
        viewer, thread = find_thread(request, thread_id)
        chair = chair_of(
            viewer, projections.load(viewer.campaign), thread, valid(inputs.Acting, request.query_params)["seat"]
        )
        found = list(menus(chair)) if viewer.seat and thread.takes_moves else []
        offers = [presenting.offer(o) for menu in found for o in menu.offers if may_see(viewer, chair, type(o.move))]
        unavailable = [
            {"type": kind.type_name(), "reason": refusal.message, "rule": refusal.rule}
            for menu in found
            for kind, refusal in menu.unavailable
            if may_see(viewer, chair, kind)
        ]
        return Response(listing(offers) | {"unavailable": unavailable})


class Posts(APIView):
    @extend_schema(parameters=[inputs.Paged], responses={200: list_of(replies.Post), **REFUSALS})
    def get(self, request: Request, thread_id: str) -> Response:
        viewer, thread = find_thread(request, thread_id)
        page = valid(inputs.Paged, request.query_params)["page"]
        posts = presenting.posts(viewer, reading.show(viewer, reading.on_page(thread, page), source=True))
        return Response(listing(posts, request, page=page < reading.page_of(thread.length) and page + 1))

    @extend_schema(request=inputs.Turn, parameters=[KEY], responses={201: replies.Post, **REFUSALS})
    def post(self, request: Request, thread_id: str) -> Response:
        """Post a turn. A move that sets off a roll comes last. `events` holds all that the turn brought about."""
        viewer, thread = find_thread(request, thread_id)
        member, sent = viewer.seated(), valid(inputs.Turn, request.data)
        sent["moves"] = [read_move(viewer.campaign.game, move) for move in sent["moves"]]
        limits.spend(request, "turns")
        result = post_turn(thread, member, writing.Draft(**sent), request.headers.get("Idempotency-Key", ""))
        # The turn may have let its author into a private Scene.
        viewer = find_viewer(viewer.campaign.id, request.user)
        (post,) = presenting.posts(viewer, reading.show(viewer, Q(post=result.post), source=True))
        stored = viewer.campaign.events.filter(seq__range=(result.first_seq, result.last_seq)).order_by("seq")
        return Response(
            post | {"events": [e for e in presenting.events(viewer, stored) if not e["sealed"]]}, status=201
        )


class Part(APIView):
    @extend_schema(responses={200: list_of(replies.Revision), **REFUSALS})
    def get(self, request: Request, post_id: str, number: int) -> Response:
        """Its earlier wordings, newest first."""
        earlier = history(*find_part(request, post_id, number))
        return Response(listing([{"html": html, "replaced": revision.replaced} for revision, html in earlier]))

    @extend_schema(request=inputs.Prose, responses={200: replies.Post, **REFUSALS})
    def put(self, request: Request, post_id: str, number: int) -> Response:
        """Edit one part of your own post. Its rolls stand."""
        viewer, part = find_part(request, post_id, number)
        limits.spend(request, "turns")
        edit_part(part, viewer.seated(), valid(inputs.Prose, request.data)["text"])
        return Response(presenting.posts(viewer, reading.show(viewer, Q(post=post_id), source=True))[0])


class Preview(APIView):
    @extend_schema(request=inputs.Prose, responses={200: replies.Html, **REFUSALS})
    def post(self, request: Request, thread_id: str) -> Response:
        """The prose alone. It never rolls."""
        viewer, thread = find_thread(request, thread_id)
        wording = wording_of(valid(inputs.Prose, request.data)["text"], thread, viewer.seated())
        return Response({"html": wording.html_for(viewer.seat)})


class Weigh(APIView):
    @extend_schema(request=inputs.Weighing, responses={200: replies.Weighed, **REFUSALS})
    def post(self, request: Request, thread_id: str) -> Response:
        """What a move would cost and bring: a build's budget, a roll's odds, what ending the Issue would settle."""
        viewer, thread = find_thread(request, thread_id)
        sent = valid(inputs.Weighing, request.data)
        chair = chair_of(viewer, projections.load(viewer.campaign), thread, sent["seat"] or viewer.seated().seat)
        return Response({"lines": weigh(chair, read_move(chair.game, sent["move"]))})


class Draft(APIView):
    @extend_schema(responses={200: inputs.Prose, **REFUSALS})
    def get(self, request: Request, thread_id: str) -> Response:
        mark = bookmark(*find_thread(request, thread_id))
        return Response({"text": mark.draft if mark else ""})

    @extend_schema(request=inputs.Prose, responses={200: inputs.Prose, **REFUSALS})
    def put(self, request: Request, thread_id: str) -> Response:
        keep_draft(*find_thread(request, thread_id), valid(inputs.Prose, request.data)["text"])
        return self.get(request, thread_id)
