"""Cards and their dice, drawn as HTML and inline SVG. Each picture has its text equivalent."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.models import Entry
from posts.reading import read_card

register = template.Library()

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
