"""The ladder, Aspects and their shifts, and making a character."""

from itertools import pairwise

import pytest

from tests.rules.duality.club import GIFTED, Club, hero, outcomes, refused, sides, told, traits


@pytest.mark.rule("DU1", "DU2")
@pytest.mark.parametrize(("small", "big"), list(pairwise([4, 6, 8, 10, 12, 20, 30])))
def test_a_level_is_one_step_and_better_is_bigger_in_power_but_smaller_in_karma(small, big):
    game = Club(small, big)
    game.shift("Power", better=True)
    game.shift("Karma", "Bolt", better=True)
    assert (game.now(), game.now("Bolt")) == ((big, small), (big, small))


@pytest.mark.rule("DU1")
def test_the_median_is_d10_and_no_die_is_off_the_ladder():
    game = Club(6)
    assert sides(game.contest(6, 1)) == [6, 10]
    with refused("DU1"):
        game.call(die=7)
    with refused("DU1"):
        game.do("ann", "build_hero", **hero("Zed", 100))


@pytest.mark.rule("DU2")
@pytest.mark.parametrize(
    ("aspect", "face", "outcome"),
    [("Power", 6, "win"), ("Power", 4, "lose"), ("Karma", 4, "win"), ("Karma", 6, "lose")],
)
def test_high_wins_in_power_and_low_in_karma(aspect, face, outcome):
    game = Club(10, heroism=0, ace={"drive": traits("Dumb Luck")[0]})
    assert outcomes(game.contest(face, 5, aspect=aspect)) == [outcome]


@pytest.mark.rule("DU2")
@pytest.mark.parametrize(
    ("aspect", "whole", "after"),
    [("Power", True, (12, 12)), ("Karma", True, (8, 8)), ("Power", False, (12, 10)), ("Karma", False, (10, 8))],
)
def test_a_lasting_shift_moves_both_dice_the_same_way_or_splits_them(aspect, whole, after):
    game = Club(10)
    game.shift(aspect, better=True, lasting=True, whole=whole)
    game.end_issue()
    assert game.base() == after


@pytest.mark.rule("DU3")
@pytest.mark.parametrize(("die", "shifts", "rolled"), [(30, "++-", 30), (30, "+--", 20), (4, "--+", 4), (4, "-++", 6)])
def test_temporary_levels_are_summed_before_the_ladder_holds_them(die, shifts, rolled):
    game = Club(die)
    for shift in shifts:
        game.shift("Power", better=shift == "+")
    assert sides(game.contest(4, 1)) == [rolled, 10]
    assert game.base() == (die, die)


@pytest.mark.rule("DU3")
def test_levels_for_one_roll_join_the_same_sum():
    game = Club(30)
    game.shift("Power", better=True)
    assert sides(game.contest(4, 1, unskilled=["@Ace"])) == [30, 10]


@pytest.mark.rule("DU3")
@pytest.mark.parametrize(("die", "better", "back"), [(30, True, 20), (4, False, 6)])
def test_a_lasting_shift_stops_at_the_end_and_nothing_is_banked(die, better, back):
    game = Club(die)
    game.shift("Power", better=better, lasting=True)
    assert game.base() == (die, die)
    game.shift("Power", better=not better, lasting=True)
    assert game.base() == (back, die)


@pytest.mark.rule("DU4")
def test_a_character_has_a_sketch_a_duality_abilities_traits_and_a_resource():
    game = Club(8, ace={"sketch": "A diver", "abilities": ["Swims", "Sings"], **GIFTED})
    sheet = game.sheet("Ace")
    assert game.table.characters[game.id("Ace")].sketch == "A diver"
    assert (game.base(), sheet.abilities, sheet.resource, sheet.experience) == ((8, 8), ["Swims", "Sings"], 5, 0)
    assert [(k.name, k.aspect) for k in sheet.knacks] == [("Duty", "Karma"), ("Strong", "Power"), ("Quick", "Power")]
    assert [flaw.name for flaw in sheet.flaws] == ["Pride", "Clumsy", "Rash"]


@pytest.mark.rule("DU4")
def test_each_knack_needs_a_flaw_and_an_aspect_but_a_flaw_needs_no_knack():
    game = Club(10)
    with refused("Each Knack needs a Flaw"):
        game.do("ann", "build_hero", **hero("Zed", knacks=traits("Strong", "Quick"), flaws=traits("Rash")))
    with refused("Power or Karma"):
        game.do("ann", "build_hero", **hero("Zed", flaws=traits("Rash", aspect="Charm")))
    game.do("ann", "build_hero", **hero("Zed", flaws=traits("Rash")))
    assert game.awaited() == ["narrator:approval"]


@pytest.mark.rule("DU4")
def test_a_character_plays_only_once_approved_and_may_be_sent_back():
    game = Club(10)
    game.do("ann", "build_hero", **hero("Zed"))
    assert "Too grim" in told(game.narrate("send_back", note="Too grim"))
    with refused("not in play"):
        game.open("Roof", "Zed")
    game.do("ann", "build_hero", **hero("Zed", 6, revises="@Zed"))
    game.narrate("approve_character")
    game.open("Roof", "Zed")
    assert game.base("Zed") == (6, 6)


@pytest.mark.rule("DU22")
def test_scene_effects_belong_to_one_character_in_one_scene_and_end_with_it():
    game = Club(10, 10)
    game.open("Roof")
    game.shift("Power", at="Docks")
    game.shift("Karma", at="Roof")
    assert (game.now(at="Docks"), game.now(at="Roof"), game.now("Bolt", "Docks")) == ((8, 10), (10, 12), (10, 10))
    game.narrate("close_scene", at="Docks")
    assert game.now(at="Roof") == (10, 12)
    game.open("Docks again")
    assert game.now() == (10, 10)
