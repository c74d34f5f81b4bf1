"""Python-Markdown, with the readings taken out that swallow what story-tellers type."""

import re
from collections.abc import Collection
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown, treeprocessors
from markdown.blockprocessors import BlockQuoteProcessor, HashHeaderProcessor
from markdown.extensions.sane_lists import SaneOListProcessor
from markdown.extensions.tables import TableProcessor
from markdown.inlinepatterns import InlineProcessor
from markdown.util import AtomicString, Registry

ADDRESS = r"https?://(?:[^\s<>()\[\]\x02]|\([^\s<>()\x02]*\)){1,2000}"
# Emphasis opens after a space or opening punctuation and closes before the like, so 2d6*2 and ^_^ stay as typed.
OPENS = r"(?<![^\s(\[\"'“‘«—–*_~\x03])"
CLOSES = r"(?![^\s)\]\"'”’».,;:!?…—–\-*_~\x02])"


class Heading(HashHeaderProcessor):
    RE = re.compile(r"(?:^|\n)(?P<level>#{1,6}) +(?P<header>\S[^\n]*)(?:\n|$)")


class Quote(BlockQuoteProcessor):
    RE = re.compile(r"(^|\n)[ ]{0,3}>(?:[ ]|(?=[^\W_]{2}|[>\"“*]|$))(.*)", re.MULTILINE)


class Numbered(SaneOListProcessor):
    def test(self, parent: Element, block: str) -> bool:
        """Only 1, 2, 3 is a list: a browser would renumber a year or a countdown."""
        numbers = [int(number) for number in re.findall(r"^ {0,3}([0-9]{1,9})\. ", block, re.MULTILINE)]
        last = self.lastChild(parent)
        first = len(last) + 1 if last is not None and last.tag == "ol" else 1
        return super().test(parent, block) and bool(numbers) and numbers == list(range(first, first + len(numbers)))


class Emphasis(InlineProcessor):
    def __init__(self, mark: str, tags: str, edges: bool) -> None:
        sign, run = re.escape(mark[0]), re.escape(mark)
        opens, closes = (OPENS, CLOSES) if edges else ("", "")
        # The span stops at the next like mark, so a stray one costs its own stretch and not the rest of the post.
        super().__init__(rf"{opens}{run}(?![\s{sign}])((?:(?!{run}).)+?{sign}?)(?<!\s){run}(?!{sign}){closes}")
        self.tags = tags.split()

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        outer = inner = Element(self.tags[0])
        for tag in self.tags[1:]:
            inner = SubElement(inner, tag)
        inner.text = m[1]
        return outer, m.start(), m.end()


class Link(InlineProcessor):
    """Only a web address makes a link: [Elvish](whispering) is a stage direction."""

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        link = Element("a", href=self.unescape(m["address"]))
        link.text = m.groupdict().get("words") or AtomicString(m["address"])
        return link, m.start(), m.end()


class BareLink(Link):
    ANCESTOR_EXCLUDES = ("a",)


class Picture(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        words = self.unescape(m["words"]) or "A picture"
        return Element("img", src=self.unescape(m["address"]), alt=words, title=words), m.start(), m.end()


class Mention(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        mention = Element("span", {"class": "mention"})
        mention.text = AtomicString(m[0])
        return mention, m.start(), m.end()


class Table(TableProcessor):
    def test(self, parent: Element, block: str) -> bool:
        """Markdown drops the cells that overflow a row, so such a table stays as it was typed."""
        rows = [row.strip() for row in block.split("\n")]
        base: Any = super()
        return base.test(parent, block) and all(len(base._split_row(row)) <= len(self.separator) <= 50 for row in rows)


class Ampersand(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        return self.md.htmlStash.store("&amp;"), m.start(), m.end()


class Fiction(Extension):
    def __init__(self, accounts: Collection[str] = ()) -> None:
        super().__init__()
        self.accounts = sorted(accounts, key=len, reverse=True)

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.deregister("html_block")
        blocks, inline = md.parser.blockprocessors, md.inlinePatterns
        for name in ("code", "reference", "setextheader"):
            blocks.deregister(name)
        blocks.register(Heading(md.parser), "hashheader", 70)
        blocks.register(Numbered(md.parser), "olist", 40)
        blocks.register(Quote(md.parser), "quote", 20)
        blocks.register(Table(md.parser, {"use_align_attribute": True}), "table", 75)
        backtick, escape = inline["backtick"], inline["escape"]
        # Starting from nothing, so that a pattern added to Markdown later cannot swallow words here.
        md.inlinePatterns = inline = Registry()
        md.treeprocessors.register(treeprocessors.InlineProcessor(md), "inline", 20)
        inline.register(backtick, "backtick", 190)
        inline.register(escape, "escape", 180)
        own = "/pictures/[0-9a-f]{32}/"
        inline.register(
            Picture(rf"!\[(?P<words>[^\[\]]{{0,300}})\]\((?P<address>{own}|(?=https:){ADDRESS})\)", md), "picture", 170
        )
        if self.accounts:
            names = "|".join(map(re.escape, self.accounts))
            inline.register(Mention(rf"(?<![\w@])@(?i:{names})(?!\w)", md), "mention", 110)
        inline.register(Link(rf"\[(?P<words>[^\[\]]{{1,300}})\]\((?P<address>{ADDRESS})\)", md), "link", 160)
        inline.register(BareLink(rf"\b(?P<address>{ADDRESS})(?<![.,;:!?'\"”’*_…])", md), "autolink", 120)
        inline.register(Ampersand(r"&(?=#?\w+;)", md), "ampersand", 80)
        for priority, (mark, tags, edges) in enumerate(
            [
                ("_", "em", True),
                ("*", "em", True),
                ("~~", "s", False),
                ("__", "strong", True),
                ("**", "strong", False),
                ("***", "strong em", False),
            ]
        ):
            inline.register(Emphasis(mark, tags, edges), mark, 50 + priority)
