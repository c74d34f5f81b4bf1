from fractions import Fraction

import pytest

from rules.playtest.recorded import Playthrough
from tests.rules.duality.club import outcomes, refused, sides, told
from tests.rules.duality.styles.troupe import Troupe


def coterie(*dice, **options):
    return Troupe("vampyre", *({"die": die} for die in dice), **options)


def blood(game):
    return game.sheet("Ace").resource


def check(game, *dice, **fields):
    game.narrate("humanity_check", character="@Ace", stakes="Stop drinking", **fields)
    return game.roll(*dice)


@pytest.mark.rule("VA1")
def test_vampires_start_from_d6_to_d30_and_team_up_in_generation_alone():
    game = coterie(6, 30)
    with refused("d6, d8, d10, d12, d20 or d30"):
        game.do("ann", "build_hero", name="Mortal", die=4)
    with refused("has no move"):
        game.do("ann", "free_change")
    game.call(aspect="Humanity")
    with refused("no Teaming Up in Humanity"):
        game.do("ann", "team_up", helpers=["@Bolt"])
    game.roll(1, 5)
    game.call(aspect="Generation")
    game.do("ann", "team_up", helpers=["@Bolt"])
    game.do("bob", "help")
    assert sides(game.roll(8, 1)) == [8, 10]


@pytest.mark.rule("VA1", "VA2")
@pytest.mark.parametrize(("dice", "after"), [((9, 3), (12, 20)), ((3, 3), (12, 12)), ((2, 3), (12, 12))])
def test_a_failed_check_against_oneself_costs_humanity_alone(dice, after):
    game = coterie(12)
    assert sides(check(game, *dice)) == [12, 12]
    assert (game.base(), game.awaited()) == (after, [])


@pytest.mark.rule("VA2")
def test_a_lasting_consequence_stated_for_a_check_is_dealt_once():
    game = coterie(8)
    game.contest(8, 1, aspect="Humanity", consequence="lasting")
    assert game.base() == (8, 10)


@pytest.mark.rule("VA2")
def test_past_d30_the_beast_takes_over_and_the_roll_warns_of_it():
    game = coterie(30)
    game.shift("Generation", better=True, lasting=True)
    assert game.status() == "approved"
    game.narrate("humanity_check", character="@Ace", stakes="Stop", die=6)
    assert "Ace would be lost to the Beast" in game.offered("ann", "roll_aspect")[0].note
    assert "Ace is lost to the Beast" in told(game.roll(7, 6))
    assert game.status() == "retired"


@pytest.mark.rule("VA2")
def test_only_the_narrator_restores_humanity():
    game = coterie(12, low_aspect_alone=True)
    game.correct("Ace", "Experience", 10)
    with refused("VA2"):
        game.buy("aspect", aspect="Humanity")
    game.buy("aspect", aspect="Generation")
    game.shift("Humanity", better=True, lasting=True)
    assert game.base() == (20, 10)


@pytest.mark.rule("VA3")
@pytest.mark.parametrize(("die", "frenzied"), [(30, True), (20, False)])
def test_conflicted_past_d30_is_a_frenzy_until_the_scene_ends(die, frenzied):
    game = coterie(die)
    game.contest(5, 5, aspect="Generation")
    assert ("In a frenzy" in [item.name for item in game.shown("In this Scene").items]) is frenzied
    game.next_scene("Dawn")
    assert (game.shown("In this Scene"), game.status(), game.base()) == (None, "approved", (die, die))


@pytest.mark.rule("VA4")
def test_blood_starts_at_ten_or_by_option_at_a_d10():
    for options, dice, expected in (({}, [], 10), ({"roll_blood": True}, [3], 3)):
        game = Playthrough("vampyre", ["ann"], **options)
        game.do("ann", "build_hero", name="Ace")
        assert sides(game.do("narrator", "approve_character", dice=dice)) == [10] * len(dice)
        assert (blood(game), game.sheet("Ace").most_resource) == (expected, 10)


@pytest.mark.rule("VA4")
def test_one_blood_raises_generation_for_disciplines_only():
    game = coterie(8)
    game.act("Ace", "buy_level", aspect="Generation")
    assert blood(game) == 8
    assert sides(game.contest(8, 1, aspect="Generation", discipline=True)) == [10, 10]
    assert sides(game.contest(8, 1, aspect="Generation")) == [8, 10]
    for aspect in ("Generation", "Humanity"):
        with refused("DU13"):
            game.act("Ace", "buy_level", aspect=aspect)


@pytest.mark.rule("VA4")
def test_two_blood_buy_a_reroll_for_disciplines_only():
    game = coterie(8)
    game.call(aspect="Generation", if_lost="It fails")
    assert len(game.offered("ann", "roll_aspect")) == 1
    assert outcomes(game.roll(1, 6)) == ["lose"]
    game.act("Ace", "start_conflict", aspect="Generation", stakes="Vanish", discipline=True, dice=[1, 6])
    assert game.offered("ann", "reroll")[0].odds.win == Fraction(2, 8)
    assert outcomes(game.do("ann", "reroll", source="#resource", dice=[7])) == ["win"]
    assert blood(game) == 7


@pytest.mark.rule("VA5")
def test_each_scene_costs_one_blood_and_a_day_at_most_two():
    game, seen = coterie(8), []
    for title in ("Second", "Third"):
        seen.append(blood(game))
        game.next_scene(title)
    assert [*seen, blood(game)] == [9, 8, 8]
    game.narrate("next_day")
    game.narrate("set_cast", cast=[])
    game.narrate("set_cast", cast=["@Ace"])
    assert blood(game) == 8
    game.next_scene("Fourth")
    assert blood(game) == 7


@pytest.mark.rule("VA5")
def test_a_sleeper_pays_nothing_and_cannot_roll_until_woken():
    game = coterie(8)
    game.narrate("sleep", character="@Ace")
    game.next_scene("The crypt")
    assert blood(game) == 9
    with refused("asleep"):
        game.call(aspect="Generation")
    game.narrate("sleep", character="@Ace", asleep=False)
    assert blood(game) == 8


@pytest.mark.rule("VA5")
def test_blood_stops_at_starving_and_only_feeding_refills_it_up_to_the_maximum():
    game = coterie(8)
    game.correct("Ace", "Blood", 0)
    game.correct("Ace", "Experience", 5)
    game.next_scene("Hungry")
    game.buy("resource")
    game.end_issue()
    assert (blood(game), game.shown("Blood").note) == (0, "Starving")
    game.narrate("feed", character="@Ace", points=4)
    assert blood(game) == 4
    game.narrate("feed", character="@Ace", points=40)
    assert blood(game) == 11
    assert coterie(8, most_blood=15).sheet("Ace").most_resource == 15
