"""An offer as a form, and the move that comes back from it."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.http import QueryDict

from posts.forms.answers import read_fields
from posts.forms.inputs import Builder, Input
from rules.common.catalogue import moves_of, read_move
from rules.core.game import AnyGame
from rules.core.moves import Move, Offer
from rules.core.refusal import Malformed, Refusal
from rules.core.turn import AnyChair
from rules.offers import weigh


class Carried(msgspec.Struct):
    """What a form holds out of sight: the move as offered, and which of its fields were asked."""

    move: dict[str, Any]
    asked: list[str]


@dataclass(eq=False)
class OfferForm:
    prefix: str
    offer: Offer
    carried: str
    inputs: list[Input]
    live: bool
    open: bool = False
    usual: bool = False  # The first answer to a decision, which stands out from the rest.
    lines: list[str] = field(default_factory=list)

    @property
    def one_tap(self) -> bool:
        return not (self.inputs or self.live or (self.offer.note and self.offer.move.shelf != "common"))


def offer_form(chair: AnyChair, offer: Offer, typed: QueryDict | None = None) -> OfferForm:
    kind, values = type(offer.move), msgspec.json.decode(msgspec.json.encode(offer.move))
    # The same offer has the same name on the next rendering, so what was typed into it finds its way back.
    fixed = {name: value for name, value in values.items() if name not in offer.ask}
    prefix = "m" + hashlib.sha256(msgspec.json.encode([fixed, offer.label])).hexdigest()[:8]
    sent = typed if typed and prefix in typed else None
    inputs = Builder(offer.ask, offer.filled, sent).inputs(kind, values, prefix)
    carried = msgspec.json.encode(Carried(values, [each.name.removeprefix(f"{prefix}-") for each in inputs]))
    form = OfferForm(prefix, offer, carried.decode(), inputs, live=kind.weigh is not Move.weigh)
    form.open = bool(sent and prefix in (sent.get("do"), sent.get("weigh")))
    if form.live and sent and form.open:
        form.lines = weigh_form(chair, sent, prefix)
    elif form.live and not inputs:
        form.lines = weigh(chair, offer.move)
    return form


def sent_move(game: AnyGame, typed: QueryDict, prefix: str, *, unfinished: bool = False) -> Move:
    try:
        carried = msgspec.json.decode(str(typed.get(prefix, "")), type=Carried)
        kind = moves_of(game)[carried.move["type"]]
    except (msgspec.DecodeError, KeyError, TypeError) as error:
        raise Malformed("That move could not be read. Reload the page and choose it again.") from error
    fixed = {name: value for name, value in carried.move.items() if name not in carried.asked}
    return read_move(
        game, fixed | read_fields(kind, carried.asked, typed, f"{prefix}-", carried.move if unfinished else None)
    )


def weigh_form(chair: AnyChair, typed: QueryDict, prefix: str) -> list[str]:
    try:
        return weigh(chair, sent_move(chair.game, typed, prefix, unfinished=True))
    except Refusal as refusal:
        return [str(refusal)]
