"""Dice notation, as people type it on other sites."""

import re
import unicodedata
from dataclasses import dataclass

from rules.core.refusal import Malformed

MOST_DICE = 100
MOST_SIDES = 1000
MOST_ROLLS = 10
MOST_MODIFIER = 1_000_000

_MINUSES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))
_TERM = re.compile(
    r"""\s*(?P<sign>[+-])?\s*(?:
        (?P<count>[0-9]*)d(?P<sides>[0-9]+|%|f)(?P<bang>!?)
        (?:(?P<keep>kh|kl|dh|dl|h|l|k|d)(?P<kept>[0-9]*))?(?P<late_bang>!?)
        |(?P<number>[0-9]+)
    )(?=[\s+\-:#]|$)""",
    re.VERBOSE | re.IGNORECASE,
)
_NEXT_ROLL = re.compile(r"[,;](?=\s*[0-9]*d(?:[0-9%]|f\b))", re.IGNORECASE)
# What follows a formula is its label, unless it looks like more arithmetic: that must not be dropped in silence.
_NOT_A_LABEL = re.compile(r"[+*/×^(<>=!]|-\s*[0-9]|x\s*[0-9]|[0-9]*d[0-9%]|(?:k|kh|kl|dh|dl)\s*[0-9]|[0-9]+$", re.I)
_MORE_DICE = re.compile(r"\b[0-9]*d[0-9]+\b|\+\s*[0-9]|\s-\s*[0-9]", re.I)


@dataclass(frozen=True)
class Group:
    """Like dice, rolled together."""

    sign: int
    count: int
    sides: int
    fate: bool
    explodes: bool
    keep: int
    highest: bool

    def __str__(self) -> str:
        dice = f"{self.count} Fate dice" if self.fate else f"{self.count if self.count > 1 else ''}d{self.sides}"
        if self.keep < self.count:
            dice = f"the {'highest' if self.highest else 'lowest'} {self.keep} of {dice}"
        return dice + (f" with {self.sides}s exploding" if self.explodes else "")


@dataclass(frozen=True)
class Formula:
    groups: tuple[Group, ...]
    modifier: int
    label: str

    def __str__(self) -> str:
        terms = [(group.sign, str(group)) for group in self.groups]
        if self.modifier:
            terms.append((self.modifier, str(abs(self.modifier))))
        return " ".join(f"{'+' if sign > 0 else '-'} {text}" for sign, text in terms).removeprefix("+ ")


def read_formulas(typed: str) -> list[Formula]:
    pieces = _NEXT_ROLL.split(unicodedata.normalize("NFKC", typed))
    if len(pieces) > MOST_ROLLS:
        raise Malformed(f"At most {MOST_ROLLS} rolls can be made at once.")
    return [_read_formula(piece.strip()) for piece in pieces]


def _read_formula(typed: str) -> Formula:
    text = typed.translate(_MINUSES)
    groups, modifier, at = [], 0, 0
    while (term := _TERM.match(text, at)) and (at == 0 or term["sign"]):
        sign = -1 if term["sign"] == "-" else 1
        if term["number"]:
            modifier += sign * int(term["number"])
        else:
            groups.append(_read_group(sign, term))
        at = term.end()
    if not groups or _NOT_A_LABEL.match(label := text[at:].strip()) or _MORE_DICE.search(label):
        raise Malformed(
            f"“{typed}” cannot be read as dice. Try 2d6+1, 4d6kh3 or d20+4 perception, with any words last."
        )
    if sum(group.count for group in groups) > MOST_DICE:
        raise Malformed(f"The limit is {MOST_DICE} dice in one roll.")
    if abs(modifier) > MOST_MODIFIER:
        raise Malformed(f"The limit for a modifier is {MOST_MODIFIER:,}.")
    return Formula(tuple(groups), modifier, typed[at:].strip(" :#-–—"))


def _read_group(sign: int, term: re.Match[str]) -> Group:
    count, kind = int(term["count"] or 1), term["sides"].lower()
    sides = {"%": 100, "f": 3}.get(kind) or int(kind)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Malformed(f"The limit is 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
    how, number = (term["keep"] or "").lower(), int(term["kept"] or 1)
    if how in ("k", "d"):
        verb = "keep" if how == "k" else "drop"
        raise Malformed(f"Sites disagree on “{how}”. Write {how}h to {verb} the highest, or {how}l for the lowest.")
    keep = count if not how else count - number if how in ("dh", "dl") else number
    if not 1 <= keep <= count:
        raise Malformed(f"Of {count} dice, from 1 to {count} can be kept.")
    explodes = bool(term["bang"] or term["late_bang"])
    if explodes and (how or kind == "f"):
        raise Malformed("Exploding dice cannot also be Fate dice, or be kept and dropped.")
    return Group(sign, count, sides, kind == "f", explodes, keep, highest=how not in ("kl", "l", "dh"))
