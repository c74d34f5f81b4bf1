"""From what was typed to safe HTML, once, on writing."""

import re

import nh3
from markdown import Markdown

from posts.prose.fiction import Fiction
from rules.core.refusal import Malformed

LONGEST = 50_000
DEEPEST = 12
# Markdown's cost is the marks in a paragraph times its length, so that is bounded as well as the post.
MOST_MARKS = 2_000
TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}
TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_TOO_DEEP = re.compile(
    rf"^(?:[ \t]*(?:>|[-+*] |[0-9]+\. )){{{DEEPEST + 1}}}(?![-* ]*$)|^ {{{4 * DEEPEST}}} *[-+*0-9>]", re.M
)
_MARK = re.compile(r"[*_~`\[\\&|\n]|https?:")


def tidy(typed: str) -> str:
    """The text as it is stored: one kind of line ending, and no control characters."""
    return _CONTROL.sub("", typed.replace("\r\n", "\n").replace("\r", "\n")).rstrip().lstrip("\n")


def render(text: str) -> str:
    if len(text) > LONGEST:
        raise Malformed(f"A post holds at most {LONGEST:,} characters, and this has {len(text):,}. Send it as two.")
    if _TOO_DEEP.search(text):
        raise Malformed(f"Quotes and lists can be nested at most {DEEPEST} deep.")
    if any(len(_MARK.findall(paragraph)) > MOST_MARKS for paragraph in text.split("\n\n")):
        raise Malformed(f"A paragraph holds at most {MOST_MARKS:,} lines and formatting marks. Add blank lines.")
    html = Markdown(extensions=["sane_lists", Fiction(), "nl2br"]).convert(text)
    return nh3.clean(html, tags=TAGS, attributes={"a": {"href"}}, link_rel="nofollow noopener noreferrer")
