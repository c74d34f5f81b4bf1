"""Drawing a post. Its HTML depends on a few plain values alone, so a page seldom has to render one again."""

from datetime import datetime, tzinfo
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from posts.reading import ShownPost
from posts.templatetags.cards import card

register = template.Library()


class DrawnPart(NamedTuple):
    number: int
    html: str
    cards: tuple[SafeString, ...]
    new: bool
    edited: bool
    changed_after_roll: bool


class Drawn(NamedTuple):
    id: str
    campaign: str
    author: str
    speaker: str
    character: str
    portrait: str
    narration: bool
    proxy: bool
    public: bool
    hidden: bool
    created: datetime
    zone: tzinfo
    parts: tuple[DrawnPart, ...]
    mine: bool
    story: bool
    signed_in: bool
    quotable: bool
    markable: bool
    replaces: bool  # The page has it already, and the poll brings it again because it has grown.


@lru_cache(maxsize=1000)
def _render(post: Drawn) -> SafeString:
    return render_to_string("posts/_post.html", {"post": post, "worded": any(part.html for part in post.parts)})


@register.simple_tag(takes_context=True)
def thread_posts(context: template.Context, posts: list[ShownPost]) -> SafeString:
    viewer, before, portraits = context["viewer"], context.get("before"), context["portraits"]
    game, zone = viewer.campaign.game_key, timezone.get_current_timezone()
    reader = bool(context.get("story")), viewer.user.is_authenticated, context["may_post"], context["marks"]
    drawn = [
        Drawn(
            post.id,
            viewer.campaign.id,
            post.author.name if post.author else "",
            post.speaker,
            post.character,
            portraits.get(post.character, ""),
            post.seat == "narrator",
            post.proxy,
            post.public,
            post.hidden,
            post.created,
            zone,
            tuple(
                DrawnPart(
                    p.part.number,
                    p.html,
                    tuple(card(game, e) for e in p.entries),
                    p.new,
                    p.edited,
                    p.changed_after_roll,
                )
                for p in shown.parts
            ),
            bool(viewer.member) and post.author_id == viewer.member.pk,
            *reader,
            before is not None and post.created <= before,
        )
        for shown in posts
        for post in [shown.post]
    ]
    return SafeString("".join(map(_render, drawn)))
