"""Sheets and boards, drawn as HTML and inline SVG. Each picture has its text equivalent."""

from functools import lru_cache
from typing import Any

import msgspec
from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from rules.core.sheet import AnyPart, Chart, Ladder, Raises

register = template.Library()
_read_parts = msgspec.json.Decoder(list[AnyPart]).decode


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
