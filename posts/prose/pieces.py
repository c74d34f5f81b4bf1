from typing import NamedTuple

from campaigns.chain import digest


class Piece(NamedTuple):
    """A stretch of a post that has one audience, and that one event holds the hash of."""

    salt: str
    text: str

    @property
    def digest(self) -> str:
        return digest(f"{self.salt}:{self.text}")
