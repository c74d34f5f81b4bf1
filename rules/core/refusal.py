"""The two ways a turn can fail."""


class Refusal(Exception):
    """A move that may not be made. Nothing is recorded, and the message goes to whoever tried it."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(f"{message} ({rule})" if rule else message)
        self.message = message
        self.rule = rule


class Malformed(Refusal):
    """The move could not be read."""


class NotYours(Refusal):
    """The move belongs to another seat."""


class Stale(Refusal):
    """The move answers something that has closed."""


class RulesFault(Exception):
    """A game broke its contract with the engine: a bug, never the player's doing."""
