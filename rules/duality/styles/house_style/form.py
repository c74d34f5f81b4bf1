"""A style in a form. There an Aspect is chosen by its place, so that renaming it breaks nothing."""

from collections.abc import Mapping
from typing import Any

import msgspec

from rules.core.fields import Choice, dice
from rules.duality.style import LADDER, Item, Style

WARES: dict[Item, str] = {
    "ability": "An Ability",
    "knack": "A Knack",
    "drop_flaw": "Dropping a Flaw",
    "aspect": "An Aspect level",
    "resource": "A point of Resource",
    "track": "A point of damage track",
}
ASPECT_LISTS = ("team_up", "buys_levels")


def _places(values: Mapping[str, Any]) -> dict[str, str]:
    return {f"{i} {key}": row[key] for i, row in enumerate(values["dualities"], 1) for key in ("high", "low")}


def fields(values: Mapping[str, Any]) -> dict[str, list[Choice] | None]:
    several, aspects = len(values["dualities"]) > 1, []
    for number, key in map(str.split, _places(values)):
        aspects.append(Choice(f"{number} {key}", f"The {key} Aspect" + f" of Duality {number}" * several))
    return dict.fromkeys(Style.__struct_fields__) | {
        **dict.fromkeys([*ASPECT_LISTS, "fates.aspect"], aspects),
        **dict.fromkeys(["ladder", "median", "dualities.starts"], dice(LADDER)),
        "lasting_top": [Choice(0, "The top of the ladder"), *dice(LADDER)],
        "experience_buys": [Choice(*ware) for ware in WARES.items()],
        "fates.past": [Choice("top", "The biggest die"), Choice("bottom", "The smallest die")],
    }


def to_form(style: Style) -> dict[str, Any]:
    values: dict[str, Any] = msgspec.to_builtins(style)
    place = {name: place for place, name in _places(values).items()}
    values["team_up"] = [place[aspect] for aspect in style.aspects if style.teams_up(aspect)]
    values["buys_levels"] = [place[a] for a in (style.aspects if style.buys_levels is None else style.buys_levels)]
    for fate in values["fates"]:
        fate["aspect"] = place[fate["aspect"]]
    return values


def from_form(values: dict[str, Any]) -> dict[str, Any]:
    names = _places(values)
    return values | {
        **{key: [names[place] for place in values[key] if place in names] for key in ASPECT_LISTS},
        "fates": [fate | {"aspect": names.get(fate["aspect"], "")} for fate in values["fates"]],
        "meta": values["meta"] if any(values["meta"].values()) else None,
    }
