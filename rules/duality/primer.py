"""What most styles tell a newcomer, in `how_to_play` and `how_to_narrate`."""

from rules.duality.special import special
from rules.duality.state import Chair, style_of

ROLLING = (
    "Write what you do, and press Post. When the Narrator calls a Conflict, press Roll. "
    "To try something risky without waiting, use “Start a Conflict and roll”."
)
KNACKS = (
    "If you are behind, each of your Knacks in that Aspect gives one free re-roll a Scene. Stand to keep your roll."
)
CALLING = (
    "Describe the trouble, and press Post. When the outcome is in doubt, use “Call a Conflict”: "
    "say what is at stake, and the players roll."
)
RULING = (
    "You are asked what each loss means, and to rule on Conflicts that players start. "
    "To skip that for a Conflict that you call, fill in “If they lose” under More choices."
)
ANTAGONISTS = (
    "Ordinary opposition needs no sheet. For a lasting foe, choose “Add an antagonist” on the Desk, "
    "then tick them when you call a Conflict."
)


def ending(issue_word: str) -> str:
    return (
        f"“Close the Scene” is under More moves. End the {issue_word} from the Desk: "
        "each character earns 1 Experience, and you may then award up to 2 more."
    )


def aspects_explained(chair: Chair) -> str:
    """For a form that asks which Aspect to roll."""
    uses = special(chair).aspect_uses

    def named(aspect: str) -> str:
        return f"{aspect} ({uses[aspect]})" if aspect in uses else aspect

    return " ".join(
        f"Roll high in {named(d.high)}, and low in {named(d.low)}." for d in style_of(chair.table).dualities
    )
