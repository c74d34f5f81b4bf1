from fractions import Fraction
from itertools import product

import pytest

from rules.core.refusal import Refusal
from rules.truth_and_justice.ranks import best_two
from tests.rules.truth_and_justice.city import BELL, LORD, STUDY, SWIFT


@pytest.mark.rule("TJ6")
def test_a_rank_above_the_difficulty_needs_no_roll_and_no_upshift_is_charged(city):
    assert "no roll is needed" in city.attempt(BELL, 2, "Foundry Hand", upshifts=2)
    assert city.sheet(BELL).points == 5


@pytest.mark.rule("TJ6")
def test_everything_that_fits_is_added_and_reaching_the_target_succeeds(city):
    assert "succeeds" in (card := city.attempt(BELL, 3, "Foundry Hand", "Boxing", dice=[2, 3]))
    assert "10 against 10" in card
    assert "fails" in city.attempt(BELL, 3, "Foundry Hand", "Boxing", dice=[2, 2])
    assert "nothing added: 7 against 7" in city.attempt(BELL, 0, dice=[3, 4])
    city.correct(BELL, "Foundry Hand: Damage Ranks", 2)
    assert "8 against 9" in city.attempt(BELL, 2, "Foundry Hand", dice=[3, 4])


@pytest.mark.rule("TJ6")
def test_a_called_roll_shows_exact_odds_and_tells_its_consequence(city):
    city.call(BELL, 4, fitting=[f"@{BELL}:Mighty Arms"], if_won="It holds", if_lost="It falls")
    assert [offer.odds.win for offer in city.offers("ann", "roll_as_called")] == [Fraction(15, 36), Fraction(21, 36)]
    assert city.by(BELL, "roll_as_called", dice=[3, 4]).endswith("10 against 11. It falls.")
    assert city.awaited() == []


def test_a_call_that_needs_no_roll_or_meets_an_order_waits_for_nobody(city):
    assert "no roll is needed" in city.call(BELL, 2, fitting=[f"@{BELL}:Mighty Arms"])
    city.by(BELL, "roll_order", character=f"@{BELL}")
    assert "11 against 11" in city.call(BELL, 4, fitting=[f"@{BELL}:Mighty Arms"], dice=[4, 4])
    city.call(BELL, 4)
    assert city.awaited() == ["ann:roll"]


def test_a_call_can_be_called_off_and_lapses_when_its_hero_is_benched(city):
    city.call(BELL, 4)
    city.call(SWIFT, 4)
    city.do("narrator", "call_off", question=next(iter(city.table.state.calls)), reason="Too late")
    assert city.awaited() == ["bob:roll"]
    city.do("narrator", "bench", character=f"@{SWIFT}")
    assert city.awaited() == []


@pytest.mark.rule("TJ12")
def test_each_upshift_costs_a_point_for_heroes_and_villains_alike(city):
    assert "12 against 11" in city.attempt(BELL, 4, "Foundry Hand", upshifts=2, dice=[3, 4])
    assert "pays 1 Villain Point" in city.attempt(LORD, 4, "Clockmaker", upshifts=1, dice=[3, 4])
    assert (city.sheet(BELL).points, city.sheet(LORD).points) == (3, 4)
    with pytest.raises(Refusal, match="has 3 to spend"):
        city.attempt(BELL, 4, "Foundry Hand", upshifts=4)


@pytest.mark.rule("TJ12")
@pytest.mark.parametrize(("shift", "total"), [(1, 11), (-2, 8)])
def test_the_narrators_shift_is_free_and_lasts_one_roll(city, shift, total):
    city.do("narrator", "shape_roll", character=f"@{BELL}", shift=shift, reason="Well told")
    assert f"{total} against 11" in city.attempt(BELL, 4, "Foundry Hand", dice=[3, 4])
    assert "10 against 11" in city.attempt(BELL, 4, "Foundry Hand", dice=[3, 4])
    assert city.sheet(BELL).points == 5


@pytest.mark.rule("TJ13")
def test_upshifts_past_six_add_dice_and_the_best_two_are_kept(city):
    assert "17 against 13" in city.attempt(STUDY, 6, "Stage Fighting", upshifts=1, dice=[1, 6, 5])
    assert "15 against 13" in city.attempt(STUDY, 6, "Stage Fighting", upshifts=2, dice=[1, 4, 2, 5])
    assert round(float(sum(total * chance for total, chance in best_two(3).items())) + 6, 3) == 14.458


@pytest.mark.rule("TJ13")
def test_shifts_are_summed_first_and_only_the_leading_ability_is_capped(city):
    city.do("narrator", "shape_roll", character=f"@{STUDY}", shift=-1, reason="Fog")
    assert "15 against 13" in city.attempt(STUDY, 6, "Tumbling", "Disguise", upshifts=2, dice=[3, 4])


@pytest.mark.parametrize("dice", [2, 3, 4, 5])
def test_the_odds_agree_with_counting_every_throw(dice):
    totals = [sum(sorted(faces)[-2:]) for faces in product(range(1, 7), repeat=dice)]
    assert best_two(dice) == {total: Fraction(totals.count(total), len(totals)) for total in range(2, 13)}


@pytest.mark.rule("TJ14")
def test_a_weakness_makes_the_whole_mod_minus_two_and_earns_a_point(city):
    city.call(BELL, -3, troubles=[f"@{BELL}:Never Backs Down"])
    card = city.by(BELL, "roll_abilities", using=["Foundry Hand", "Mighty Arms"], dice=[2, 3])
    assert "3 against 4" in card
    assert city.sheet(BELL).points == 6


@pytest.mark.rule("TJ14")
def test_shifts_come_after_a_weakness_whose_point_cannot_pay_for_them(city):
    city.call(BELL, 0)
    with pytest.raises(Refusal, match="has 5 to spend"):
        city.by(BELL, "roll_abilities", trouble="Never Backs Down", upshifts=6)
    assert "8 against 7" in city.by(BELL, "roll_abilities", trouble="Never Backs Down", upshifts=3, dice=[3, 4])
    assert city.sheet(BELL).points == 3


@pytest.mark.rule("TJ16")
def test_a_vulnerability_earns_its_rank_and_costs_as_many_downshifts(city):
    city.call(SWIFT, 1, troubles=[f"@{SWIFT}:Water"])
    assert "7 against 8" in city.by(SWIFT, "roll_abilities", using=["Courier"], dice=[3, 4])
    assert (city.sheet(SWIFT).points, city.sheet(SWIFT).fight) == (8, 16)


@pytest.mark.rule("TJ17")
def test_a_spin_off_is_free_at_four_lower_and_takes_upshifts(city):
    assert "Live Wire −1: 6 against 7" in city.attempt(SWIFT, 0, spin_off="Live Wire", dice=[3, 4])
    assert city.sheet(SWIFT).points == 5
    assert "8 against 7" in city.attempt(SWIFT, 0, spin_off="Live Wire", upshifts=2, dice=[3, 4])
    assert "9 against 9" in city.attempt(STUDY, 2, spin_off="Stage Fighting", dice=[3, 4])
    with pytest.raises(Refusal, match="TJ17"):
        city.attempt(STUDY, 2, spin_off="Disguise")


@pytest.mark.rule("TJ18")
def test_a_signature_stunt_costs_a_point_and_counts_its_power_once_in_full(city):
    assert "10 against 10" in city.attempt(SWIFT, 3, "Live Wire", signature="Blackout", dice=[3, 4])
    assert city.sheet(SWIFT).points == 4
    with pytest.raises(Refusal, match="TJ18"):
        city.attempt(SWIFT, 3, signature="Toll the Hour")


def lift(city, name, rank, *using, **fields):
    return city.by(name, "lift_or_break", character=f"@{name}", rank=rank, using=list(using), **fields)


@pytest.mark.rule("TJ20")
def test_lifting_is_automatic_below_strength_and_rolled_up_to_one_above(city):
    assert "no roll is needed" in lift(city, BELL, "Super Excellent", "Mighty Arms")
    assert "no roll is needed" in lift(city, BELL, "Monstrous", "Mighty Arms")
    assert "16 against 16" in lift(city, BELL, "Super Remarkable", "Mighty Arms", dice=[3, 4])
    assert "16 against 17" in lift(city, BELL, "Super Incredible", "Mighty Arms", feat="break", dice=[3, 4])
    assert "10 against 11" in lift(city, BELL, "Incredible", "Foundry Hand", dice=[3, 4])


@pytest.mark.rule("TJ20")
def test_further_above_takes_upshifts_and_downshifts_force_a_roll(city):
    with pytest.raises(Refusal, match="1 Upshift more"):
        lift(city, BELL, "Super Monstrous", "Mighty Arms", upshifts=1)
    assert "18 against 19" in lift(city, BELL, "Super Monstrous", "Mighty Arms", upshifts=2, dice=[3, 4])
    city.do("narrator", "shape_roll", character=f"@{BELL}", shift=-1, reason="It is greased")
    assert "15 against 14" in lift(city, BELL, "Super Good", "Mighty Arms", dice=[3, 4])


@pytest.mark.rule("TJ20")
def test_the_narrator_edits_the_chart(city):
    city.do("narrator", "edit_chart", rank="Super Good", feat="lift", example="a milk float")
    assert "Lift a milk float" in lift(city, BELL, "Super Good", "Mighty Arms")
    (chart,) = city.game.boards(city.chair("ann"))
    assert ["Super Good", "a milk float", "a concrete pillar"] in chart.parts[0].rows


def test_what_was_laid_on_a_next_roll_adds_up_and_can_be_cleared(city):
    shape = {"character": f"@{SWIFT}", "reason": "Rain"}
    city.do("narrator", "shape_roll", shift=1, **shape)
    city.do("narrator", "shape_roll", shift=1, troubles=[f"@{SWIFT}:Water"], **shape)
    attempt = {"character": f"@{SWIFT}", "task": "Run", "difficulty": 0}
    assert "2d6−1" in city.weighed("bob", "try_something", **attempt)
    city.do("narrator", "shape_roll", shift=0, **shape)
    assert "2d6+0" in city.weighed("bob", "try_something", **attempt)
