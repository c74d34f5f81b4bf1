import pytest

from rules.core.refusal import Refusal
from tests.rules.comic_book_world.quay import Quay


@pytest.fixture
def quay():
    return Quay()


def build(quay, *ratings, **fields):
    rows = [{"name": f"Gift {n}", "kind": "Gestalt", "rating": rating} for n, rating in enumerate(ratings)]
    quay.do("ann", "build_hero", ready_made="The Lodger", specialties=rows, **fields)
    return quay.sheet("The Lodger")


def mark(quay, name, *marks):
    for each in marks:
        quay.do("narrator", "mark", character=f"@{name}", mark=each)


@pytest.mark.rule("CB1")
def test_fifty_points_with_at_most_twenty_in_ratings(quay):
    with pytest.raises(Refusal, match="take 1 off"):
        build(quay, 19)  # With a Gimmick of 2.
    with pytest.raises(Refusal, match="only one Gestalt"):
        build(quay, 5, 5)
    sheet = build(quay, 18)
    assert (sheet.sp, sheet.maximum, sheet.support) == (30, 30, 5)
    sheet = build(Quay(points=30, most_rated=10, support=2, several_specialties=True), 5, 5, gimmicks=[])
    assert (sheet.maximum, sheet.support) == (20, 2)


@pytest.mark.rule("CB14")
@pytest.mark.parametrize(("partial", "pools"), [(False, (35, 105)), (True, (23, 83))])
def test_open_bids_settle_and_pools_refill(partial, pools):
    quay = Quay(partial_refill=partial)
    if partial:
        quay.do("narrator", "set_refill", amount=8)
    quay.open("ann", 20)
    quay.open("narrator", 30)
    quay.end_issue()
    assert (quay.sheet("Ironwren").sp, quay.narrator_pool()) == pools


@pytest.mark.rule("CB15")
def test_half_of_a_bonus_may_go_into_ratings(quay):
    (award,) = (r for r in quay.do("narrator", "award_bonus", heroes=["@Ironwren"], points=5) if not r.card.quiet)
    assert "more than the usual 4" in award.card.text
    quay.end_issue()
    assert quay.pools() == [40, 35, 35]
    with pytest.raises(Refusal, match="has 2 to place"):
        quay.own("ann", "raise_rating", specialty="Strength", points=3)
    with pytest.raises(Refusal, match="no new Specialties"):
        quay.own("ann", "raise_rating", new="Flight", kind="Gestalt")
    quay.own("ann", "raise_rating", specialty="Strength", points=2)
    quay.do("narrator", "rule_on_growth")
    assert (quay.sheet("Ironwren").maximum, quay.sheet("Ironwren").specialties[0].rating) == (38, 12)


@pytest.mark.rule("CB15")
def test_by_option_all_of_it_buys_new_specialties_and_powers_cost():
    quay = Quay(several_specialties=True, power_cost=1)
    quay.do("narrator", "award_bonus", heroes=["@Ironwren"], points=4)
    quay.end_issue()
    quay.own("ann", "raise_rating", new="Flight", kind="Gestalt", points=3)
    quay.own("ann", "learn", name="Flies")
    quay.do("narrator", "rule_on_growth")
    quay.do("narrator", "rule_on_growth")
    sheet = quay.sheet("Ironwren")
    assert (sheet.maximum, sheet.specialties[-1].rating, sheet.powers[-1]) == (35, 3, "Flies")


@pytest.mark.rule("CB16")
def test_each_line_counts_once(quay):
    mark(quay, "Ironwren", "followed", "followed", "extraordinary")
    mark(quay, "Afterimage", "strayed", "unheroic")
    mark(quay, "Madam Monsoon", "used")
    quay.open("ann", 3, specialty="Strength")
    quay.open("bob", 3, specialty="Flashbulb")
    assert "from 5 to 7" in quay.game.issue_preview(quay.table)[0]
    checks = [record.event for record in quay.end_issue() if record.card.rule == "CB16"]
    assert [(check.after, "fanboy" in check.type) for check in checks] == [(7, True), (2, True), (5, True)]
    assert quay.sheet("Baron Ballast").support == 5


@pytest.mark.rule("CB16")
def test_the_fans_tire_each_third_issue_but_not_of_a_changed_or_benched_hero(quay):
    quay.own("bob", "propose_change", change="A new coat", lasting=True)
    quay.do("narrator", "bench", character="@Madam Monsoon")
    history = []
    for _ in range(6):
        mark(quay, "Ironwren", "used")
        mark(quay, "Afterimage", "used")
        quay.end_issue()
        history.append((quay.sheet("Ironwren").support, quay.sheet("Afterimage").support))
    assert history == [(5, 5), (5, 5), (4, 5), (4, 4), (4, 4), (3, 4)]
    assert quay.sheet("Madam Monsoon").support == 5


@pytest.mark.rule("CB17")
def test_support_buys_back_only_spent_points_and_the_last_is_confirmed(quay):
    with pytest.raises(Refusal, match="has spent 0"):
        quay.own("ann", "trade_support")
    quay.correct("Ironwren", "Story Points", 17)
    quay.own("ann", "trade_support", support=4)
    assert quay.sheet("Ironwren").sp == 33
    with pytest.raises(Refusal, match="last point"):
        quay.own("ann", "trade_support")
    quay.own("ann", "trade_support", confirm="ironwren")
    assert (quay.sheet("Ironwren").sp, quay.sheet("Ironwren").support) == (35, 0)


@pytest.mark.rule("CB18")
def test_four_unspent_points_buy_one_support_for_good(quay):
    quay.own("ann", "buy_support")
    assert (quay.sheet("Ironwren").maximum, quay.sheet("Ironwren").support) == (31, 6)
    quay.open("ann", 28)
    with pytest.raises(Refusal, match="has 3"):
        quay.own("ann", "buy_support")


@pytest.mark.rule("CB19")
def test_whoever_is_still_at_nothing_after_the_check_is_written_out(quay):
    names = ["Ironwren", "Afterimage", "Baron Ballast"]
    for name in names:
        quay.do("narrator", "adjust_support", character=f"@{name}", change=-5, reason="Sales")
    mark(quay, "Ironwren", "followed", "used")
    quay.end_issue()
    assert [quay.look_up(f"{name}.status") for name in names] == ["approved", "retired", "retired"]


@pytest.mark.rule("CB1", "CB5")
def test_the_narrator_adds_a_specialty_for_nothing(quay):
    given = {"character": "@Ironwren", "rating": 3, "reason": "Left off"}
    with pytest.raises(Refusal, match="already"):
        quay.do("narrator", "give_specialty", name="strength", **given)
    quay.do("narrator", "give_specialty", name="Rivet Gun", **given)
    quay.open("ann", 8, specialty="Rivet Gun")
    quay.let_pass("bob", "cy", "narrator")
    assert (quay.sheet("Ironwren").sp, quay.sheet("Ironwren").maximum) == (30, 35)
    quay.check_replay()
