"""Stored things as the API gives them to one viewer."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import msgspec

from campaigns import projections
from campaigns.audiences import Viewer
from campaigns.models import Campaign, Event, Wait
from posts.chairs import chair_of
from posts.reading import ShownPost
from rules.core.moves import Offer

Json = dict[str, Any]


def plain(value: object) -> Any:
    return msgspec.to_builtins(value)


@cache
def schema_of(cls: Any) -> Json:
    """A JSON schema with the struct's own properties at its top, and those it refers to under $defs."""
    (reference,), components = msgspec.json.schema_components([cls])
    own = components.pop(reference["$ref"].rsplit("/", 1)[1])
    return own | ({"$defs": components} if components else {})


def offer(offered: Offer) -> Json:
    kind, odds = type(offered.move), offered.odds
    return {
        "type": kind.type_name(),
        "label": offered.caption,
        "rule": kind.rule,
        "cost": offered.cost,
        "odds": odds and {"win": str(odds.win), "tie": str(odds.tie), "lose": str(odds.lose)},
        "choices": {name: [c._asdict() for c in choices] for name, choices in offered.ask.items() if choices},
        "schema": schema_of(kind),
        "example": plain(offered.move),
    }


def events(viewer: Viewer, stored: Iterable[Event]) -> list[Json]:
    shown = [viewer.event(event) for event in stored]
    cards = dict(viewer.entries().filter(seq__in=[event["seq"] for event in shown]).values_list("seq", "card"))
    return [e | {"card": msgspec.json.decode(cards[e["seq"]])} if e["seq"] in cards else e for e in shown]


def posts(viewer: Viewer, shown: list[ShownPost]) -> list[Json]:
    """Under a post, an event that the viewer may not see is left out: its place there would tell whose it was."""
    seqs = [seq for post in shown for part in post.parts for seq in part.part.seqs]
    seen = {e["seq"]: e for e in events(viewer, viewer.campaign.events.filter(seq__in=seqs)) if not e["sealed"]}
    return [
        {
            "id": post.post.id,
            "thread": post.post.thread_id,
            "author": post.post.author and post.post.author.name,
            "seat": post.post.seat,
            "speaker": post.post.speaker,
            "created": post.post.created,
            "html": post.html,
            "parts": [
                {name: getattr(part.part, name) for name in ("number", "created")}
                | {"edited": part.edited, "changed_after_roll": part.changed_after_roll}
                | {"html": part.html, "text": "" if post.post.hidden else part.part.text_for(viewer.seat)}
                for part in post.parts
            ],
            "events": [seen[seq] for part in post.parts for seq in part.part.seqs if seq in seen],
        }
        for post in shown
    ]


def decision(wait: Wait) -> Json:
    return {
        "id": wait.decision,
        "campaign": wait.campaign_id,
        "seat": wait.seat,
        "scene": wait.scene or None,
        "prompt": wait.prompt,
        "default": wait.default_text,
        "deadline": None if wait.halted_at else wait.due,
    }


def summary(campaign: Campaign) -> Json:
    return {"id": campaign.id, "name": campaign.name, "game": campaign.game_key, "public": campaign.public}


def campaign(viewer: Viewer) -> Json:
    held, table = viewer.campaign, projections.load(viewer.campaign)
    threads = list(held.threads.filter(viewer.audible).order_by("created"))
    places = [None, *(thread for thread in threads if thread.scene in table.scenes)]
    return summary(held) | {
        "seat": viewer.seat,
        "seq": table.seq,
        "issue": table.issue,
        "ending": table.phase == "ending",
        "pace": plain(table.pace),
        "options": plain(table.options),
        "members": [
            {"name": m.name, "seat": m.seat, "away": m.seat in table.seats and table.seats[m.seat].away}
            for m in held.members.order_by("id")
        ],
        "threads": [
            {"id": t.id, "kind": t.kind, "title": t.title, "scene": t.scene or None, "issue": t.issue}
            | {"open": t.kind != "scene" or t.scene in table.scenes}
            for t in threads
        ],
        "boards": [
            plain(board) | {"thread": place and place.id}
            for place in places
            if place is None or chair_of(viewer, table, place).scene_id
            for board in held.game.boards(chair_of(viewer, table, place))
        ],
        "waiting": [decision(wait) for wait in viewer.waits()],
        "archived": held.archived,
        "pitch": held.pitch,
        "boundaries": list(held.boundaries.order_by("kind", "text").values("kind", "text")),
        "invite": held.invite if viewer.hosts else None,
    }
