"""Numbers that are rulings are options too."""

import pytest

from tests.rules.duality.club import Club, sides


@pytest.mark.rule("DU12")
@pytest.mark.parametrize(("helpers", "die"), [(1, 8), (2, 10), (3, 10), (4, 12)])
def test_a_teams_leader_need_not_count(helpers, die):
    club = Club(*[8] * (1 + helpers), leader_counts=False)
    club.call()
    club.do("ann", "team_up", helpers=[f"@{name}" for name in club.heroes[1:]])
    for seat in club.table.players()[1:]:
        club.do(seat, "help")
    assert sides(club.roll(8, 1)) == [die, 10]


@pytest.mark.rule("DU18")
def test_dropping_a_flaw_may_have_another_price():
    club = Club(10, flaw_price=12)
    club.correct("Ace", "Experience", 15)
    club.act("Ace", "spend_experience", item="drop_flaw", name="Pride")
    club.narrate("approve_purchase")
    assert (club.sheet("Ace").experience, club.sheet("Ace").flaws) == (3, [])
