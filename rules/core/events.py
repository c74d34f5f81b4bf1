"""Events: what happened, how it changes the table, and how it reads."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, TypeVar

import msgspec
from msgspec import Struct

from rules.core.dice import Draw
from rules.core.state import AnyTable
from rules.core.words import capitalised


class Die(Struct, omit_defaults=True):
    sides: int
    face: int
    kept: bool = True
    shown: str = ""  # In place of the face's number, as on a Fate die.


class Throw(Struct):
    """One roller's dice on a card."""

    label: str
    dice: list[Die]


class Card(Struct, omit_defaults=True):
    """How an event reads. A quiet card is book-keeping: it is in the audit, but not under a post."""

    text: str
    rule: str = ""
    throws: list[Throw] = []
    quiet: bool = False


class Event(Struct):
    """Holds outcomes, never requests, so that mending a rule cannot change an old campaign."""

    type: ClassVar[str]
    version: ClassVar[int]

    def apply(self, table: AnyTable) -> None:
        """The fold. It never validates, rolls or looks up a price."""

    def tell(self, table: AnyTable) -> Card:
        """Called with the table as it stood just before this event."""
        raise NotImplementedError

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turn the data of `version` into that of the one after it."""
        raise UnknownEvent(f"There is no way to read version {version} of {cls.type}.")


class UnknownEvent(Exception):
    """The log holds something that this Longbox cannot read. Replay must stop rather than guess."""


EventT = TypeVar("EventT", bound=Event)
EVENT_TYPES: dict[str, type[Event]] = {}
_decoders: dict[tuple[str, int], Callable[[Any], Event]] = {}


def event(name: str, version: int = 1) -> Callable[[type[EventT]], type[EventT]]:
    """Give an event class the name and version under which it is stored for ever."""

    def register(cls: type[EventT]) -> type[EventT]:
        if name in EVENT_TYPES:
            raise ValueError(f"Two events are called {name}.")
        cls.type, cls.version = name, version
        EVENT_TYPES[name] = cls
        _decoders[name, version] = msgspec.json.Decoder(cls).decode
        return cls

    return register


def read_event(name: str, version: int, data: bytes | msgspec.Raw) -> Event:
    if decode := _decoders.get((name, version)):
        return decode(data)
    cls = EVENT_TYPES.get(name)
    if cls is None or version > cls.version:
        raise UnknownEvent(f"This Longbox does not know version {version} of the event type {name}.")
    fields = msgspec.json.decode(data)
    for old in range(version, cls.version):
        fields = cls.upgrade(old, fields)
    return msgspec.convert(fields, cls)


# How a move came to be made: by the seat's holder, by the Narrator for them, by their standing order,
# as a decision's default, or by the rules with nobody choosing.
Via = Literal["hand", "proxy", "order", "default", "rules"]


class Record(Struct):
    """An event with its circumstances, ready for the log."""

    seq: int
    event: Event
    data: bytes
    card: Card
    seat: str
    via: Via
    issue: int
    scene: str | None
    audience: list[str] | None  # The seats, or the chapter of a private Scene, that may see it. None is everyone.
    draw: Draw | None = None
    next_seed_hash: str = ""


def fold(table: AnyTable, happened: Event) -> None:
    table.seq += 1
    happened.apply(table)


def tell(table: AnyTable, happened: Event, via: Via) -> Card:
    card = happened.tell(table)
    # What is done in someone's name while they are not there is never mere book-keeping.
    card.quiet &= via not in ("order", "default")
    card.text = capitalised(card.text)
    for throw in card.throws:
        throw.label = capitalised(throw.label)
    return card
