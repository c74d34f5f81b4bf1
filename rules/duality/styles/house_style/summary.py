"""A style in a few plain lines, since it has no rules page of its own."""

from rules.core.sheet import AnyPart, Board, Text
from rules.core.words import counted, listed
from rules.duality.style import ITEMS, Style
from rules.duality.styles.house_style.form import WARES


def _dice(dice: list[int]) -> str:
    return listed((f"d{die}" for die in dice), "or")


def fates(style: Style) -> list[AnyPart]:
    ends = {"top": f"past d{style.lasting_ladder[-1]}", "bottom": f"below d{style.ladder[0]}"}
    lines = [
        f"A character whose {f.aspect} goes {ends[f.past]} for good {f.text}, and leaves play." for f in style.fates
    ]
    return [Text("Beyond the ladder", " ".join(lines))] if lines else []


def _resource(style: Style) -> str:
    resource = style.resource
    lines = [
        f"Starts at {resource.start}, and {'refills for each game' if resource.refills else 'does not refill'}.",
        f"Nobody holds more than {resource.most}." * bool(resource.most),
        *style.price_list,
    ]
    return " ".join(filter(None, lines))


def _play(style: Style) -> str:
    teams = list(filter(style.teams_up, style.aspects))
    size = f", {style.team_size} at most" * bool(style.team_size)
    lines = [
        f"Ordinary opposition rolls d{style.median}.",
        f"Only temporary levels pass d{style.lasting_top}." * (style.lasting_ladder != style.ladder),
        "There is a free change before each game." * style.free_change,
        "Only Experience moves a die for good." * (not style.lasting_shifts),
        f"Teaming Up is for {listed(teams)}{size}." if teams else "Nobody Teams Up.",
        "A tie leaves nobody Conflicted." * (not style.conflicted),
        "There are no Abilities." * (not style.abilities),
        f"{counted(style.free_knacks, 'Knack needs', 'Knacks need')} no Flaw." * bool(style.free_knacks)
        if style.knacks
        else "There are no Knacks or Flaws.",
        f"Disagreements are settled in {style.meta.high} / {style.meta.low}." if style.meta else "",
    ]
    return " ".join(filter(None, lines))


def board(style: Style) -> Board:
    parts: list[AnyPart] = [
        Text(
            duality.name,
            f"Roll high in {duality.high} and low in {duality.low}. "
            f"Starts at {_dice(duality.starts or style.lasting_ladder)}, "
            f"and {'can split' if duality.splits else 'never splits'}.",
        )
        for duality in style.dualities
    ]
    sold = [WARES[item][0].lower() + WARES[item][1:] for item in ITEMS if style.sells(item)]
    parts += [Text(style.resource.name, _resource(style)), *fates(style), Text("In play", _play(style))]
    return Board(style.name, [*parts, Text("Experience", f"It buys {listed(sold, 'or') if sold else 'nothing'}.")])
