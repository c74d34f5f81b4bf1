"""The forum tags that people already know, as a Markdown extension. A tag that is unknown or unpaired stays text."""

import re
from collections.abc import Iterator
from colorsys import rgb_to_hls
from dataclasses import dataclass, field
from html import escape

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from rules.core.refusal import Malformed

DEEPEST = 12
INLINE = {"b": "strong", "i": "em", "u": "u", "s": "s"}
COLOURS = {
    "red": "red crimson maroon darkred firebrick",
    "orange": "orange brown gold yellow goldenrod darkorange",
    "green": "green lime olive darkgreen limegreen",
    "teal": "teal cyan aqua turquoise",
    "blue": "blue navy darkblue royalblue skyblue indigo",
    "purple": "purple violet magenta fuchsia pink",
    "grey": "grey gray silver white black",
}
# Stored text holds no control character, so only Longbox can write this tag.
SECRET = "\x01"
PICTURE = re.compile(r"https://[^\s\"<>]{1,2000}|/pictures/[0-9a-f]{32}/")
ADDRESS = re.compile(r"https?://[^\s\"<>]{1,2000}")
_QUOTES = "\"'“”‘’«» "
_TOKEN = re.compile(
    rf"`[^`\n{SECRET}]{{1,300}}`|(?<!\\)\[\[(?P<dice>[\s0-9+-]{{0,20}}[dD][0-9%fF][^\[\]\n]{{0,200}})\]\]"
    rf"|(?<!\\)\[(?P<slash>/?)(?P<name>{SECRET}|b|i|u|s|colou?r|url|img|quote|spoiler|ooc|roll|dice)(?:\s*=(?P<value>[^\[\]\n]{{0,2000}}))?\]",
    re.IGNORECASE,
)


@dataclass
class Tag:
    name: str = ""
    value: str = ""
    opening: str = ""
    closing: str = ""
    children: list["Tag | str"] = field(default_factory=list)

    @property
    def inside(self) -> str:
        return "".join(c if isinstance(c, str) else c.opening + c.inside + c.closing for c in self.children)

    @property
    def formula(self) -> str:
        """[roll=Stealth]d20[/roll] and [roll]d20 Stealth[/roll] are the same."""
        return f"{self.inside.strip()} {self.value}".strip()


def parse(text: str) -> Tag:
    stack, at = [Tag()], 0

    def give_up(count: int) -> None:
        for _ in range(count):
            unclosed = stack.pop()
            stack[-1].children += [unclosed.opening, *unclosed.children]

    for token in _TOKEN.finditer(text):
        stack[-1].children.append(text[at : token.start()])
        at, name = token.end(), (token["name"] or "").lower().replace("colour", "color")
        names = [tag.name for tag in reversed(stack)]
        if token["dice"]:
            stack[-1].children.append(Tag("roll", "", "[[", "]]", [token["dice"]]))
        elif name and not token["slash"]:
            if len(stack) > DEEPEST:
                raise Malformed(f"At most {DEEPEST} tags can be open at once. Close some, as in [b]this[/b].")
            stack.append(Tag(name, (token["value"] or "").strip(_QUOTES), token[0]))
        elif name and name in names and (name == SECRET or SECRET not in names[: names.index(name)]):
            give_up(names.index(name))
            stack[-1].closing = token[0]
            stack[-2].children.append(stack.pop())
        else:
            stack[-1].children.append(token[0])
    stack[-1].children.append(text[at:])
    give_up(len(stack) - 1)
    return stack[0]


def formulas(tag: Tag, secret: str = "") -> Iterator[tuple[str, str]]:
    """The dice to roll, each with the value of the secret around it. Those in a quote have been rolled already."""
    if tag.name in ("roll", "dice") and SECRET not in tag.inside:
        yield tag.formula, secret
    elif tag.name != "quote":
        for child in tag.children:
            if isinstance(child, Tag):
                yield from formulas(child, tag.value if tag.name == SECRET else secret)


def _colour(value: str) -> str:
    """The nearest of a few that can be read on both light and dark paper."""
    if re.fullmatch(r"#?(?:[0-9a-f]{3}){1,2}", value):
        digits = value.lstrip("#")
        hue, _, saturation = rgb_to_hls(
            *(byte / 255 for byte in bytes.fromhex(digits if len(digits) == 6 else "".join(d * 2 for d in digits)))
        )
        bands = [
            (15, "red"),
            (70, "orange"),
            (160, "green"),
            (195, "teal"),
            (260, "blue"),
            (335, "purple"),
            (361, "red"),
        ]
        return "grey" if saturation < 0.15 else next(name for top, name in bands if hue * 360 < top)
    return next((name for name, alike in COLOURS.items() if value in alike.split()), "grey")


class Tags(Preprocessor):
    def __init__(self, md: Markdown, without_ooc: bool) -> None:
        super().__init__(md)
        self.without_ooc = without_ooc

    def run(self, lines: list[str]) -> list[str]:
        return self._all(parse("\n".join(lines))).split("\n")

    def _all(self, tag: Tag) -> str:
        return "".join(child if isinstance(child, str) else self._one(child) for child in tag.children)

    def _html(self, html: str) -> str:
        return self.md.htmlStash.store(html)

    def _inline(self, tag: Tag, opening: str, closing: str) -> str:
        # Wrapped line by line, after any list or quote mark, so that it never straddles a paragraph.
        return re.sub(
            r"^(\s*(?:(?:[-*+>]|#+|[0-9]+\.) +)*)(\S.*)$",
            lambda line: (
                line[0]
                if re.fullmatch(r"[-*_ ]{3,}", line[0])
                else line[1] + self._html(opening) + line[2] + self._html(closing)
            ),
            self._all(tag),
            flags=re.MULTILINE,
        )

    def _block(self, tag: Tag, opening: str, closing: str) -> str:
        return f"\n\n{self._html(opening)}\n\n{self._all(tag).strip()}\n\n{self._html(closing)}\n\n"

    def _one(self, tag: Tag) -> str:
        name, value, inside = tag.name, tag.value, tag.inside.strip()
        if name in INLINE and not value:
            return self._inline(tag, f"<{INLINE[name]}>", f"</{INLINE[name]}>")
        if name == "color" and re.fullmatch(r"#?\w{3,20}", value):
            return self._inline(tag, f'<span class="{_colour(value.lower())}">', "</span>")
        if name == "ooc" and not value:
            return "" if self.without_ooc else self._inline(tag, '<span class="ooc">', "</span>")
        if name in ("url", "img", "roll", "dice") and SECRET in inside:
            return tag.opening + self._all(tag) + tag.closing
        if name == "url" and ADDRESS.fullmatch(value or inside):
            return self._html(f'<a href="{escape(value or inside)}">{escape(inside or value)}</a>')
        if name == "img" and PICTURE.fullmatch(inside):
            return self._html(f'<img src="{escape(inside)}" alt="{escape(value) or "A picture"}">')
        if name in ("roll", "dice"):
            return self._html(f'<span class="roll">{escape(tag.formula)}</span>')
        if name == "quote":
            return self._block(tag, "<blockquote>" + f"<cite>{escape(value)}</cite>" * bool(value), "</blockquote>")
        if name == "spoiler":
            return self._block(tag, f"<details><summary>{escape(value) or 'Spoiler'}</summary>", "</details>")
        if name == SECRET:
            return self._block(tag, f'<div class="secret"><cite>{escape(value)}</cite>', "</div>")
        return tag.opening + self._all(tag) + tag.closing


class BBCode(Extension):
    def __init__(self, without_ooc: bool = False) -> None:
        super().__init__()
        self.without_ooc = without_ooc

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(Tags(md, self.without_ooc), "bbcode", 20)
