import pytest

from rules.core.refusal import Refusal
from rules.playtest.script import Step
from tests.rules.truth_and_justice.city import BELL

pytestmark = pytest.mark.rule("TJ15")


def tempt(city, **fields):
    return city.do("narrator", "offer_weakness", weakness=f"@{BELL}:Never Backs Down", urge="Take the bait", **fields)


@pytest.mark.parametrize(
    ("answers", "points"),
    [
        (["accept_weakness"], 6),
        (["refuse_weakness", "let_go"], 4),
        (["refuse_weakness", "raise_offer", "accept_weakness"], 7),
        (["refuse_weakness", "raise_offer", "refuse_weakness"], 3),
    ],
)
def test_each_way_that_an_offer_can_go(city, answers, points):
    tempt(city)
    for seat, answer in zip(("ann", "narrator", "ann"), answers, strict=False):
        city.do(seat, answer)
    assert (city.sheet(BELL).points, city.awaited()) == (points, [])


def test_nobody_refuses_what_they_cannot_pay_for(city):
    city.correct(BELL, "Hero Points", 1)
    tempt(city, if_refused="raise")
    city.do("ann", "refuse_weakness")
    assert city.offers("ann", "refuse_weakness") == []
    with pytest.raises(Refusal, match="takes 2 Hero Points"):
        city.do("ann", "refuse_weakness")


def test_the_price_of_a_refusal_cannot_be_spent_meanwhile(city):
    tempt(city)
    city.do("ann", "refuse_weakness")
    with pytest.raises(Refusal, match="has 4 to spend"):
        city.attempt(BELL, 6, upshifts=5)


def test_later_answers_given_in_advance_are_secret_and_take_one_wait(city):
    public = [record.data for record in tempt(city, if_refused="raise") if record.audience is None]
    assert not any(b"raise" in data for data in public)
    city.do("ann", "refuse_weakness", if_raised="accept")
    assert (city.sheet(BELL).points, city.awaited(), city.waits, city.table.orders) == (7, [], 1, {})


def test_a_standing_answer_takes_no_wait_and_stops_when_it_cannot_be_paid(city):
    city.correct(BELL, "Hero Points", 1)
    city.do("ann", "weakness_order", character=f"@{BELL}", offered="refuse")
    city.do("narrator", "refusal_order")
    tempt(city)
    assert (city.sheet(BELL).points, city.awaited()) == (0, [])
    assert any("has stopped" in record.card.text and record.audience == ["ann"] for record in tempt(city))
    assert city.awaited() == ["ann:weakness"]


def test_silence_is_giving_in(city):
    tempt(city)
    city.play(Step("ann", miss=True))
    assert city.sheet(BELL).points == 6
