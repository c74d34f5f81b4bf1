"""What each event did to the sheets, for the audit."""

from collections.abc import Iterable

from campaigns import log, projections
from campaigns.models import Campaign
from rules.common.readings import changes, readings
from rules.core.events import fold


def before_and_after(campaign: Campaign, seqs: Iterable[int]) -> dict[int, list[str]]:
    """What each of these events did to the sheets."""
    wanted, table, found = set(seqs), projections.blank_table(campaign), {}
    for body in log.read(campaign, max(wanted, default=0)):
        before = readings(campaign.game, table) if table.seq + 1 in wanted else None
        fold(table, body.event())
        if before is not None:
            changed = [c for c in changes(before, readings(campaign.game, table)) if c.before is not None]
            found[table.seq] = [
                f"{table.name(c.character) + ', ' if c.character else ''}{c.value.label}: {c}" for c in changed
            ]
    return found
