"""The comparisons themselves: each kind of break is noticed, and no mere addition is taken for one."""

from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from tests.frozen.differences import differences
from tests.frozen.narrowing import api_breaks, call_breaks, input_breaks
from tests.frozen.releases import HERE, frozen

FIRST, GONE = HERE / "format-1", object()
POSTS, SHAPES = "paths|/api/v1/threads/{thread_id}/posts/", "components|schemas"


def changed(held, path, value):
    *steps, last = (int(step) if step.isdecimal() and len(step) < 3 else step for step in path.split("|"))
    holder = reduce(getitem, steps, copy := deepcopy(held))
    holder.pop(last) if value is GONE else holder.__setitem__(last, value)
    return copy


@pytest.mark.parametrize(
    ("path", "value", "noticed"),
    [
        (POSTS, GONE, "is gone"),
        (f"{POSTS}|get|parameters|0", GONE, "query page is gone"),
        (f"{POSTS}|get|parameters|0|required", True, "now required"),
        (f"{POSTS}|get|security", [{"token": []}], "fewer credentials"),
        (f"{POSTS}|post|responses|201", GONE, "no longer answers 201"),
        (f"{SHAPES}|TurnRequest|required", ["text"], "text is now required"),
        (f"{SHAPES}|TurnRequest|properties|moves|maxItems", 5, "tighter maxItems"),
        (f"{SHAPES}|TurnRequest|properties|cue|default", False, "another default"),
        (f"{SHAPES}|TurnRequest|properties|text|enum", ["Hi"], "fewer values"),
        (f"{SHAPES}|Event|properties|seq", GONE, "events[].seq is gone"),
        (f"{SHAPES}|Event|properties|seq|type", "string", "another type"),
        (f"{SHAPES}|Post|properties|html|nullable", True, "html has another type"),
        (f"{SHAPES}|Post|required", [], "no longer always given"),
        (f"{SHAPES}|Post|properties|mood", {"type": "string"}, None),
        (f"{SHAPES}|TurnRequest|properties|moves|maxItems", 500, None),
        (f"{SHAPES}|TurnRequest|properties|text|nullable", True, None),
        ("paths|/api/v1/more/", {}, None),
    ],
)
def test_a_change_to_the_api(path, value, noticed):
    found = list(api_breaks(old := frozen(FIRST, "openapi"), changed(old, path, value)))
    assert any(noticed in each for each in found) if noticed else found == []


@pytest.mark.parametrize(
    ("path", "value", "noticed"),
    [
        ("any game: roll", GONE, True),
        ("any game: roll|$defs|FreeRoll|properties|secret", GONE, True),
        ("any game: roll|$defs|FreeRoll|properties|formula|maxLength", 20, True),
        ("any game: vote|$defs|CastVote|properties|ballot|enum", ["yes", "no"], True),
        ("any game: vote|$defs|CastVote|properties|ballot|enum", ["yes", "no", "abstain", "later"], False),
    ],
)
def test_a_change_to_a_move(path, value, noticed):
    old = frozen(FIRST, "inputs")
    assert bool(list(input_breaks(old, changed(old, path, value)))) is noticed


@pytest.mark.parametrize(
    ("now", "noticed"),
    [
        ([["file", True]], True),
        ([["file", True], ["--replace", True]], True),
        ([["into", False], ["file", True], ["--replace", False]], True),
        ([["file", True], ["--replace", False], ["--why", True]], True),
        ([["file", False], ["into", False], ["--why", False], ["--replace", False]], False),
    ],
)
def test_a_change_to_a_command(now, noticed):
    assert bool(list(call_breaks({"restore": [["file", True], ["--replace", False]]}, {"restore": now}))) is noticed


@pytest.mark.parametrize(
    ("path", "value", "noticed"),
    [
        ("history|1|2|nerve", 1, True),
        ("history|1|0", 8, True),
        ("history|0|2|luck", 1, False),
        ("sheets|c3|0|value", 2, True),
        ("sheets|c3|0|note", "Reworded", False),
        ("waiting", [], True),
        ("posts|p1", "3 parts", True),
    ],
)
def test_a_change_to_a_sheet_even_one_that_a_later_event_hides(path, value, noticed):
    campaign = {
        "game": "tightrope",
        "history": [[3, "c3", {"nerve": 3}], [7, "c3", {"nerve": 2}], [9, "c3", {"nerve": 3}]],
        "sheets": {"c3": [{"label": "Nerve", "value": 3, "note": ""}]},
        "waiting": ["p1: dare"],
        "posts": {"p1": "2 parts"},
    }
    assert bool(differences({"a": campaign}, {"a": changed(campaign, path, value)})) is noticed
