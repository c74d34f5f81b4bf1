"""Small pieces of English that sentences are made of."""

from collections.abc import Iterable


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or ["nobody"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def capitalised(text: str) -> str:
    """For "the Narrator" or "a player" at the head of a sentence. Other names keep the case that they were given."""
    return text[0].upper() + text[1:] if text.startswith(("the ", "a ")) else text


def sentence(text: str) -> str:
    """Someone's words, closed with a full stop unless they closed them already."""
    return text if not text or text[-1] in '.!?…”"。' else text + "."


def quoted(text: str) -> str:
    """Someone's words to follow a sentence, or nothing if they gave none."""
    return f" “{text}”" if text else ""
