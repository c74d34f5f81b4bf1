"""[private=…] and [note=…]. They are cut out of the text before anything else reads it, and doubt is refused."""

import difflib
import re
from collections.abc import Callable
from dataclasses import dataclass

from rules.core.refusal import Malformed

MOST = 30
_TAG = re.compile(
    r"(?<!\\)\[\s*(?P<slash>[/\\]?)\s*(?P<name>[a-z]{3,10})\s*(?P<names>(?:[=: ][^\[\]]{0,500})?)\]", re.I
)
_UNFINISHED = re.compile(r"(?<!\\)\[\s*(?:/\s*private\b|private\s*=|note\s*=)", re.I)

# Marks that held nothing but a secret, which stood at the NUL.
_WRAPPER = re.compile(
    r"\[([a-z]+)(?:=[^\[\]]*)?\]\s*\x00\s*\[/\1\]|(?<!\S)([*_~]+)\x00\2|^(?:>|-|#+) \x00$", re.I | re.M
)
# What other sites call it. Posting these as plain text would publish the secret.
_ELSEWHERE = ("whisper", "secret", "hidden", "hide", "gmonly")


@dataclass(frozen=True)
class Secret:
    kind: str
    names: str
    inside: str
    start: int
    end: int


def find(text: str) -> list[Secret]:
    found: list[Secret] = []
    opening: re.Match[str] | None = None
    tags, notes = list(_TAG.finditer(text)), bool(re.search(r"\[\s*/\s*note", text, re.I))
    for tag in tags:
        name = tag["name"].lower()
        # "[Note: running late]" is an aside, unless a closing tag says otherwise.
        if name not in ("private", "note") or (name == "note" and not notes and tag["names"][:1] not in ("", "=")):
            paired = tag["slash"] or tag["names"].startswith("=")
            if paired and (alike := difflib.get_close_matches(name, ["private", "note"], cutoff=0.8)):
                raise Malformed(
                    f"{tag[0]} looks like a misspelt {alike[0]} tag, so nothing was posted. Mend its spelling."
                )
            if name in _ELSEWHERE and tag["names"].startswith("="):
                raise Malformed(f"{tag[0]} would hide nothing here. Write [private{tag['names']}] and [/private].")
        elif not tag["slash"] and opening is None:
            opening = tag
        elif not tag["slash"]:
            raise Malformed(f"{tag[0]} is inside another secret. Close the first one before it.")
        elif opening is None or opening["name"].lower() != name:
            raise Malformed(f"{tag[0]} closes nothing. Check the spelling of its opening tag.")
        else:
            inside = text[opening.end() : tag.start()]
            found.append(Secret(name, opening["names"].lstrip("=: "), inside, opening.start(), tag.end()))
            opening = None
    if opening:
        closing = f"[/{opening['name'].lower()}]"
        raise Malformed(
            f"{opening[0]} is never closed. End the secret with {closing}, or put \\ before the bracket if it is none."
        )
    starts = {tag.start() for tag in tags}
    if any(broken.start() not in starts for broken in _UNFINISHED.finditer(text)):
        raise Malformed("A private or note tag lacks its closing square bracket.")
    if len(found) > MOST:
        raise Malformed(f"A post holds at most {MOST} secrets.")
    return found


def replaced(text: str, readers: list[list[str]], how: Callable[[Secret, list[str]], str]) -> str:
    """The text with each secret put through `how`. One that becomes nothing takes its spacing and its marks with it."""
    if not readers:
        return text
    result, at = "", 0
    for secret, seats in zip(find(text), readers, strict=True):
        result += text[at : secret.start]
        result, at = result + (shown := how(secret, seats)), secret.end
        while not shown and (around := _WRAPPER.search(result[-300:] + "\x00" + text[at : at + 300])):
            result, at = result[: len(result) - around[0].index("\x00")], at + len(around[0].partition("\x00")[2])
        if not shown and result[-1:].isspace():
            before, after = len(result.rstrip()), len(text) - len(text[at:].lstrip())
            gap = max(result[before:], text[at:after], key=lambda space: (space.count("\n"), len(space)))
            result, at = result[:before] + gap, after
    return (result + text[at:]).strip()


def as_read_by(text: str, readers: list[list[str]], seat: str | None) -> str:
    """What this seat may see of the text as typed. Their own secrets keep their tags, so a quote keeps them secret."""
    return replaced(text, readers, lambda secret, seats: text[secret.start : secret.end] if seat in seats else "")
