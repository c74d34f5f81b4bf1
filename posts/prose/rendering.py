"""From what was typed to safe HTML, once, on writing."""

import re
from collections.abc import Collection
from html import unescape

import nh3
from markdown import Markdown

from posts.prose.bbcode import COLOURS, BBCode
from posts.prose.fiction import Fiction
from rules.core.refusal import Malformed

LONGEST = 50_000
DEEPEST = 12
# Markdown's cost is the marks in a paragraph times its length, so that is bounded as well as the post.
MOST_MARKS = 2_000
TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}
TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"}
TAGS |= {"cite", "details", "div", "img", "span", "summary", "u"}
_CLEANER = nh3.Cleaner(
    tags=TAGS,
    attributes={"a": {"href"}, "img": {"src", "alt", "title"}},
    allowed_classes={"span": {*COLOURS, "mention", "ooc", "roll"}, "div": {"secret"}},
    set_tag_attribute_values={"img": {"loading": "lazy", "referrerpolicy": "no-referrer"}},
    link_rel="nofollow noopener noreferrer",
)

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_TOO_DEEP = re.compile(
    rf"^(?:[ \t]*(?:>|[-+*] |[0-9]+\. )){{{DEEPEST + 1}}}(?![-* ]*$)|^ {{{4 * DEEPEST}}} *[-+*0-9>]", re.M
)
_MARK = re.compile(r"[*_~`\[\\&|@\n]|https?:")


def tidy(typed: str) -> str:
    """The text as it is stored: one kind of line ending, and no control characters."""
    return _CONTROL.sub("", typed.replace("\r\n", "\n").replace("\r", "\n")).rstrip().lstrip("\n")


def check_length(text: str) -> None:
    if len(text) > LONGEST:
        raise Malformed(f"A post holds at most {LONGEST:,} characters, and this has {len(text):,}. Send it as two.")


def render(text: str, accounts: Collection[str] = (), *, without_ooc: bool = False) -> str:
    """`accounts` are the names that an @ can mention."""
    if _TOO_DEEP.search(text):
        raise Malformed(f"Quotes and lists can be nested at most {DEEPEST} deep.")
    if any(len(_MARK.findall(paragraph)) > MOST_MARKS for paragraph in text.split("\n\n")):
        raise Malformed(f"A paragraph holds at most {MOST_MARKS:,} lines and formatting marks. Add blank lines.")
    markdown = Markdown(extensions=["sane_lists", Fiction(accounts), BBCode(without_ooc), "nl2br"])
    return _CLEANER.clean(markdown.convert(text)).strip()


def plain(html: str) -> str:
    """The words that a reader sees."""
    return " ".join(unescape(nh3.clean(re.sub(r"</(?:cite|summary|t[dh])>", r" \g<0>", html), tags=set())).split())
