import pytest

from rules.common.waiting import waiting
from tests.rules.duality.club import outcomes, refused, sides, told, traits
from tests.rules.duality.styles.troupe import Troupe


@pytest.fixture
def sector():
    return Troupe("paranoid-ya", {}, {})


@pytest.mark.rule("PA1")
def test_a_citizen_starts_red_with_no_traits_free_change_or_team(sector):
    assert sector.base() == (4, 4)
    names = sector.shown("Clearance / Treason").step_names
    assert names == ["Red", "Orange", "Yellow", "Green", "Blue", "Indigo", "Violet"]
    with refused("one of d4"):
        sector.do("ann", "build_hero", name="Climber", die=6)
    with refused("no Knacks or Flaws"):
        sector.do("ann", "build_hero", name="Odd", flaws=traits("Shifty", aspect="Treason"))
    for move in ("free_change", "team_up"):
        with refused("has no move"):
            sector.do("ann", move)


@pytest.mark.rule("PA1")
def test_the_duality_never_splits_by_a_shift_or_a_correction(sector):
    sector.shift("Treason", lasting=True)
    assert sector.base() == (6, 6)
    sector.correct("Ace", "Clearance / Treason", 12)
    assert sector.base() == (12, 12)


@pytest.mark.rule("PA2")
def test_promotion_raises_both_dice_as_far_as_violet(sector):
    assert "promotion to Orange" in told(sector.narrate("promote", character="@Ace"))
    assert sector.base() == (6, 6)
    for _ in range(5):
        sector.narrate("promote", character="@Ace")
    assert sector.base() == (30, 30)
    with refused("no Clearance above"):
        sector.narrate("promote", character="@Ace")


@pytest.mark.rule("PA3")
@pytest.mark.parametrize(("aspect", "die"), [("Clearance", 30), ("Treason", 4)])
@pytest.mark.parametrize("named", [{"antagonists": ["The Computer"]}, {"name": "the computer", "die": 8}])
def test_the_computer_rolls_its_best_die_however_it_is_named(sector, aspect, die, named):
    assert sides(sector.contest(2, 2, aspect=aspect, **named)) == [4, die]


@pytest.mark.rule("PA3")
def test_the_computers_treason_die_is_an_option():
    sector = Troupe("paranoid-ya", {}, computer_treason=6)
    fields = {"character": "@Ace", "aspect": "Treason", "against": "The Computer", "stakes": "Hide it"}
    assert sector.weigh("ann", "start_conflict", **fields) == [
        "Ace rolls d4: 58% to win, 17% to tie.",
        "To lose is to die.",
    ]
    with refused("The die is one of"):
        Troupe("paranoid-ya", computer_treason=5)


@pytest.mark.rule("PA4")
def test_six_clones_keep_the_dice_and_abilities_and_the_seventh_death_is_final():
    sector = Troupe("paranoid-ya", {"abilities": ["Mopping"]})
    sector.narrate("promote", character="@Ace")
    for left in (5, 4, 3, 2, 1, 0):
        sector.narrate("terminate", character="@Ace")
        assert (sector.sheet("Ace").resource, sector.status()) == (left, "approved")
    assert (sector.base(), sector.sheet("Ace").abilities) == ((6, 6), ["Mopping"])
    sector.end_issue()
    assert sector.sheet("Ace").resource == 0
    assert "no Clone left" in told(sector.narrate("terminate", character="@Ace"))
    assert sector.status() == "retired"


@pytest.mark.rule("PA4")
def test_clones_buy_nothing_and_cannot_be_bought(sector):
    sector.call(aspect="Treason")
    assert [offer.cost for offer in sector.offered("ann", "roll_aspect")] == [""]
    assert outcomes(sector.roll(4, 1)) == ["lose"]
    sector.correct("Ace", "Experience", 50)
    with refused("cannot be had"):
        sector.buy("resource")


@pytest.mark.rule("PA5")
@pytest.mark.parametrize(("dice", "clones"), [((3, 2), 5), ((2, 2), 6), ((1, 2), 6)])
def test_losing_in_treason_is_death_with_no_appeal(sector, dice, clones):
    sector.contest(*dice, aspect="Treason", losing="spared")
    assert (sector.sheet("Ace").resource, sector.awaited()) == (clones, [])


@pytest.mark.rule("PA5")
@pytest.mark.parametrize(("spare", "clones"), [(False, 5), (True, 6)])
def test_losing_in_clearance_waits_for_the_narrator_even_past_the_mission(sector, spare, clones):
    sector.contest(1, 9, aspect="Clearance")
    sector.end_issue()
    assert (sector.awaited(), sector.sheet("Ace").resource) == (["narrator:mercy"], 6)
    sector.narrate("judge", spare=spare)
    assert (sector.awaited(), sector.sheet("Ace").resource) == ([], clones)


@pytest.mark.rule("PA5")
@pytest.mark.parametrize(("losing", "clones"), [("fatal", 5), ("spared", 6)])
def test_a_fate_stated_beforehand_needs_no_second_visit(sector, losing, clones):
    sector.contest(1, 9, aspect="Clearance", losing=losing)
    assert (sector.awaited(), sector.sheet("Ace").resource) == ([], clones)


def test_a_benched_citizen_does_not_die_of_a_default_roll(sector):
    sector.call(aspect="Treason")
    assert outcomes(sector.narrate("bench", character="@Ace", dice=[4, 1])) == ["lose"]
    assert sector.sheet("Ace").resource == 6


@pytest.mark.rule("PA5")
def test_a_case_that_outlasts_its_private_scene_keeps_the_stakes_from_the_table(sector):
    def case():
        return next(decision for decision in waiting(sector.game, sector.table) if decision.kind == "mercy")

    sector.narrate("open_scene", name="The vents", cast=["@Ace"], private=True)
    sector.narrate("call_conflict", stakes="Steal the codes", aspect="Clearance", heroes=["@Ace"])
    sector.do("ann", "roll_aspect", dice=[1, 3])
    assert (case().scene, "Steal the codes" in case().prompt) == (sector.id("The vents"), True)
    sector.narrate("close_scene")
    assert (case().scene, "Steal the codes" in case().prompt) == (None, False)
