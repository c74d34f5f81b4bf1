from fractions import Fraction

import pytest

from tests.rules.duality.club import events, outcomes, refused, sides, traits
from tests.rules.duality.styles.troupe import Troupe


def yard(*dice, **options):
    game = Troupe("playground-break", *({"die": die, "kind": "The Brain"} for die in dice), **options)
    for name, die, kind in (("Bully", 12, "The Bully"), ("Senior", 20, "The Big Kid"), ("Teacher", 8, "")):
        game.narrate("build_antagonist", name=name, die=die, kind=kind)
    return game


def kid_power(game, name="Ace"):
    return game.sheet(name).resource


@pytest.mark.rule("PB1")
def test_a_kid_has_a_type_and_a_die_that_only_experience_moves():
    game = yard(8)
    assert game.shown("Type of Kid").text == "The Brain"
    with refused("Type of Kid"):
        game.do("ann", "build_hero", name="Nobody")
    with refused("only Experience"):
        game.shift("Grade", lasting=True)
    with refused("only Experience"):
        game.call(aspect="Grade", consequence="lasting")
    for move in ("free_change", "team_up"):
        with refused("has no move"):
            game.do("ann", move)
    game.correct("Ace", "Experience", 10)
    game.buy("aspect", aspect="Grade")
    assert game.base() == (10, 10)


@pytest.mark.rule("PB2")
def test_one_knack_needs_no_flaw():
    game = yard(8)
    game.do("ann", "build_hero", name="One", kind="Shy", knacks=traits("Hides", aspect="Grade"))
    assert (len(game.sheet("One").knacks), game.sheet("One").flaws) == (1, [])
    with refused("needs a Flaw"):
        game.do("ann", "build_hero", name="Two", kind="Shy", knacks=traits("Hides", "Runs", aspect="Grade"))


@pytest.mark.rule("PB3")
@pytest.mark.parametrize(("refills", "after"), [(True, 3), (False, 2)])
def test_one_of_three_kid_power_buys_a_reroll_and_it_refills(refills, after):
    game = yard(8, refills=refills)
    game.contest(1, 5, aspect="Grade")
    assert outcomes(game.do("ann", "reroll", source="#resource", dice=[6])) == ["win"]
    assert kid_power(game) == 2
    game.end_issue()
    assert kid_power(game) == after


@pytest.mark.rule("PB3")
@pytest.mark.parametrize(
    ("aspect", "dice", "face", "kept", "odds"),
    [
        ("Grade", (5, 9), 2, 2, Fraction(4, 12)),
        ("Grade", (5, 9), 12, 9, Fraction(4, 12)),
        ("Imagination", (5, 2), 11, 11, Fraction(7, 12)),
    ],
)
def test_two_kid_power_make_another_kid_reroll_and_keep_the_worse(aspect, dice, face, kept, odds):
    game = yard(8)
    game.contest(*dice, aspect=aspect, antagonists=["@Bully"])
    assert game.offered("ann", "demand_do_over")[0].odds.win == odds
    records = game.do("ann", "demand_do_over", target="@Bully", dice=[face])
    assert (sides(records), events(records, "do_over_rolled")[0].result, kid_power(game)) == ([12], kept, 1)
    assert outcomes(records) == (["win"] if kept == face else [])
    assert game.offered("ann", "demand_do_over") == []


@pytest.mark.rule("PB3")
@pytest.mark.parametrize(("foe", "why"), [("@Senior", "limit is d12"), ("@Teacher", "another Kid")])
def test_big_kids_and_grown_ups_are_safe_from_do_overs(foe, why):
    game = yard(8)
    game.contest(1, 5, aspect="Grade", antagonists=[foe])
    with refused(why):
        game.do("ann", "demand_do_over", target=foe)


@pytest.mark.rule("PB3")
def test_a_do_over_between_players_hands_the_choice_to_the_other():
    game = yard(8, 10)
    game.call(aspect="Grade", rivals=["@Bolt"])
    game.roll()
    game.roll(4, 9, seat="bob")
    game.do("ann", "demand_do_over", target="@Bolt", dice=[3])
    assert game.awaited() == ["bob:reroll"]
    assert outcomes(game.do("bob", "stand")) == ["win", "lose"]


@pytest.mark.rule("PB3")
def test_an_onlooker_may_call_a_do_over_before_the_roll():
    game = yard(8, 10)
    conflict = events(game.call(aspect="Grade", die=8), "conflict_called")[0].id
    # The worse of two d8 beats a d8 in (1 + 4 + ... + 49) of 512 ways.
    assert game.offered("bob", "call_do_over")[0].odds.win == Fraction(140, 512)
    game.act("Bolt", "call_do_over", conflict=conflict, target="@Ace")
    assert outcomes(game.roll(8, 2, 5)) == ["lose"]
    assert kid_power(game, "Bolt") == 1


def test_a_flawed_kid_is_asked_about_a_do_over_but_offered_no_reroll():
    game = Troupe("playground-break", {"die": 8, "kind": "Shy", "flaws": traits("Mumbles", aspect="Grade")})
    game.narrate("build_antagonist", name="Bully", die=12, kind="The Bully")
    game.contest(3, 4, 9, aspect="Grade", antagonists=["@Bully"], involved=["@Ace:Mumbles"])
    assert (len(game.offered("ann", "demand_do_over")), game.offered("ann", "reroll")) == (1, [])
