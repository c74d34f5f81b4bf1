"""Why a value is what it is: the events that made it, each with its post."""

from dataclasses import dataclass, field
from typing import Any

from campaigns import log, projections
from campaigns.audiences import Viewer, packed
from campaigns.chain import read_body
from campaigns.models import Entry
from posts.models import Part
from rules.common.characters import CharacterApproved
from rules.common.issues import IssueStarted
from rules.common.readings import Change, Readings, changes, readings
from rules.common.scenes import SceneOpened
from rules.core.events import fold
from rules.core.refusal import Malformed
from rules.core.sheet import Chart
from rules.core.state import Character

MOST_MOMENTS = 200


@dataclass
class Step:
    seq: int
    issue: int
    change: Change
    entry: Entry | None = None  # None where the event is not the viewer's to see.
    post: str | None = None


@dataclass
class Trace:
    label: str
    steps: list[Step] = field(default_factory=list)

    @property
    def chart(self) -> Chart | None:
        points = [(step.issue, held) for step in self.steps if type(held := step.change.after) is int]
        if len(points) < 2 or min(held for _, held in points) < 0:
            return None
        issues, values = zip(*points, strict=True)
        steps = [f"#{issue}" if issues[0] < issues[-1] else "" for issue in issues]
        return Chart("Over the campaign", steps, {self.label: list(values)})


def seq_at(viewer: Viewer, at: str) -> int:
    """An event's number as typed, or the last event that the viewer can see of the post with that id."""
    campaign, at = viewer.campaign, at.strip()
    parts = (
        Part.objects.filter(viewer.audible, post=at, thread__campaign=campaign) if at.isalnum() else Part.objects.none()
    )
    seqs = viewer.entries().filter(seq__in=[seq for each in parts.values_list("seqs", flat=True) for seq in each])
    if found := seqs.order_by("-seq").first():
        return found.seq
    if not (at.isdecimal() and len(at) < 10 and 1 <= int(at) <= campaign.seq):
        raise Malformed(f"Give the id of a post, or an event's number from 1 to {campaign.seq}.")
    return int(at)


def moments(viewer: Viewer, character: Character[Any]) -> dict[int, str]:
    """Times to choose from, by event: their approval, the latest Scenes and Issues that the viewer saw, and now."""
    campaign = viewer.campaign
    starts = viewer.entries().filter(type__in=[SceneOpened.type, IssueStarted.type], seq__gt=character.submitted)
    latest = list(starts.order_by("-seq").values_list("seq", flat=True)[:MOST_MOMENTS])
    approvals = viewer.entries().filter(type=CharacterApproved.type, characters=packed([character.id]))
    named = dict.fromkeys(approvals.order_by("seq").values_list("seq", flat=True)[:1], "their approval")
    for seq, body in campaign.events.filter(seq__in=latest).values_list("seq", "body"):
        match read_body(body).event():
            case SceneOpened(title=title):
                named[seq] = f"the start of “{title}”"
            case IssueStarted(word=word, number=number):
                named[seq] = f"the start of {word} #{number}"
    return dict(sorted((named | {campaign.seq: "now"}).items()))


def trace(viewer: Viewer, character: str) -> list[Trace]:
    campaign, table = viewer.campaign, projections.blank_table(viewer.campaign)
    traces: dict[str, Trace] = {}
    before: Readings = {}
    times = set()
    for body in log.read(campaign, campaign.seq):
        fold(table, body.event())
        if character in table.characters and not body.type.startswith("post."):
            for change in changes(before, before := readings(campaign.game, table, character)):
                traces.setdefault(change.value.label, Trace(change.value.label)).steps.append(
                    Step(table.seq, body.issue, change)
                )
                times.add(body.at)
    steps = [step for each in traces.values() for step in each.steps]
    entries = {entry.seq: entry for entry in viewer.entries().filter(seq__in={step.seq for step in steps})}
    parts = Part.objects.filter(viewer.audible, created__in=times, thread__campaign=campaign)
    posts = {seq: post for post, seqs in parts.values_list("post", "seqs") for seq in seqs}
    for step in steps:
        if entry := entries.get(step.seq):
            step.entry, step.post = entry, posts.get(step.seq)
    return list(traces.values())
