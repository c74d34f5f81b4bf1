"""Small pieces of English that sentences are made of."""

from collections.abc import Iterable
from itertools import count


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or ["nobody"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def capitalised(text: str) -> str:
    """For "the Narrator" or "a player" at the head of a sentence. Other names keep the case that they were given."""
    return upper_first(text) if text.startswith(("the ", "a ")) else text


def sentence(text: str) -> str:
    """Someone's words, closed with a full stop unless they closed them already."""
    return text if not text or text[-1] in '.!?…”"。' else text + "."


def quoted(text: str) -> str:
    """Someone's words to follow a sentence, or nothing if they gave none."""
    return f" “{text}”" if text else ""


def repeats(names: Iterable[str]) -> bool:
    """Whether any name comes twice, whatever its case."""
    folded = [name.casefold() for name in names]
    return len(set(folded)) < len(folded)


def unused(example: str, taken: Iterable[str]) -> str:
    """An offer's example must be legal as it stands, so it is numbered once the name is taken."""
    held = {name.casefold() for name in taken}
    return next(name for n in count(1) if (name := f"{example} {n}" if n > 1 else example).casefold() not in held)
