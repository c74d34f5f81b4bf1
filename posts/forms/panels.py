"""Decisions and menus, ready for a template."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from campaigns.audiences import Viewer
from campaigns.models import Wait
from posts.chairs import may_see
from posts.forms.offers import OfferForm, offer_form
from rules.core.moves import Decision, Move, Offer
from rules.core.refusal import Refusal
from rules.core.turn import AnyChair
from rules.offers import Menu, answers, own_moves


@dataclass
class Panel:
    forms: list[OfferForm]
    unavailable: list[tuple[str, Refusal]]
    decision: Decision | None = None
    wait: Wait | None = None
    heading: str = ""

    @cached_property
    def folds(self) -> list["Panel"]:
        """Forms that share a heading, if that hides more than one, and leaves something in view."""
        under: dict[str, list[OfferForm]] = {}
        for form in self.forms:
            if (move := form.offer.move).heading and move.shelf != "common":
                under.setdefault(move.heading, []).append(form)
        return [Panel(forms, [], heading=name) for name, forms in under.items() if 1 < len(forms) < len(self.forms)]

    @property
    def in_view(self) -> list[OfferForm]:
        return [form for form in self.forms if not any(form in fold.forms for fold in self.folds)]

    @property
    def in_use(self) -> bool:
        return any(form.open for form in self.forms)

    def __bool__(self) -> bool:
        return bool(self.forms or self.unavailable or self.decision)


def _panel(chair: AnyChair, menu: Menu, typed: QueryDict | None) -> Panel:
    forms = [offer_form(chair, offer, typed) for offer in menu.offers]
    return Panel(forms, [(kind.title, refusal) for kind, refusal in menu.unavailable])


def decision_panels(
    chair: AnyChair, decisions: Iterable[Decision], waits: Iterable[Wait], typed: QueryDict | None
) -> list[Panel]:
    clocks, panels = {wait.decision: wait for wait in waits}, []
    for decision in decisions:
        panels.append(panel := _panel(chair, answers(chair.game, chair.table, decision), typed))
        panel.decision, panel.wait = decision, clocks.get(decision.id)
        if panel.in_view and not decision.optional:
            panel.in_view[0].usual = True
    return panels


def moves_panel(
    viewer: Viewer,
    chair: AnyChair,
    typed: QueryDict | None,
    kinds: Callable[[type[Move]], bool],
    offers: Callable[[Offer], bool] | None = None,
) -> Panel:
    if viewer.seat is None:
        return Panel([], [])
    menu = own_moves(chair, lambda kind: kinds(kind) and may_see(viewer, chair, kind))
    return _panel(chair, Menu(list(filter(offers, menu.offers))) if offers else menu, typed)
