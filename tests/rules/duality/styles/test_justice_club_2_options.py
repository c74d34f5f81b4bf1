import pytest

from tests.rules.duality.club import Club, sides, told


@pytest.mark.rule("DU21", "FS1")
def test_editor_and_writer_settle_other_disagreements_too():
    club = Club(10, key="justice-club-2", meta_duality=True)
    club.do("ann", "meta_dispute", claim="Capes do not burn", against="narrator", aspect="Writer")
    records = club.narrate("meta_answer", dice=[3, 4])
    assert sides(records) == [6, 20]
    assert "“Capes do not burn” stands" in told(records)


@pytest.mark.rule("FS11")
def test_how_long_a_comic_stays_the_greatest_is_an_option():
    club = Club(10, key="justice-club-2", greatest_while=12)
    for die, famous in ((30, True), (12, True), (10, False)):
        club.correct("", "Fanboy Support", die)
        assert club.table.state.support["comic"].famous is famous
