"""The Narrator puts a contest right. It needs the whole log, so it starts here and not with an offer."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

from campaigns import log, projections
from campaigns.audiences import Viewer
from campaigns.locking import locked
from campaigns.models import Campaign
from campaigns.turns import take_turn
from rules.common import putting_right
from rules.common.corrections import read_value
from rules.common.putting_right import Logged, PutRight, Reviewed
from rules.core.events import Event
from rules.core.fields import Id, OptionalLine, Reason, label
from rules.core.refusal import NotYours, Refusal, Stale
from rules.core.state import NARRATOR, AnyTable
from rules.engine import Request


class Ruling(msgspec.Struct):
    contest: Id
    verdict: Literal["amend", "cancel", "void", "overrule"]
    reason: Reason
    ruling: Annotated[OptionalLine, label("What happens instead")] = ""
    chosen: list[Id] = []
    value: Id = ""
    to: Annotated[OptionalLine, label("New value")] = ""


@dataclass
class Review:
    table: AnyTable
    contests: list[Reviewed]

    def proposals(self, campaign: Campaign, contest: Reviewed) -> dict[str, str]:
        """What could be undone, in words."""
        found = {} if contest.struck else putting_right.reversals(campaign.game, self.table, contest, "")
        return {key: each.tell(self.table).text.replace("The Narrator corrects ", "") for key, each in found.items()}


def review(viewer: Viewer, campaign: Campaign, scene: str) -> Review:
    if not viewer.narrates:
        raise NotYours("Only the Narrator puts a contest right.")
    table = projections.blank_table(campaign)
    logged = (
        Logged(body.event(), body.scene, body.at, bool(body.draw), body.audience)
        for body in log.read(campaign, campaign.seq)
    )
    return Review(table, putting_right.review(campaign.game, table, logged, scene or None))


def put_right(viewer: Viewer, scene: str, ruling: Ruling) -> None:
    with locked(viewer.campaign.id) as campaign:
        reviewed = review(viewer, campaign, scene)
        contest = next((each for each in reviewed.contests if each.id == ruling.contest), None)
        if contest is None or contest.struck:
            raise Stale("That contest is not in this thread, or has been struck out already.")
        if (ruling.verdict in ("amend", "cancel")) != bool(contest.open):
            raise Stale("An open contest can be amended or cancelled, and a finished one overruled or voided.")
        move = PutRight(scene or None, _events(campaign, reviewed.table, contest, ruling), contest.audience)
        take_turn(campaign, viewer.seated(), Request(NARRATOR, moves=[move]), table=reviewed.table)


def _events(campaign: Campaign, table: AnyTable, contest: Reviewed, ruling: Ruling) -> list[Event]:
    if ruling.verdict == "amend":
        values = {value.label: value for value in contest.open.values} if contest.open else {}
        if (value := values.get(ruling.value)) is None:
            raise Refusal("Choose what to amend.")
        return [putting_right.amendment(table, value, read_value(value, ruling.to), ruling.reason)]
    if (ruling.verdict == "overrule") != bool(ruling.ruling):
        raise Refusal("To overrule, say what happens instead. To void or cancel, leave that empty.")
    proposed = putting_right.reversals(campaign.game, table, contest, ruling.reason)
    if not set(ruling.chosen) <= set(proposed):
        raise Stale("One of those reversals no longer applies. Look them over again.")
    struck = putting_right.strike(contest, ruling.verdict, ruling.ruling, ruling.reason)
    return [struck, *(each for key, each in proposed.items() if key in ruling.chosen)]
