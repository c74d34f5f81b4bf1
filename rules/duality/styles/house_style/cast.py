"""Ready-made characters, fitted to whatever style the campaign plays."""

from typing import Any

from rules.duality.state import Chair, style_of
from rules.duality.style import step


def fitted(chair: Chair, written: dict[str, Any]) -> dict[str, Any]:
    style, fields = style_of(chair.table), dict(written)
    first = style.dualities[0]
    starts = style.lasting_ladder if chair.narrates else sorted(first.starts or style.lasting_ladder)
    fields["die"] = step(starts, min(starts, key=lambda die: abs(die - style.median)), fields.pop("lean"))
    fields["abilities"] = fields["abilities"] * style.abilities
    for key in {"knacks", "flaws"} & set(fields):
        fields[key] = [trait | {"aspect": getattr(first, trait["aspect"])} for trait in fields[key]] * style.knacks
    return fields
