"""Cards, dice and the parts of a sheet, drawn as HTML and inline SVG. Each picture has its text equivalent."""

from functools import lru_cache
from typing import Any

import msgspec
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from campaigns.models import Entry
from posts.reading import read_card
from rules.core.sheet import AnyPart, Chart, Ladder, Raises

register = template.Library()
_read_parts = msgspec.json.Decoder(list[AnyPart]).decode

OUTLINES = {
    4: "20,2 39,36 1,36",
    6: "4,4 36,4 36,36 4,36",
    8: "20,1 39,20 20,39 1,20",
    10: "20,1 38,17 38,24 20,39 2,24 2,17",
    12: "20,1 39,15 32,38 8,38 1,15",
    20: "20,1 37,10 37,30 20,39 3,30 3,10",
}
ROUND = "14,2 26,2 35,9 39,20 35,31 26,38 14,38 5,31 1,20 5,9"
MARKS = {"order": "standing order", "default": "default", "proxy": "by the Narrator"}


@register.simple_tag
def die(sides: int, text: object, state: str = "", words: str = "") -> SafeString:
    return format_html(
        '<svg class="die {}" viewBox="0 0 40 40" role="img" aria-label="{}"><title>{}</title><polygon points="{}"/>'
        '<text x="20" y="{}" font-size="{}">{}</text></svg>',
        state,
        words or f"d{sides}",
        words or f"d{sides}",
        OUTLINES.get(sides, ROUND),
        31 if sides == 4 else 26 if len(str(text)) < 3 else 24,
        17 if len(str(text)) < 3 and sides != 4 else 12 + 2 * (len(str(text)) < 3),
        text,
    )


@register.simple_tag
def rule_link(game: str, rule: str) -> str:
    if not rule:
        return ""
    return format_html(
        '<a class="rule" href="{}#{}" aria-label="Rule {}">{}</a>', reverse("rules", args=[game]), rule, rule, rule
    )


@lru_cache(maxsize=4096)
def _card(game: str, stored: str, via: str, secret: bool, struck: bool, proof: str) -> SafeString:
    card, throws = read_card(stored), []
    for throw in card.throws:
        chosen = not all(each.kept for each in throw.dice)
        dice = [
            (die(d.sides, d.shown or d.face, state, f"d{d.sides}: {d.shown or d.face}" + f", {state}" * chosen),)
            for d in throw.dice
            for state in ["kept" if d.kept else "dropped"]
        ]
        throws.append((throw.label, format_html_join("", "{}", dice)))
    tags = [(mark,) for mark in (MARKS.get(via), "secret" * secret, "struck out" * struck) if mark]
    return format_html(
        '<div class="card{}">{}<p><span>{}</span> {}{}{}</p></div>',
        " secret" * secret + " struck" * struck,
        format_html_join("", '<span class="throw"><small>{}</small><span>{}</span></span>', throws),
        card.text,
        format_html_join("", '<span class="tag">{}</span> ', tags),
        rule_link(game, card.rule),
        format_html(' <a class="rule" href="{}">proof</a>', proof) if proof and card.throws else "",
    )


@register.simple_tag
def card(game: str, entry: Entry, proof: bool = False) -> SafeString:
    """Hashes and proofs stay behind the audit, so only its cards link to them."""
    link = reverse("event", args=[entry.campaign_id, entry.seq]) if proof else ""
    # A private Scene's chapter has a full stop in its name; all its cards are private, and none is marked.
    return _card(game, entry.card, entry.via, bool(entry.audience) and "." not in entry.audience, entry.struck, link)


def _ladder(part: Ladder) -> dict[str, Any]:
    names = part.step_names or [""] * len(part.steps)
    rows = [
        (
            rung,
            [
                (sides, "kept" if sides == rung.now else "base" if sides == rung.die else "faint")
                for sides in part.steps
            ],
        )
        for rung in part.rungs
    ]
    return {"rows": [(rung, names[part.steps.index(rung.now)], steps) for rung, steps in rows]}


def _chart(part: Chart) -> dict[str, Any]:
    top = max([1, *(value for line in part.lines.values() for value in line)])
    across = 270 / max(1, len(part.steps) - 1)
    lines = [
        (
            name,
            values,
            " ".join(f"{24 + i * across:.0f},{110 - 100 * value / top:.0f}" for i, value in enumerate(values)),
        )
        for name, values in part.lines.items()
    ]
    return {"top": top, "lines": lines}


@register.simple_tag
def sheet_part(part: AnyPart) -> SafeString:
    match part:
        case Ladder():
            extra = _ladder(part)
        case Chart():
            extra = _chart(part)
        case Raises():
            extra = {"top": max((amount for _, amount in part.bids), default=1)}
        case _:
            extra = {}
    return render_to_string(f"posts/parts/{part.__struct_config__.tag}.html", {"part": part, **extra})


@register.filter
def beads(pool: Any) -> list[bool]:
    """Filled or empty, for a pool small enough to count at a glance."""
    size = max(pool.value, pool.most or 0)
    return [i < pool.value for i in range(size)] if size <= 15 else []


def _traced(part: AnyPart, history: str) -> SafeString:
    names = [part.label, *(each.name for each in getattr(part, "rungs", None) or getattr(part, "items", ()))]
    return format_html(
        '<div class="traced">{}<a class="why" href="{}?{}" aria-label="Why? The history of {}">why?</a></div>',
        sheet_part(part),
        history,
        urlencode({"of": names}, doseq=True),
        part.label,
    )


@lru_cache(maxsize=500)
def _sheet(parts: bytes, campaign: str, character: str) -> SafeString:
    history = character and reverse("history", args=[campaign, character])
    drawn = (_traced(part, history) if history else sheet_part(part) for part in _read_parts(parts))
    return SafeString("".join(drawn))


@register.simple_tag
def whole_sheet(campaign: str, sheet: Any) -> SafeString:
    """Drawn once for each state that it is in. Each part links to its history, if the character has one yet."""
    traced = sheet.character.id if sheet.character.status in ("approved", "retired") else ""
    return _sheet(msgspec.json.encode(sheet.parts), campaign, traced)
